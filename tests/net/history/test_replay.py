import pytest

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.events import Played
from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import Call
from raider_tui.net.history.library import NoSuchGame, find_game, load_game, read_library
from raider_tui.net.history.replay import Replay
from raider_tui.net.table import acts

from .evening import NAMES, Evening, rough_evening
from .keeping import keep


@pytest.fixture(params=["raider", "cup"])
def evening(request):
    rules = make_rules(request.param, changes={"dice": 3, "open_cups": True})
    evening = Evening(7, rules, NAMES[:3]).play_game(hands=4)
    keep(evening)
    return evening


@pytest.fixture
def replay(evening):
    return Replay(load_game(find_game("last")))


def views_to_the_end(replay):
    views = [replay.view]
    while not replay.at_end:
        replay.forward()
        views.append(replay.view)
    return views


def test_stepping_on_publishes_the_tables_own_entries_with_one_move_a_step(evening, replay):
    updates = []
    replay.subscribe(updates.append)
    first = replay.view.seq
    while not replay.at_end:
        before = len(updates)
        replay.forward()
        events = [event for update in updates[before:] for event in update.change.after.events]
        assert events and sum(isinstance(event, Played) for event in events) <= 1
    assert [update.view.table for update in updates] == [r.table for r in evening.records[first:]]
    assert replay.view.phase == "over"
    replay.forward()
    assert replay.view.seq == len(evening.records)


def test_stepping_back_retraces_every_view_and_tells_screens_to_redraw(replay):
    views, updates = views_to_the_end(replay), []
    replay.subscribe(updates.append)
    for view in reversed(views[:-1]):
        replay.back()
        assert (replay.view.seq, replay.view.table.game) == (view.seq, view.table.game)
        assert updates[-1].change.before is None
        assert replay.recent[-1].seq == view.seq
    replay.back()
    assert replay.stop == 0


def test_stepping_by_hand(replay):
    assert replay.hands == [1, 2, 3, 4]
    for hand in replay.hands:
        replay.next_hand()
        game = replay.view.table.game
        assert (game.hand, game.history, replay.view.phase) == (hand, (), "bidding")
    replay.next_hand()
    assert replay.at_end
    for hand in reversed(replay.hands):
        replay.previous_hand()
        assert (replay.view.table.game.hand, replay.view.table.game.history) == (hand, ())
    with pytest.raises(NoSuchGame, match="9 is not stored here: choose from 1 to 4"):
        replay.go_to_hand(9)


def test_cups_are_the_ones_that_the_seats_held_at_each_moment(evening, replay):
    replay.go_to_hand(3)  # the vault keeps only the latest hands' secrets
    for table in (view.table for view in views_to_the_end(replay)):
        assert table.hand.cups
        assert replay.cups(table) == {s: evening.vault.cup(table, s) for s in table.hand.cups}


def test_a_cup_that_was_never_shown_stays_hidden():
    evening = Evening(1, make_rules("raider", changes={"opener": "Ann"}))
    evening.start()
    evening.settle()
    evening.move("Ann", "fold")
    keep(evening)
    replay = Replay(load_game(find_game("last")))
    assert [replay.cups(view.table) for view in views_to_the_end(replay)] == [{}, {}, {}]


def test_nothing_can_be_played(replay):
    with pytest.raises(IllegalMove, match="replay"):
        replay.play(Call(), 0)
    with pytest.raises(IllegalMove, match="replay"):
        replay.ask(acts.Start())


def test_every_game_of_a_rough_evening_plays_to_its_own_end():
    evenings = {(evening := rough_evening(seed)).table.id: evening for seed in range(8)}
    for evening in evenings.values():
        keep(evening)
    for summary in read_library().games:
        replay = Replay(load_game(summary))
        for hand in replay.hands:
            replay.go_to_hand(hand)
            assert replay.view.table.game.hand == hand
        replay.go_to(0)
        views = views_to_the_end(replay)
        assert [view.seq for view in views] == sorted({view.seq for view in views})
        assert views[-1].table.game == evenings[summary.table].results[summary.number]
