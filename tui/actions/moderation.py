"""Changing what the room sees, in the same words wherever they are given.

What an organiser decides about an entrant or a table is one of the tournament's events, so it
reaches every machine and can be undone. All else goes to this machine's moderation file.
"""

from collections.abc import Callable
from itertools import count

from raider_tui.engine.errors import BadSetting, IllegalMove
from raider_tui.engine.names import look_alike, new_name
from raider_tui.engine.text import clean, same_name
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.entrants import names_in_use
from raider_tui.engine.tournament.matches import table_name
from raider_tui.engine.tournament.state import Entrant
from raider_tui.net.event.moderation import Moderation, store_moderation, stored_moderation

from ..crowd.file import stored_guessers
from . import organiser
from .command import Actor, FollowUp, Option, Order, Power, Section
from .reading import closest, find_entrant, named_entrant, read_pair, read_table

MODERATION = Section(
    "What the room sees",
    "Whoever moderates",
    lambda actor: actor.organiser or actor.watcher or actor.server,
    "Only a laptop that shows the big screen or serves phones does that.",
    Power.ALL,
)
_Change = Callable[[Moderation], Moderation]


def _in_force(actor: Actor) -> Moderation:
    return actor.watcher.moderation if actor.watcher else stored_moderation()


def _store(actor: Actor, change: _Change, done: str) -> Order:
    """A choice for this machine's file."""
    watcher, now = actor.watcher, _in_force(actor)
    changes = change(now) != now
    if watcher and watcher.feed and changes and change(own := stored_moderation()) == own:
        raise IllegalMove("The tournament's organiser chose that: ask them.")
    keep = watcher.moderate if watcher else store_moderation
    return Order(lambda: keep(change), done, listed=changes)


def _record(actor: Actor, event: events.Event, is_news: bool, lift: _Change, done: str) -> Order:
    """A choice for the event's file. `lift` takes its opposite out of this machine's file.

    Another window or an earlier evening may have put that there, and the wall would obey it.
    """
    if lift(own := stored_moderation()) == own:
        return organiser.record(actor, event, done)._replace(listed=is_news)
    orders = [organiser.record(actor, event, done)] if is_news else []
    orders.append(_store(actor, lift, done))
    return Order(lambda: [order.do() for order in orders], done)


def _names(actor: Actor) -> list[str]:
    """Everyone whom this machine may show the room, by the name that is shown."""
    names = [*actor.phones, *map(_in_force(actor).shown, stored_guessers())]
    names += actor.watcher.people() if actor.watcher else []
    names += [member.name for member in actor.view.table.people] if actor.table else []
    return sorted({name.casefold(): name for name in names}.values(), key=str.casefold)


def _entrant(actor: Actor, typed: str) -> Entrant | None:
    return named_entrant(actor.organiser.state.entrants.values() if actor.organiser else (), typed)


def _known(actor: Actor, typed: str) -> str | None:
    """By their own name, or the one that is shown."""
    moderation, names = _in_force(actor), _names(actor)
    own = closest(typed, moderation.names)
    return closest(typed, names) or closest(moderation.shown(own or typed), names)


def _person(actor: Actor, typed: str) -> str:
    if known := _known(actor, typed):
        return known
    if actor.organiser:
        find_entrant(actor.organiser.state, typed)  # for its error
    raise IllegalMove(f'Nobody on the screens is called "{clean(typed, 40)}": check the spelling.')


def people(actor: Actor) -> list[Option]:
    entrants = actor.organiser.state.entrants.values() if actor.organiser else ()
    numbered = {each.name: f"#{each.number}" for each in entrants}
    return [Option(numbered.get(name, name), name) for name in {*numbered, *_names(actor)}]


def tables(actor: Actor) -> list[Option]:
    if actor.organiser:
        return organiser.tables(actor)
    names = actor.watcher.table_names() if actor.watcher else {}
    return [Option(id, name, "table") for id, name in names.items()]


def _new_name(actor: Actor, rest: str) -> FollowUp | None:
    known = _entrant(actor, rest) or _known(actor, rest)
    return FollowUp("What should every screen call them?", start=f"{rest} = ") if known else None


@MODERATION("rename OLD = NEW", "Change the name", "r", asks=_new_name, subject="person")
def rename(actor: Actor, text: str) -> Order:
    """On the wall and the phones too. Their own name undoes it."""
    old, new = read_pair(
        text, lambda name: _entrant(actor, name) or _known(actor, name), "rename OLD = NEW"
    )
    return _rename(actor, old, new)


def _rename(actor: Actor, old: str, new: str) -> Order:
    if actor.organiser and (entrant := _entrant(actor, old)):
        new = actor.organiser.free_name(new, entrant.number)
        event, done = events.Renamed(entrant.number, new), f"{entrant.name} is now {new}."
        return _record(actor, event, True, lambda own: own.renamed(new, new), done)
    name, new = _person(actor, old), new_name(new)
    if any(look_alike(new, other) and not same_name(name, other) for other in _names(actor)):
        raise BadSetting(f'Someone else is called "{new}": choose another name.')
    return _store(actor, lambda own: own.renamed(name, new), f"They are shown as {new}.")


@MODERATION("hide NAME", "Hide the name", "h", subject="person")
def hide(actor: Actor, typed: str) -> Order:
    """It becomes Player and a number. It works on a guesser too."""
    entrant, taken = _entrant(actor, typed), [*_names(actor), *_in_force(actor).names.values()]
    taken += names_in_use(actor.organiser.state, None) if actor.organiser else []
    numbered = (f"Player {number}" for number in count(entrant.number if entrant else 1))
    free = next(name for name in numbered if not any(look_alike(name, each) for each in taken))
    return _rename(actor, typed, free)._replace(done="The name is hidden.")


@MODERATION("mute NAME", "Mute", "m", subject="person")
def mute(actor: Actor, typed: str, on: bool = True) -> Order:
    """Keep their talk off the screens."""
    entrant = _entrant(actor, typed)
    name = entrant.name if entrant else _person(actor, typed)
    done = f"{name} {'is muted' if on else 'may talk again'}."
    if not entrant:
        return _store(actor, lambda own: own.muting(name, on), done)
    event, is_news = events.Muted(entrant.number, on), entrant.muted != on
    return _record(actor, event, is_news, lambda own: own if on else own.muting(name, False), done)


@MODERATION("unmute NAME", "Unmute", "m", subject="person")
def unmute(actor: Actor, typed: str) -> Order:
    """Show their talk again."""
    return mute(actor, typed, False)


@MODERATION("leave out TABLE", "Leave it off the wall", "w", subject="table")
def leave_out(actor: Actor, typed: str, on: bool = True) -> Order:
    """Take a table off the screens. An event's own result still counts, and other games do not."""
    if actor.organiser:
        match = read_table(actor.organiser.state, typed, "leave out TABLE")
        done = f"The wall and the phones {'leave out' if on else 'show'} {table_name(match)}."
        event, is_news = events.LeftOut(match.id, on), match.left_out != on
        return _record(
            actor, event, is_news, lambda own: own if on else own.leaving_out(match.id, False), done
        )
    names = actor.watcher.table_names() if actor.watcher else {}
    meant = closest(typed, names.values())
    ids = [id for id, name in names.items() if id == typed or (meant and same_name(name, meant))]
    if len(ids) != 1:
        way = f"type one of the ids {', '.join(ids)}" if ids else "check the spelling"
        raise IllegalMove(f'"{clean(typed, 40)}" does not pick one table: {way}.')
    done = "That table is left out." if on else "That table is back."
    return _store(actor, lambda own: own.leaving_out(ids[0], on), done)


@MODERATION("show TABLE", "Show it again", "w", aliases=("let back",), subject="table")
def show(actor: Actor, typed: str) -> Order:
    """Put a table back on the screens."""
    return leave_out(actor, typed, False)
