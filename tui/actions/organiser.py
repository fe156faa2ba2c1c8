"""What an event's organiser can do. Its reducer says whether they may."""

from functools import partial
from typing import TYPE_CHECKING

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.text import clean
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.matches import table_name
from raider_tui.engine.tournament.reducer import apply
from raider_tui.engine.tournament.seat_round import check_can_seat, finalists, redraw_final
from raider_tui.engine.tournament.state import Entrant, Match, Tournament

from ..present.tournament import next_round, order_of, some_of
from .command import Actor, FollowUp, Option, Order, Power, Section
from .consequences import consequences, cost_of_undoing, step_text
from .reading import find_entrant, named_entrant, read_result, read_table, two_entrants

if TYPE_CHECKING:
    from raider_tui.net.event.tournament.board import EventBoard

ORGANISER = Section(
    "The event",
    "An organiser",
    lambda actor: actor.organiser,
    "Only an organiser does that.",
    Power.ALL,
)


def record(actor: Actor, event: events.Event, done: str, question: str = "") -> Order:
    """The order that records an event. Raises what the reducer would."""
    apply(_state(actor), event)
    return Order(partial(ORGANISER.of(actor).record, event), done, question)


def _change(actor: Actor, event: events.Event, done: str, question: str, cost: str = "") -> Order:
    """An order that may change points or finalists, which its warning then lists."""
    organiser = ORGANISER.of(actor)
    changes = consequences(organiser.state, apply(organiser.state, event), organiser.board.absent)
    return Order(partial(organiser.record, event), done, question, f"{cost} {changes}".strip())


def _state(actor: Actor) -> Tournament:
    return ORGANISER.of(actor).state


def _is_playing(actor: Actor, entrant: Entrant) -> bool:
    return any(seat.entrant == entrant.number for seat in _state(actor).seated)


def _loses_seat(actor: Actor, entrant: Entrant) -> str:
    loss = f"{entrant.name} loses their seat in this game, which undo cannot give back."
    return loss if _is_playing(actor, entrant) and entrant.status == "playing" else ""


def _ends_game(match: Match) -> str:
    return "" if match.done else "This ends the game that is being played, and cannot be undone."


def tables(actor: Actor) -> list[Option]:
    matches = reversed(_state(actor).matches)
    return [Option(f"{m.round} {m.number}", table_name(m).capitalize()) for m in matches]


def second_entrant(text: str, actor: Actor, rest: str) -> FollowUp | None:
    listed = _state(actor).entrants.values()
    if not (first := named_entrant(listed, rest)):
        return None
    options = (Option(f"#{first.number} = #{e.number}", e.name) for e in reversed(listed))
    return FollowUp(text.format(first.name), options)


_twin = partial(second_entrant, "Under which other name did {0} enter? The name {0} stays.")
_device = partial(second_entrant, "Ask {} to enter on the other device, then choose that name.")


def _places(actor: Actor, rest: str) -> FollowUp | None:
    if not rest or ":" in rest:
        return None
    match = read_table(_state(actor), rest, "result ROUND TABLE")
    seats = {number: at for at, number in enumerate(match.present or match.entrants)}
    now = order_of(_state(actor), match.places or seats)
    text = f"List the places, best first, with = for a tie. It is now: {now}."
    return FollowUp(text, start=f"{match.round or match.number}: ")


def _announcement(actor: Actor, rest: str) -> FollowUp | None:
    text = "It goes on the wall, the phones and the laptops. Leave it empty to take it down."
    return None if rest else FollowUp(text, value=_state(actor).announcement)


def _absent_warning(state: Tournament, board: "EventBoard") -> str:
    """Who would miss the next round if it were seated now."""
    due = {
        state.entrants[n].name for n in (state.playing if state.rounds_left else finalists(state))
    }
    absent = [name for name in board.absent if name in due]
    cost = f"cannot be reached, and will miss {next_round(board)} unless they come back."
    return f"{some_of(absent)} {cost}" if absent else ""


@ORGANISER("start", "Start", "s", power=Power.EVERYDAY)
def start(actor: Actor, _: str) -> Order:
    """Seat the players. Again, it ends the wait for people to sit down."""
    organiser = ORGANISER.of(actor)
    if organiser.board.night or organiser.finding_tables:
        return record(actor, events.Started(), "Play begins.")._replace(do=organiser.start)
    check_can_seat(organiser.state)
    done = f"Everyone is on their way to {next_round(organiser.board)}."
    warning = _absent_warning(organiser.state, organiser.board)
    return Order(organiser.start, done, warning and "Start all the same?", warning)


@ORGANISER("go on", "Go on without them", "g", power=Power.EVERYDAY)
def go_on(actor: Actor, _: str) -> Order:
    """Stop waiting for the room. Play goes on without those who are out of touch."""
    organiser = ORGANISER.of(actor)
    board = organiser.board
    if board.paused:
        return resume(actor, "")._replace(listed=False)
    go = partial(organiser.give_up_on, organiser.missing_from_room())
    warning = f"The clock will play for {some_of(board.absent)} until they come back."
    done = f"The {board.kind} goes on without those who are out of touch."
    return Order(go, done, "Go on without them?", warning)


@ORGANISER("pause", "Pause", "p")
def pause(actor: Actor, _: str) -> Order:
    """Stop every table and clock."""
    order = record(actor, events.Paused(True), "Every table and clock is paused.")
    return order._replace(listed=_state(actor).phase != "over")


@ORGANISER("resume", "Resume", "p")
def resume(actor: Actor, _: str) -> Order:
    """End a pause."""
    return record(actor, events.Paused(False), f"The {_state(actor).plan.kind} goes on.")


@ORGANISER("last hand", "Last hand", "l", aliases=("last round",), power=Power.EVERYDAY)
def last_hand(actor: Actor, _: str) -> Order:
    """Every table plays its last hand."""
    uncalled = (match for match in _state(actor).running if match.last_hand is None)
    if not (calls := [events.LastHandCalled(match.id) for match in uncalled]):
        raise IllegalMove("No table is playing that has not had its last hand called.")
    done, question = "Every table plays its last hand.", "Call the last hand at every table?"
    call = partial(ORGANISER.of(actor).record, *calls)
    return Order(call, done, question, "This cannot be undone.")


@ORGANISER("announce TEXT", "Announce", "a", asks=_announcement)
def announce(actor: Actor, text: str) -> Order:
    """Put it on every screen. `announce` alone takes it down."""
    done = "It is on every screen." if text else "The announcement is taken down."
    return record(actor, events.Announced(clean(text)), done)


@ORGANISER("skip NAME", "Skip", "s", subject="person", power=Power.EVERYDAY)
def skip(actor: Actor, typed: str) -> Order:
    """Stop waiting for an absent seat."""
    organiser, entrant = ORGANISER.of(actor), find_entrant(_state(actor), typed)
    name = entrant.name
    return Order(
        partial(organiser.give_up_on, organiser.missing_from_table(entrant.number)),
        f"Nobody waits for {name} now.",
        f"Stop waiting for {name}?",
        f"The clock will play for {name} until they come back.",
        f"Skip {name}",
    )


@ORGANISER("admit NAME", "Admit", "a", subject="person")
def admit(actor: Actor, typed: str) -> Order:
    """They play from the next round. It is for someone who waits, withdrew or was dropped."""
    entrant = find_entrant(_state(actor), typed)
    order = _change(actor, events.Admitted(entrant.number), f"{entrant.name} is admitted.", "")
    return order._replace(question=order.warning and f"Admit {entrant.name}?")


@ORGANISER("move NAME = NEWCOMER", "Move to another device", "v", asks=_device, subject="person")
def move(actor: Actor, text: str) -> Order:
    """They keep their points. The place goes to the device that has just entered as NEWCOMER."""
    entrant, device = two_entrants(_state(actor), text, "move NAME = NEWCOMER")
    name, moved = entrant.name, events.Moved(entrant.number, device.number)
    question = f"Give {name}'s place to the device that entered as {device.name}?"
    order = record(actor, moved, f"{name} plays on the other device from now on.", question)
    begun = (match for match in _state(actor).running if match.present is not None)
    if any(entrant.number in match.entrants for match in begun):
        return order._replace(warning=f"The game that has begun goes on without {name}.")
    return order


@ORGANISER("merge NAME = OTHER", "Merge with another entry", "g", asks=_twin, subject="person")
def merge(actor: Actor, text: str) -> Order:
    """If they entered twice. NAME stays, with one result for each round, on the device that is in
    touch or else the later one."""
    entrant, other = two_entrants(_state(actor), text, "merge NAME = OTHER")
    board = ORGANISER.of(actor).board
    in_touch = {each.number for each in (*board.entrants, *board.outside) if each.connected}
    device = max(entrant, other, key=lambda each: (each.number in in_touch, each.number))
    both_seated = _is_playing(actor, entrant) and _is_playing(actor, other)
    where = f"on the device that entered as {device.name}"
    return _change(
        actor,
        events.Merged(entrant.number, other.number, takes_device=device is other),
        f"{other.name} is merged into {entrant.name}, who plays {where}.",
        f"Merge {other.name} into {entrant.name}? One result counts for each round, and they "
        f"play {where}.",
        _loses_seat(actor, entrant if device is other else other) if both_seated else "",
    )


@ORGANISER("drop NAME", "Drop", "d", subject="person")
def drop(actor: Actor, typed: str) -> Order:
    """They are not seated again. They keep their points."""
    entrant = find_entrant(_state(actor), typed)
    question = f"Drop {entrant.name}? They keep their points, and are not seated again."
    done, cost = f"{entrant.name} is dropped.", _loses_seat(actor, entrant)
    return _change(actor, events.Dropped(entrant.number), done, question, cost)


@ORGANISER("strike NAME", "Strike out", "x", subject="person")
def strike(actor: Actor, typed: str) -> Order:
    """They leave the standings. Their rivals keep their points."""
    entrant = find_entrant(_state(actor), typed)
    question = f"Strike {entrant.name} from the standings? Their rivals keep their points."
    done, cost = f"{entrant.name} is struck out.", _loses_seat(actor, entrant)
    return _change(actor, events.Struck(entrant.number), done, question, cost)


@ORGANISER("result ROUND: Ann, Bo = Cy, Di", "Set the result", "c", asks=_places, subject="table")
def result(actor: Actor, text: str) -> Order:
    """A table's places, best first. `=` is a tie."""
    match, places = read_result(_state(actor), text)
    name, order = table_name(match), order_of(_state(actor), places)
    done, question = (
        f"The result of {name} is now {order}.",
        f"Set the result of {name} to {order}?",
    )
    return _change(actor, events.Corrected(match.id, places), done, question, _ends_game(match))


@ORGANISER("replay ROUND TABLE", "Play it again", "r", subject="table")
def replay(actor: Actor, text: str) -> Order:
    """Set a result aside, and seat it again. `replay final` seats the final afresh, by the
    standings as they are now."""
    match = read_table(_state(actor), text, "replay ROUND TABLE", 2)
    seats = redraw_final(_state(actor)) if match.final else ()
    return _change(
        actor,
        events.Replayed(match.id, ORGANISER.of(actor).new_id(), seats),
        f"They are on their way to play {table_name(match)} again.",
        f"Play {table_name(match)} again?{' Its result is set aside.' if match.done else ''}",
        _ends_game(match),
    )


@ORGANISER("close entries", "Close the entries", "e")
def close_entries(actor: Actor, _: str) -> Order:
    """You then admit each newcomer."""
    order = record(actor, events.EntriesClosed(True), "Newcomers wait to be admitted.")
    return order._replace(listed=bool(_state(actor).rounds_left))


@ORGANISER("open entries", "Open the entries", "e")
def open_entries(actor: Actor, _: str) -> Order:
    """Newcomers enter by themselves."""
    return record(actor, events.EntriesClosed(False), "Newcomers enter by themselves.")


@ORGANISER("skip to final", "Skip to the final", "f")
def skip_to_final(actor: Actor, _: str) -> Order:
    """Seat no more rounds."""
    if not (_state(actor).plan.final or _state(actor).plan.night):
        return end(actor, "")._replace(listed=False)
    return _shorten(actor, True, "the final is next")


@ORGANISER("end", "End early", "x", power=Power.EVERYDAY)
def end(actor: Actor, _: str) -> Order:
    """Open no more tables. A night plays its last hands. A tournament has no final."""
    if _state(actor).plan.night:
        done = "The night is ending: every table plays its last hand."
        order = record(actor, events.Ended(), done, "End the night?")
        return order._replace(
            warning="Every table plays its last hand, and the awards follow. There is no undo.",
            label="End the night",
        )
    return _shorten(actor, False, "the standings decide")


def _shorten(actor: Actor, final: bool, then: str) -> Order:
    question = f"Seat no more rounds? Tables that are playing finish, and {then}."
    return _change(actor, events.Shortened(final), f"No more rounds: {then}.", question)


@ORGANISER("undo", "Undo", "u")
def undo(actor: Actor, _: str) -> Order:
    """Take back the latest change. That includes a result that was not played out."""
    state = _state(actor)
    if not state.steps:
        raise IllegalMove("There is nothing to undo.")
    step, undone = state.steps[-1], events.Undone(ORGANISER.of(actor).new_id())
    what, cost = step_text(step), cost_of_undoing(state, step)
    return _change(actor, undone, f"Undone: {what}.", f"Undo {what}?", cost)
