"""Reads the names, places and tables in a typed line.

A name may hold commas and equals signs, so names are matched against those who are there, and
never split out. `#7` is the seventh to have entered, for a name that cannot be typed.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial

from raider_tui.engine.errors import IllegalMove, UnreadableMove, suggest
from raider_tui.engine.names import look_alike
from raider_tui.engine.text import clean, keyword, listed, same_name
from raider_tui.engine.tournament.events import Places
from raider_tui.engine.tournament.matches import table_name
from raider_tui.engine.tournament.state import Entrant, Match, Tournament


def closest(typed: str, names: Collection[str]) -> str | None:
    """The name that was meant: in any case, or the only one that looks like it, as O’Hara does."""
    if same := [name for name in names if same_name(name, typed)]:
        return same[0]
    alike = [name for name in names if look_alike(name.casefold(), typed.casefold())]
    return alike[0] if len(alike) == 1 else None


def find_entrant(state: Tournament, typed: str) -> Entrant:
    if entrant := named_entrant(state.entrants.values(), typed):
        return entrant
    if not typed or not state.entrants:
        raise UnreadableMove("Give the name of someone who has entered.")
    hint = suggest(typed, [each.name for each in state.entrants.values()])
    hint = hint if hint.startswith("did") else "type entrants to see the list."
    raise IllegalMove(f'Nobody has entered as "{clean(typed, 40)}": {hint}')


def _places(state: Tournament, match: Match, typed: str) -> Places:
    """`Ann, Bo = Cy`. Everyone who played must be there, so that a slip costs nobody a round."""
    entrants = [state.entrants[number] for number in match.entrants]
    places = next(_readings(entrants, typed.strip(), 1), None)
    if places is None:
        names = listed(each.name for each in entrants)
        raise UnreadableMove(f"List {names} once each, best first, with commas between.")
    played = match.present if match.present is not None else match.places or ()
    if absent := [state.entrants[number].name for number in played if number not in places]:
        raise IllegalMove(f"{listed(absent)} played at {table_name(match)} too: list everyone.")
    return places


def named_entrant(entrants: Iterable[Entrant], typed: str) -> Entrant | None:
    by_name = {each.name: each for each in entrants}
    numbered = (each for each in by_name.values() if typed == f"#{each.number}")
    return next(numbered, None) or by_name.get(closest(typed, by_name) or "")


def read_pair(text: str, known: Callable[[str], object], usage: str) -> tuple[str, str]:
    """The two sides of an equals sign. Of several, it is the last with a `known` name before it."""
    splits = [(left, right) for left, _, right in _splits(text, "=") if left]
    if not splits:
        raise UnreadableMove(f"Give two names: {usage}.")
    return next((each for each in splits[::-1] if known(each[0])), splits[0])


def two_entrants(state: Tournament, text: str, usage: str) -> tuple[Entrant, Entrant]:
    one, other = read_pair(text, partial(named_entrant, state.entrants.values()), usage)
    return find_entrant(state, one), find_entrant(state, other)


def _splits(text: str, marks: str) -> Iterator[tuple[str, str, str]]:
    for at, character in enumerate(text):
        if character in marks:
            yield text[:at].strip(), character, text[at + 1 :].strip()


def _readings(entrants: Sequence[Entrant], text: str, place: int) -> Iterator[Places]:
    if last := named_entrant(entrants, text):
        yield {last.number: place}
    for left, mark, right in _splits(text, ",="):
        if first := named_entrant(entrants, left):
            others = [each for each in entrants if each is not first]
            for rest in _readings(others, right, place + (mark == ",")):
                yield {first.number: place, **rest}


def read_result(state: Tournament, text: str) -> tuple[Match, Places]:
    round_, colon, names = text.partition(":")
    if not colon or not names.strip():
        raise UnreadableMove("Give the round and the places: result 1: Ann, Bo, Cy.")
    if state.plan.night:  # which has no rounds, so the number is a table's
        match = read_table(state, round_, "result TABLE: Ann, Bo, Cy")
        return match, _places(state, match, names)
    number = _round(state, round_.strip())
    state.match_at(number, 1)
    entrants = list(state.entrants.values())
    starts = [names.strip(), *(left for left, _, _ in reversed([*_splits(names, ",=")]))]
    winner = find_entrant(
        state, next((s for s in starts if named_entrant(entrants, s)), starts[-1])
    )
    for match in state.matches:
        if match.round == number and winner.number in match.entrants:
            return match, _places(state, match, names)
    raise IllegalMove(f"{winner.name} had no table in round {number}: check the round.")


def _round(state: Tournament, typed: str) -> int:
    if keyword(typed) == "final":
        return state.plan.rounds + 1
    if not re.fullmatch("[0-9]{1,4}", typed):
        raise UnreadableMove(f'"{clean(typed, 40)}" is not a round: give its number, or final.')
    return int(typed)


def read_table(state: Tournament, text: str, usage: str, numbers: int = 1) -> Match:
    """With one number, it is a table of the latest round."""
    words = ["final", "1"] if keyword(text) == "final" else text.split()
    if not numbers <= len(words) <= 2 or not re.fullmatch("[0-9]{1,4}", words[-1]):
        raise UnreadableMove(f"Give numbers: {usage}.")
    latest = 0 if state.plan.night else max(state.round, 1)
    round_ = _round(state, words[0]) if len(words) == 2 else latest
    return state.match_at(round_, int(words[-1]))
