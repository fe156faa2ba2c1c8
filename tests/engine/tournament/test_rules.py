import pytest

from raider_tui.engine.errors import BadSetting, IllegalMove
from raider_tui.engine.games import make_rules
from raider_tui.engine.points import points
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.entrants import NameInUse, NoRoom
from raider_tui.engine.tournament.plan import Plan

from .evening import Evening


@pytest.mark.parametrize(
    ("places", "expected"),
    [
        ([1, 2], [100, 0]),
        ([1, 2, 3, 4], [100, 200 / 3, 100 / 3, 0]),
        ([1, 1, 3], [75, 75, 0]),
        ([1, 1, 1], [50, 50, 50]),
        ([1], [100]),
    ],
)
def test_p2_points(places, expected):
    assert list(points(dict(enumerate(places))).values()) == expected


def test_p4_the_lot_is_not_the_order_of_entering():
    assert len({tuple(Evening(8, seed).order) for seed in "abc"}) == 3


def test_p5_the_final_decides_the_top_and_gives_no_points():
    evening = Evening(8, rounds=1, final=4)
    evening.start()
    evening.finish()
    before, ranked = evening.points, evening.order
    evening.start()
    assert (evening.now.phase, evening.now.round) == ("final", 2)
    first, second, third, fourth = ranked[:4]
    evening.do(events.Result(evening.now.final.id, {fourth: 1, third: 2, second: 2}))
    assert evening.now.phase == "over"
    assert evening.order == [fourth, second, third, first, *ranked[4:]]
    assert evening.points == before


def test_p7_leaving_sign_up_frees_the_name_but_a_drop_holds():
    evening = Evening(4)
    evening.do(events.Withdrew(evening.enter("Ann")))
    evening.do(events.Dropped(evening.enter("ann")))
    assert len(evening.order) == 4
    with pytest.raises(NameInUse):
        evening.enter("ANN")


def test_p7_with_entries_closed_a_latecomer_waits_to_be_admitted():
    evening = Evening(4)
    evening.do(events.EntriesClosed())
    late = evening.enter()
    assert late not in evening.now.playing
    evening.do(events.Admitted(late))
    assert late in evening.now.playing


def test_the_limits_on_entrants():
    with pytest.raises(IllegalMove, match="needs 4 entrants, and has 3"):
        Evening(3).start()
    with pytest.raises(NoRoom, match="full, at 128"):
        Evening(129)
    with pytest.raises(NameInUse):
        Evening(0).enter("organiser")


def test_a_name_that_was_changed_cannot_be_taken_again():
    evening = Evening(0)
    evening.do(events.Renamed(evening.enter("Rude"), "Polite"))
    with pytest.raises(NameInUse):
        evening.enter("rude")
    evening.do(events.Undone())
    assert evening.now.entrant(1).name == "Rude"


def test_a_move_keeps_the_points_and_can_be_undone():
    evening = Evening(4)
    evening.start()
    evening.finish()
    with pytest.raises(IllegalMove, match="has been seated"):
        evening.do(events.Moved(1, 2))
    device = evening.enter("Spare")
    before = evening.now.entrants
    evening.do(events.Moved(1, device))
    assert evening.now.with_key(before[device].key).number == 1
    assert not evening.now.with_key(before[1].key)
    assert evening.points[1] == 100 and device not in evening.points
    evening.do(events.Undone())
    assert evening.now.entrants == before


@pytest.mark.parametrize(
    "decision",
    [
        events.Muted(1),
        events.Announced("Pizza"),
        events.EntriesClosed(),
        events.Shortened(final=False),
        events.LeftOut(f"{5:020x}"),
    ],
)
def test_undo_leaves_no_trace(decision):
    evening = Evening(4)
    evening.start()
    before = evening.now
    evening.do(decision)
    assert evening.now.but(clock=before.clock, steps=()) != before
    evening.do(events.Undone())
    assert evening.now.but(clock=before.clock) == before
    with pytest.raises(IllegalMove, match="nothing to undo"):
        evening.do(events.Undone())


def test_going_to_the_final_early_is_not_undone_once_it_is_seated():
    evening = Evening(8)
    evening.start()
    evening.finish()
    evening.do(events.Shortened(final=True))
    evening.start()
    assert (evening.now.phase, evening.now.round) == ("final", 2)
    with pytest.raises(IllegalMove, match="nothing to undo"):
        evening.do(events.Undone())


@pytest.mark.parametrize(
    "wrong",
    [{"rounds": 0}, {"table_size": 9}, {"final": 1}, {"start_at": 3}, {"title": "\x1b"}],
)
def test_a_bad_plan_is_refused(wrong):
    with pytest.raises(BadSetting):
        Plan(rules=make_rules(), **wrong).check()


def test_p6_a_game_with_no_end_gets_a_time_limit():
    assert Plan(rules=make_rules("cup")).limit == 900
    assert Plan(rules=make_rules()).limit is None


def test_the_estimate_follows_the_limit_and_the_breaks():
    plan = Plan(rules=make_rules(), minutes=12, break_seconds=60)
    assert plan.estimate(24) == 4 * 13 + 3
    assert plan.but(minutes=0).estimate(24) > plan.estimate(24)
