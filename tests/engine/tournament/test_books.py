"""P8's marks, and the organiser's ways to put the books right."""

import pytest

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.ranking import champion, standings
from raider_tui.engine.tournament.seat_round import redraw_final

from .evening import Evening


def started(entrants=4, **plan):
    evening = Evening(entrants, **plan)
    evening.start()
    return evening, evening.now.matches[0]


def in_the_final():
    evening, _ = started(rounds=1, final=2)
    evening.finish()
    evening.start()
    return evening, evening.now.final


def test_p8_a_table_at_which_nobody_moved_gives_nothing_and_can_be_undone():
    evening, match = started(rounds=1, final=0)
    evening.do(events.Result(match.id, {}, "stopped"))
    assert evening.now.matches[0].ending == "no result"
    assert {(row.points, row.wins, row.games) for row in standings(evening.now)} == {(0, 0, 0)}
    assert (evening.now.phase, champion(evening.now)) == ("over", None)
    evening.do(events.Undone(evening.new_id()))
    assert evening.now.running[0].entrants == match.entrants
    evening.finish()
    assert (evening.now.matches[0].ending, champion(evening.now)) == ("played", 1)
    assert not evening.now.steps


@pytest.mark.parametrize(("places", "ending"), [({}, "played"), ({1: 1}, "walkover")])
def test_p8_nobody_is_champion_of_a_final_that_nobody_played(places, ending):
    evening, final = in_the_final()
    evening.do(events.Result(final.id, places, ending))
    assert (evening.now.phase, champion(evening.now)) == ("over", None)
    evening.do(events.Corrected(final.id, {2: 1, 1: 2}))
    assert (evening.now.final.ending, champion(evening.now)) == ("corrected", 2)
    evening.do(events.Undone())
    assert (evening.now.final.ending, champion(evening.now)) == ("no result", None)


def test_p8_a_game_that_has_begun_is_never_a_walkover():
    evening, match = started()
    evening.do(events.Began(match.id, match.entrants))
    with pytest.raises(IllegalMove, match="never a walkover"):
        evening.do(events.Result(match.id, {1: 1}, "walkover"))


@pytest.mark.parametrize("starts_over", [False, True])
def test_p8_a_game_that_was_reopened_is_marked(starts_over):
    evening, match = started()
    evening.do(events.Began(match.id, match.entrants))
    evening.do(events.Tick({match.id: 40}))
    assert evening.now.running[0].reached == 40
    evening.do(events.Reopened(match.id, evening.new_id(), starts_over, match.id))
    assert evening.now.running[0].reached == 0
    assert evening.now.running[0].source == ("" if starts_over else match.id)
    assert (evening.now.running[0].present is None) == starts_over
    evening.finish()
    assert evening.now.matches[0].ending == "reopened"


def test_a_result_from_an_earlier_round_does_not_stand_in_the_way_of_undo():
    evening, match = started()
    evening.do(events.Muted(1))
    evening.do(events.Result(match.id, {1: 1, 2: 2}, "stopped"))
    evening.start()
    evening.do(events.Undone(evening.new_id()))
    assert not evening.now.entrant(1).muted and evening.points[1] == 100


@pytest.mark.parametrize("order", [events.Replayed, events.Corrected])
def test_ending_a_running_game_is_not_undone_into_a_tie(order):
    evening, match = started()
    evening.do(order(match.id, evening.new_id() if order is events.Replayed else {1: 1, 2: 2}))
    with pytest.raises(IllegalMove, match="cannot be undone"):
        evening.do(events.Undone(evening.new_id()))


def test_p5_the_final_is_seated_afresh_after_a_correction():
    evening, final = in_the_final()
    assert set(final.entrants) == {1, 2}
    evening.do(events.Corrected(evening.now.matches[0].id, {4: 1, 3: 2, 2: 3, 1: 4}))
    evening.do(events.Dropped(3))
    evening.do(events.Replayed(final.id, evening.new_id(), redraw_final(evening.now)))
    assert set(evening.now.final.entrants) == {4, 2}


def test_a_phone_that_was_moved_from_does_not_enter_again():
    evening = Evening(4)
    second, third = evening.enter("Ann2"), evening.enter("Ann3")
    keys = [evening.now.entrant(number).key for number in (1, second)]
    evening.do(events.Moved(1, second))
    evening.do(events.Moved(1, third))
    for key in keys:
        with pytest.raises(IllegalMove, match="moved your place"):
            evening.do(events.Entered(key, "Ann2", phone=True))
    evening.do(events.Undone())
    assert evening.now.replaced == {keys[0]: 1}


def test_someone_who_is_struck_out_leaves_the_standings_and_rivals_keep_their_points():
    evening, _ = started()
    evening.finish()
    before, points = evening.now, evening.points
    evening.do(events.Struck(1))
    assert evening.points == {number: points[number] for number in (2, 3, 4)}
    assert 1 not in evening.now.playing
    evening.do(events.Undone())
    assert evening.now.but(clock=before.clock) == before


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("both_play", [False, True])
def test_a_merge_leaves_one_row_with_one_result_a_round(reverse, both_play):
    evening, _ = started(table_size=8)
    evening.finish()
    again = evening.enter("Again")
    evening.start()
    places = {2: 1, again: 2, 3: 3, 4: 4} | ({1: 5} if both_play else {})
    evening.do(events.Result(evening.now.running[0].id, places))
    before, points = evening.now, evening.points
    kept, other = (again, 1) if reverse else (1, again)
    evening.do(events.Merged(kept, other, takes_device=not reverse))
    rivals = {number: points[number] for number in (2, 3, 4)}
    assert evening.points == pytest.approx({kept: 100 + points[again], **rivals})
    assert evening.now.with_key(before.entrant(again).key).number == kept
    assert sorted(evening.now.playing) == sorted([kept, 2, 3, 4])
    evening.do(events.Undone())
    assert evening.now.but(clock=before.clock) == before


def test_a_merge_in_mid_game_keeps_the_seat_that_is_being_played():
    evening, _ = started(table_size=8)
    evening.finish()
    again = evening.enter("Again")
    key = evening.now.entrant(again).key
    evening.start()
    evening.do(events.Merged(1, again))
    assert (1, "Again", key) in evening.now.running[0].seats
    with pytest.raises(IllegalMove, match="struck out"):
        evening.do(events.Merged(2, again))
