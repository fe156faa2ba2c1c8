"""What the organiser is told before an order changes points or finalists."""

from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.draw import redraw_final
from raider_tui.engine.tournament.reducer import apply
from raider_tui.tui.tournament.consequences import consequences, stale_final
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
