"""Reads a line that the organiser typed.

A name may hold commas and equals signs, so names are matched against the entrants, and never
split out. `#7` is the seventh to have entered, for a name that cannot be typed.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from raider_tui.engine.errors import IllegalMove, UnreadableMove, suggest
from raider_tui.engine.text import clean, keyword, listed, same_name
from raider_tui.engine.tournament.events import Places
from raider_tui.engine.tournament.matches import table_name
from raider_tui.engine.tournament.state import Entrant, Match, Tournament
from raider_tui.net.event.tournament.organiser import Organiser

from .orders import Order, Orders

HELP = {
    "start": "seat the next round, or the final",
    "pause": "stop every table and clock; resume goes on",
    "go on": "stop waiting for the room, and play on without those who are out of touch",
    "skip NAME": "stop waiting for one seat that is out of touch",
    "last hand": "every table plays its last hand",
    "announce TEXT": "put it on every screen; announce alone takes it down",
    "drop NAME": "they keep their points, and are not seated again",
    "admit NAME": "let in someone who waits, withdrew or was dropped",
    "close entries": "newcomers wait to be admitted; open entries ends that",
    "move NAME = NEWCOMER": "give NAME's place to the device that has just entered as NEWCOMER",
    "link NAME": "print a link that moves NAME from one phone to another, even in mid-game",
    "give back NAME": "the same as link NAME",
    "merge NAME = OTHER": "one person entered twice: NAME stays, with one result for each round",
    "strike NAME": "take an entry out of the standings; its rivals keep their points",
    "rename OLD = NEW": "change a name everywhere",
    "hide NAME": "change an entrant's or a guesser's name to Player and a number",
    "mute NAME": "keep their talk off every screen; unmute NAME ends that",
    "leave out TABLE": "keep a table of this round off the wall; show TABLE ends that",
    "result ROUND: Ann, Bo = Cy, Di": "set a table's places, best first, with = for a tie",
    "replay ROUND TABLE": "set a result aside, and seat that table again",
    "replay final": "seat the final afresh, by the standings as they are now",
    "skip to final": "seat no more rounds",
    "end": "seat no more rounds, and no final",
    "undo": "take back the latest change, or a result that was not played out",
    "what if ORDER": "say what an order would change, and do nothing",
}
LONGEST_ORDER = 400  # characters: eight names, or an announcement


def read_order(organiser: Organiser, typed: str) -> Order:
    """Raises a `RaiderError`."""
    orders, state, text = Orders(organiser), organiser.state, clean(typed, LONGEST_ORDER)
    bare: dict[str, Callable[[], Order]] = {
        "start": orders.start,
        "pause": lambda: orders.pause(True),
        "resume": lambda: orders.pause(False),
        "go on": orders.go_on,
        "last hand": orders.last_hand,
        "close entries": lambda: orders.close_entries(True),
        "open entries": lambda: orders.close_entries(False),
        "skip to final": lambda: orders.shorten(final=True),
        "end": lambda: orders.shorten(final=False),
        "undo": orders.undo,
    }
    with_more: dict[str, Callable[[str], Order]] = {
        "announce": orders.announce,
        "drop": lambda rest: orders.drop(find_entrant(state, rest)),
        "strike": lambda rest: orders.strike(find_entrant(state, rest)),
        "skip": lambda rest: orders.skip(find_entrant(state, rest)),
        "merge": lambda rest: orders.merge(*_two(state, rest, "merge NAME = OTHER")),
        "admit": lambda rest: orders.admit(find_entrant(state, rest)),
        "hide": lambda rest: orders.hide(find_entrant(state, rest)),
        "mute": lambda rest: orders.mute(find_entrant(state, rest), True),
        "unmute": lambda rest: orders.mute(find_entrant(state, rest), False),
        "rename": lambda rest: orders.rename(*_pair(state, rest, "rename OLD = NEW")),
        "move": lambda rest: orders.move(*_two(state, rest, "move NAME = NEWCOMER")),
        "result": lambda rest: orders.correct(*_result(state, rest)),
        "replay": lambda rest: orders.replay(_table(state, rest, "replay ROUND TABLE", 2)),
        "leave out": lambda rest: orders.leave_out(_table(state, rest, "leave out TABLE"), True),
        "show": lambda rest: orders.leave_out(_table(state, rest, "show TABLE"), False),
    }
    if keyword(text) in bare:
        return bare[keyword(text)]()
    for words, read in with_more.items():
        if f"{text.lower()} ".startswith(f"{words} "):
            return read(text[len(words) :].strip())
    first = keyword(text).partition(" ")[0]
    hint = suggest(first, [*bare, *with_more, "link", "give back", "what if", "help", "quit"])
    raise UnreadableMove(f'"{clean(text, 40)}" is not one of the organiser\'s words: {hint}')


def find_entrant(state: Tournament, typed: str) -> Entrant:
    if entrant := _named(list(state.entrants.values()), typed):
        return entrant
    if not typed or not state.entrants:
        raise UnreadableMove("Give the name of someone who has entered.")
    hint = suggest(typed, [each.name for each in state.entrants.values()])
    hint = hint if hint.startswith("did") else "type entrants to see the list."
    raise IllegalMove(f'Nobody has entered as "{clean(typed, 40)}": {hint}')


def read_places(state: Tournament, match: Match, typed: str) -> Places:
    """`Ann, Bo = Cy`. Everyone who played must be there, so that a slip costs nobody a round."""
    entrants = [state.entrants[number] for number in match.entrants]
    places = next(_readings(entrants, clean(typed, LONGEST_ORDER), 1), None)
    if places is None:
        names = listed(each.name for each in entrants)
        raise UnreadableMove(f"List {names} once each, best first, with commas between.")
    played = match.present if match.present is not None else match.places or ()
    if absent := [state.entrants[number].name for number in played if number not in places]:
        raise IllegalMove(f"{listed(absent)} played at {table_name(match)} too: list everyone.")
    return places


def _named(entrants: Sequence[Entrant], typed: str) -> Entrant | None:
    named = (each for each in entrants if same_name(each.name, typed))
    numbered = (each for each in entrants if typed == f"#{each.number}")
    return next(named, None) or next(numbered, None)


def _splits(text: str, marks: str) -> Iterator[tuple[str, str, str]]:
    for at, character in enumerate(text):
        if character in marks:
            yield text[:at].strip(), character, text[at + 1 :].strip()


def _pair(state: Tournament, text: str, usage: str) -> tuple[Entrant, str]:
    splits = [(left, right) for left, _, right in _splits(text, "=") if left and right]
    if not splits:
        raise UnreadableMove(f"Give two names: {usage}.")
    entrants = list(state.entrants.values())
    left, right = next((each for each in splits[::-1] if _named(entrants, each[0])), splits[0])
    return find_entrant(state, left), right


def _two(state: Tournament, text: str, usage: str) -> tuple[Entrant, Entrant]:
    entrant, other = _pair(state, text, usage)
    return entrant, find_entrant(state, other)


def _readings(entrants: Sequence[Entrant], text: str, place: int) -> Iterator[Places]:
    if last := _named(entrants, text):
        yield {last.number: place}
    for left, mark, right in _splits(text, ",="):
        if first := _named(entrants, left):
            others = [each for each in entrants if each is not first]
            for rest in _readings(others, right, place + (mark == ",")):
                yield {first.number: place, **rest}


def _result(state: Tournament, text: str) -> tuple[Match, Places]:
    round_, colon, names = text.partition(":")
    if not colon or not names.strip():
        raise UnreadableMove("Give the round and the places: result 1: Ann, Bo, Cy.")
    number = _round(state, round_.strip())
    state.match_at(number, 1)
    entrants = list(state.entrants.values())
    starts = [names.strip(), *(left for left, _, _ in reversed([*_splits(names, ",=")]))]
    winner = find_entrant(state, next((s for s in starts if _named(entrants, s)), starts[-1]))
    for match in state.matches:
        if match.round == number and winner.number in match.entrants:
            return match, read_places(state, match, names)
    raise IllegalMove(f"{winner.name} had no table in round {number}: check the round.")


def _round(state: Tournament, typed: str) -> int:
    if keyword(typed) == "final":
        return state.plan.rounds + 1
    if not re.fullmatch("[0-9]{1,4}", typed):
        raise UnreadableMove(f'"{clean(typed, 40)}" is not a round: give its number, or final.')
    return int(typed)


def _table(state: Tournament, text: str, usage: str, numbers: int = 1) -> Match:
    """With one number, it is a table of the latest round."""
    words = ["final", "1"] if keyword(text) == "final" else text.split()
    if not numbers <= len(words) <= 2 or not re.fullmatch("[0-9]{1,4}", words[-1]):
        raise UnreadableMove(f"Give numbers: {usage}.")
    round_ = _round(state, words[0]) if len(words) == 2 else max(state.round, 1)
    return state.match_at(round_, int(words[-1]))
