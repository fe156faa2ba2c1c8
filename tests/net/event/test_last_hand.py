import pytest

from raider_tui.engine.moves import UNKNOWN, Bid
from raider_tui.net.event.last_hand import Mark, last_hand
from tests.tui.wall.puppet import Puppet


def mark_of(bid, faces, wild=False):
    found = sum(face == bid.face or (wild and face == 1) for face in faces)
    return Mark("truth" if found >= bid.count else "bluff", found)


@pytest.mark.parametrize("wild", [False, True])
def test_a_called_hand_is_played_from_its_first_bid_with_each_bid_marked(wild):
    table = Puppet(dice=4, wild_ones=wild).start()
    cups = {seat: table.cup(seat) for seat in table.game.seats}
    bids = [Bid(1, 2), Bid(2, 5), Bid(3, 6), Bid(11, 3)]
    reel = last_hand(table.moves(*map(str, bids), "call").cast().moves("1x4").recent)
    assert [change.after.game.bid for change in reel.changes] == [*bids, bids[-1]]
    assert reel.cups(reel.changes[0].after) == cups
    faces = [face for cup in cups.values() for face in cup]
    assert reel.marks() == {at: mark_of(bid, faces, wild) for at, bid in enumerate(bids)}
    assert {mark.verdict for mark in reel.marks().values()} == {"truth", "bluff"}


@pytest.mark.parametrize("game", ["raider", "cup"])
@pytest.mark.parametrize("open_cups", [False, True])
def test_a_hand_in_play_is_never_offered(game, open_cups):
    table, offered = Puppet(game, dice=3, open_cups=open_cups), set()

    def look(update):
        if reel := last_hand(table.recent):
            offered.add(reel.key)
            now = update.view.table
            assert now.hand.number > reel.key[1] or now.game.outcome

    table.subscribe(look)
    table.start()
    while table.table.running and table.game.hand < 5:
        table.step()
    assert len(offered) >= 3


def test_a_hand_that_nobody_called_stays_hidden_unless_cups_are_open():
    shut = last_hand(Puppet().start().moves("1x2", "fold", "fold").recent)
    assert not shut.anything_shown
    assert shut.marks()[0].verdict == "unknown"

    table = Puppet(open_cups=True).start()
    cups = {seat: table.cup(seat) for seat in table.game.seats}
    reel = last_hand(table.moves("1x2", "fold", "fold").recent)
    assert reel.cups(reel.changes[0].after) == cups
    assert reel.marks() == {0: mark_of(Bid(1, 2), sum(cups.values(), ()))}


@pytest.mark.parametrize("open_cups", [False, True])
def test_a_rerolled_die_is_known_only_with_open_cups(open_cups):
    table = Puppet("cup", open_cups=open_cups).start()
    dealt = table.cup("Ann")
    table.moves("4x1", "take", "reroll 1 2 3 4")
    rerolled = table.cup("Bo")
    reel = last_hand(table.moves("2x6", "call").recent)
    first = reel.cups(reel.changes[0].after)["Ann"]
    assert first == (dealt if open_cups else (UNKNOWN,) * 4 + dealt[4:])
    early, late = reel.marks().values()
    assert late == mark_of(Bid(2, 6), rerolled)
    assert early.verdict == (mark_of(Bid(4, 1), dealt).verdict if open_cups else "unknown")


def test_a_duel_is_marked_by_its_total():
    table = Puppet(names=("Ann", "Bo"), dice=1).start()
    total = table.cup("Ann")[0] + table.cup("Bo")[0]
    reel = last_hand(table.moves(f"total {total}", f"total {total + 1}", "call").recent)
    assert reel.marks() == {0: Mark("truth", total), 1: Mark("bluff", total)}
