"""N1 to N7: what the events of a night do, where that differs from a tournament.

A night keeps only its running tables and the latest results. Older ones are banked in each
person's score, so that no step costs more as the games add up.
"""

from collections.abc import Sequence

from msgspec import structs

from ..awards import Award, NightTally, awards, tallies_of
from ..errors import IllegalMove
from ..game import Game
from ..games import AnyRules
from ..rules import MAX_SEATS, MIN_SEATS
from . import events
from .state import Match, NightScore, Tournament, UndoStep

KEPT = 40  # results that can still be corrected or undone
_UNDOABLE = 12  # steps
_ROUNDS_A_SEAT = 2


def start(state: Tournament) -> Tournament:
    if state.phase != "signup":
        raise IllegalMove(f"The night {'is over' if state.phase == 'over' else 'has started'}.")
    if len(state.playing) < MIN_SEATS:
        raise IllegalMove(f"A night needs {MIN_SEATS} people: wait for someone to enter.")
    return _with(state, started=state.clock)


def close(state: Tournament) -> Tournament:
    """N6: no more tables open, and each plays its last hand. It ends a pause."""
    if state.night.closing:
        raise IllegalMove("The night has been ended already.")
    last = (
        m if m.done or m.last_hand is not None else m.but(last_hand=state.clock)
        for m in state.matches
    )
    return _with(state.but(matches=tuple(last), paused=False), closing=True)


def open_tables(state: Tournament, event: events.Seated) -> Tournament:
    if state.phase != "round" or state.night.closing:
        raise IllegalMove("No table opens before a night starts, or once it is ending.")
    seated = [entrant for table in event.tables.values() for entrant in table]
    sizes_fit = all(MIN_SEATS <= len(table) <= MAX_SEATS for table in event.tables.values())
    if not sizes_fit or len(set(seated) & set(ready(state))) != len(seated):
        raise IllegalMove("Not all of those people are free to play.")
    state.check_new(event.tables)
    matches = [
        Match(
            id_,
            0,
            number,
            False,
            state.seats(table),
            state.clock,
            table_rules(state.plan.rules, len(table)),
        )
        for number, (id_, table) in enumerate(event.tables.items(), state.night.tables + 1)
    ]
    state = state.but(matches=(*state.matches, *matches))
    return _with(state, tables=state.night.tables + len(matches))


def ready(state: Tournament) -> list[int]:
    """N1: those who are free if they are in touch."""
    busy = {seat.entrant for seat in state.seated}
    return [n for n in state.playing if n not in busy and not state.entrants[n].resting]


def rest(state: Tournament, event: events.Rested) -> Tournament:
    if state.entrant(event.entrant).resting == event.on:
        raise IllegalMove("You are resting already." if event.on else "You are not resting.")
    return state.with_entrant(event.entrant, resting=event.on)


def rest_the_away(state: Tournament, away: tuple[int, ...]) -> Tournament:
    """Those who were away as their game ended rest until they say that they are back (N5)."""
    for number in away:
        state = state.with_entrant(number, resting=True)
    return state


def after_result(state: Tournament, event: events.Result) -> Tournament:
    match = state.match(event.table)
    scores = dict(state.night.scores)
    for number, feats in event.feats.items():
        score = scores.get(number, NightScore())
        scores[number] = score.but(feats=score.feats + feats)
    away = tuple(number for number in event.away if number not in match.out)
    return rest_the_away(_with(state, scores=scores), away)


def tidy(state: Tournament, keep: int = KEPT) -> Tournament:
    """Banks all but the latest results, and forgets the steps that could have undone them."""
    if len(state.matches) <= keep and len(state.steps) <= _UNDOABLE:
        return state
    done = sorted((match for match in state.matches if match.done), key=lambda match: match.ended)
    old = done[: max(len(done) - keep, 0)]
    gone = {match.id for match in old}
    steps = [step for step in state.steps if getattr(step.decision, "table", None) not in gone]
    matches = tuple(match for match in state.matches if match.id not in gone)
    state = _with(state, scores=_with_matches(state.night.scores, old)) if old else state
    corrections = state.corrections[-_UNDOABLE:]
    return state.but(matches=matches, steps=tuple(steps[-_UNDOABLE:]), corrections=corrections)


def scores(state: Tournament) -> dict[int, NightScore]:
    """N4, by entrant, for everyone in the standings."""
    totals = _with_matches(state.night.scores, state.matches)
    return {each.number: totals.get(each.number, _NOTHING) for each in state.field}


def night_places(positions: Sequence[Game]) -> dict[str, int]:
    """P1 for a game's latest position, but that resigning a last die gains no place (N4).

    Such a seat is out only when its hand ends, and so would outlast whoever loses that hand.
    """
    last = positions[-1]
    places, left = dict(last.places), {}  # when each left: the hand, and the position
    for at, game in enumerate(positions):
        for seat in last.seats if not last.open_seats else ():
            if seat not in left and (not game.in_game(seat) or seat in game.leaving):
                left[seat] = game.hand, at
    for seat, (hand, at) in sorted(left.items(), key=lambda each: each[1], reverse=True):
        if positions[at].dice_left(seat) == 1 and seat in positions[at].leaving:
            later = [s for s, when in left.items() if when[0] == hand and when[1] > at]
            for other in sorted(later, key=places.__getitem__):
                if places[other] > places[seat]:
                    places[seat], places[other] = places[other], places[seat]
    return places


def awards_of(state: Tournament) -> list[Award]:
    feats = {state.entrants[number].name: each.feats for number, each in scores(state).items()}
    return awards(feats, state.night.guessers)


def merged_scores(state: Tournament, event: events.Merged, before: Tournament) -> Tournament:
    """Gives the entry that stays what the merge brings it."""
    scores = state.night.scores
    played = [s for n in (event.entrant, event.other) if (s := scores.get(n)) and s.tally.games]
    if played:  # so that a third entry is compared with the time of both
        span = {"first": min(s.first for s in played), "last": max(s.last for s in played)}
        kept = scores.get(event.entrant, _NOTHING).but(**span)
        state = _with(state, scores={**scores, event.entrant: kept})
    return _add(state, event.entrant, _gain(before, event))


def unmerged_scores(state: Tournament, event: events.Merged, before: Tournament) -> Tournament:
    return _add(state, event.entrant, -_gain(before, event))


def result_step(state: Tournament, event: events.Result) -> UndoStep:
    """It holds only the table, since a step is stored with every snapshot."""
    return UndoStep(event, Tournament(state.plan, state.seed, matches=(state.match(event.table),)))


_NOTHING = NightScore()


def _gain(before: Tournament, event: events.Merged) -> NightTally:
    """Entries that played one after the other add up. Of two that overlap, the better counts."""
    banked = tidy(before, 0).night.scores
    kept, other = (banked.get(number, _NOTHING) for number in (event.entrant, event.other))
    if kept.last <= other.first or other.last <= kept.first:
        return other.tally
    return max(kept.tally, other.tally, key=lambda tally: tally.merit) + -kept.tally


def _add(state: Tournament, number: int, tally: NightTally) -> Tournament:
    score = state.night.scores.get(number, _NOTHING)
    return _with(state, scores={**state.night.scores, number: score.but(tally=score.tally + tally)})


def _with_matches(banked: dict[int, NightScore], matches: Sequence[Match]) -> dict[int, NightScore]:
    totals = dict(banked)
    for match in matches:
        for who in match.entrants:  # so that it is known that they were seated
            totals.setdefault(who, _NOTHING)
        if match.places is None:
            tallies = {
                who: NightTally(match.beaten_by(who), 0, 1) for who in match.out if match.has(who)
            }
        else:
            tallies = tallies_of(match.places)
        for who, tally in tallies.items():
            score = totals.get(who, _NOTHING)
            left = match.out[who].at if who in match.out else match.ended
            totals[who] = NightScore(
                score.tally + tally,
                score.feats,
                score.marked or match.ending != "played",
                min(score.first, match.opened) if score.tally.games else match.opened,
                max(score.last, left),
            )
    return totals


def table_rules(rules: AnyRules, seats: int) -> AnyRules:
    """N7: a game that has no end of its own lasts two rounds for each seat."""
    if getattr(rules, "rounds", None) == 0:
        return structs.replace(rules, rounds=_ROUNDS_A_SEAT * seats)
    return rules


def _with(state: Tournament, **changes: object) -> Tournament:
    return state.but(night=state.night.but(**changes))
