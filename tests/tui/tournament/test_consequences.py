"""What the organiser is told before an order changes points or finalists."""

from collections import Counter
from contextlib import suppress
from random import Random

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.ranking import champion
from raider_tui.engine.tournament.reducer import apply
from raider_tui.engine.tournament.seat_round import redraw_final
from raider_tui.tui.actions.consequences import consequences, stale_final
from tests.engine.tournament.evening import Evening


def before_the_final():
    """P1 to P4 have finished the only round in that order."""
    evening = Evening(4, rounds=1, final=2)
    evening.start()
    evening.finish()
    return evening, evening.now.matches[0].id


def told(evening, event, absent=()):
    return consequences(evening.now, apply(evening.now, event), absent)


def test_a_change_to_neither_points_nor_finalists_needs_no_warning():
    evening, _ = before_the_final()
    assert told(evening, events.Dropped(4)) == told(evening, events.Struck(4)) == ""


def test_a_correction_lists_the_points_and_the_finalists_that_change():
    evening, table = before_the_final()
    assert told(evening, events.Corrected(table, {1: 1, 3: 2, 2: 3, 4: 4})) == (
        "Points change: P3 from 33.3 to 66.7 and P2 from 66.7 to 33.3. "
        "P3 will play the final instead of P2."
    )
    assert told(evening, events.Struck(1)) == (
        "P1 leaves the standings, with 100 points. P3 will play the final instead of P1."
    )


def test_a_replay_names_those_who_are_not_there_to_win_their_points_back():
    evening, table = before_the_final()
    evening.do(events.Dropped(1))
    words = told(evening, events.Replayed(table, evening.new_id()), ["P2"])
    assert "P1 has withdrawn, and so cannot win back their 100 points." in words
    assert "P2 is out of touch, and must come back to win back their 66.7 points." in words
    assert "P1 from 100 to 0" in words and words.endswith("The finalists may change.")


def test_a_seated_final_that_no_longer_fits_the_standings_is_pointed_out():
    evening, _ = before_the_final()
    evening.start()
    assert not stale_final(evening.now)
    assert "now put P2 and P3 in the final" in told(evening, events.Dropped(1))
    evening.do(events.Dropped(1))
    afresh = events.Replayed(evening.now.final.id, evening.new_id(), redraw_final(evening.now))
    assert told(evening, afresh) == "P3 will play the final instead of P1."
    evening.do(afresh)
    assert not stale_final(evening.now)


def test_a_change_of_champion_is_said():
    evening, _ = before_the_final()
    evening.start()
    evening.finish()
    final = evening.now.final.id
    assert told(evening, events.Corrected(final, {2: 1, 1: 2})) == (
        "P2 will be the champion instead of P1."
    )
    assert told(evening, events.Replayed(final, "new")) == "P1 will no longer be the champion."
    evening.do(events.Dropped(1))  # the champion goes home
    assert not stale_final(evening.now)


def any_order(evening, rng):
    one, other = rng.sample(sorted(evening.now.entrants), 2)
    match = rng.choice(evening.now.matches)
    places = {each: rng.randint(1, 4) for each in match.entrants if rng.random() < 0.8}
    finalists = redraw_final(evening.now) if match.final else ()
    return rng.choice(
        [
            events.Merged(one, other, rng.random() < 0.5),
            events.Moved(one, evening.now.entered),
            events.Struck(one),
            events.Dropped(one),
            events.Admitted(one),
            events.Corrected(match.id, places),
            events.Replayed(match.id, evening.new_id(), finalists),
            events.Undone(evening.new_id()),
        ]
    )


def test_no_order_changes_points_or_the_champion_unannounced_or_seats_anyone_twice():
    given = Counter()
    for seed in range(60):
        rng, evening = Random(seed), Evening(7, rounds=2, final=3, table_size=3)
        evening.start()
        for _ in range(30):
            with suppress(RaiderError):
                rng.choice([evening.start, evening.finish, evening.finish, evening.enter])()
            with suppress(RaiderError):
                order = any_order(evening, rng)
                words, points, winner = told(evening, order), evening.points, champion(evening.now)
                evening.do(order)
                given[type(order)] += 1
                state, now = evening.now, evening.points
                for who in (
                    each for each in points | now if points.get(each, 0) != now.get(each, 0)
                ):
                    assert state.entrants[who].name in words
                assert winner == champion(state) or "champion" in words
                seats = [(match.round, who) for match in state.matches for who in match.entrants]
                playing = [who for match in state.running for who in match.entrants]
                assert len(set(seats)) == len(seats) and len(set(playing)) == len(playing)
                assert len({each.key for each in state.entrants.values()}) == len(state.entrants)
    assert len(given) == 8 and min(given.values()) > 20, given
