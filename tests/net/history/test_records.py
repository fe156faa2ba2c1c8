from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import FACES, Bid
from raider_tui.net.history.library import find_game, read_library
from raider_tui.net.history.records import Tally
from raider_tui.net.history.summary import player_records
from raider_tui.net.table import acts

from .evening import NAMES, Evening
from .keeping import keep


def table(game="raider", seats=2, seed=1, **changes):
    evening = Evening(seed, make_rules(game, changes={"opener": "Ann", **changes}), NAMES[:seats])
    evening.start()
    evening.settle()
    return evening


def dice(evening):
    table = evening.table
    return [face for seat in table.hand.cups for face in evening.vault.cup(table, seat)]


def play(evening, *moves):
    for move in moves:
        evening.move(evening.table.game.turn, move)
        evening.settle()


def tallies(evening):
    keep(evening)
    return find_game("last").tallies


def test_a_false_bid_that_was_raised_held_and_the_called_one_did_not():
    evening = table()
    false = dice(evening).count(6) + 1
    play(evening, Bid(false, 6), Bid(false + 1, 6), "call")
    assert tallies(evening) == {
        "Ann": Tally(bluffs=1, bluffs_held=1, calls=1, calls_right=1),
        "Bo": Tally(bluffs=1),
    }


def test_a_true_bid_is_no_bluff_and_calling_it_is_wrong():
    evening = table()
    play(evening, Bid(1, dice(evening)[0]), "call")
    assert tallies(evening) == {"Ann": Tally(), "Bo": Tally(calls=1)}


def test_wild_ones_can_make_a_bid_true():
    evening = table(wild_ones=True)
    faces = dice(evening)
    assert 1 in faces
    play(evening, Bid(faces.count(6) + faces.count(1), 6), "call")
    assert tallies(evening)["Ann"] == Tally()


def test_a_bluff_that_won_a_fold_counts_only_if_the_cups_were_opened():
    for seed, open_cups in enumerate([False, True]):
        evening = table(seed=seed, open_cups=open_cups)
        play(evening, "12x6", "fold")
        assert tallies(evening)["Ann"] == Tally(bluffs=open_cups, bluffs_held=open_cups)


def test_a_bluff_that_is_called_after_a_fold_did_not_hold():
    evening = table(seats=3)
    play(evening, "18x6", "fold", "call")
    assert tallies(evening)["Ann"] == Tally(bluffs=1)


def test_a_passed_cup_is_judged_as_it_lay_at_each_bid():
    evening = table("cup", seed=3, open_cups=True)
    before = dice(evening)
    play(evening, "5x1", "take", "reroll")
    after = dice(evening)
    face = next(face for face in FACES[1:] if after.count(face) > before.count(face))
    play(evening, Bid(after.count(face), face), "call")
    assert tallies(evening) == {"Ann": Tally(bluffs=1, bluffs_held=1, calls=1), "Bo": Tally()}


def test_dice_that_were_rerolled_unseen_prove_nothing():
    evening = table("cup")
    play(evening, "5x1", "take", "reroll", "5x6", "call")
    assert tallies(evening)["Ann"] == Tally(calls=1, calls_right=1)


def test_records_add_up_over_games_and_list_bots_apart():
    evening = Evening(1, make_rules("raider", changes={"dice": 1}))
    evening.act("Ann", acts.AddBot())
    for _ in range(4):
        evening.play_game()
    evening.start()
    evening.settle()
    keep(evening)
    records = player_records(read_library().games)
    assert [record.bot for record in records] == [False, False, True]
    accounts = evening.table.accounts["shells"]
    assert {r.name: (r.tally.wins, r.tally.games) for r in records} == {
        name: (account.wins, 4) for name, account in accounts.items()
    }
