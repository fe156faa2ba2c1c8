"""Rules, bids, buttons and verdicts say what they mean to someone who has never played."""

import pytest

from raider_tui.engine.games import GAMES, make_rules
from raider_tui.engine.moves import Bid, Claim, parse_move
from raider_tui.tui.answers import odds_text
from raider_tui.tui.present.offers import offer
from raider_tui.tui.present.rules import guide, primer
from raider_tui.tui.present.table import held_bid, present
from raider_tui.tui.present.verdict import verdict
from raider_tui.tui.present.waiting import is_waiting, time_left_text
from raider_tui.tui.present.words import claim, why_higher
from tests.tui.table.rig import EIGHT, FOUR, Rig, seated

from .evenings import rig_for, steps

THREE = ("Ann", "Bo", "Cy")


@pytest.mark.parametrize(
    ("game", "word", "on", "off"),
    [
        ("dudo", "calza", {}, {"calza": "off"}),
        ("dudo", "out of turn", {"calza": "anyone"}, {}),
        ("dudo", "palifico", {}, {"palifico": False}),
        ("raider", "wild", {"wild_ones": True}, {}),
        ("raider", "repeat the standing bid", {"echo": True}, {}),
        ("raider", "folded cup", {"folded_cups": "out"}, {}),
        ("raider", "must equal", {"duel": "exact"}, {}),
        ("raider", "pays the bet", {}, {"min_bet": 0, "max_bet": 0}),
        ("raider", "pays 2 into the pot", {"ante": 2}, {"ante": 0}),
        ("raider", "run out, you fold", {}, {"clock": 0}),
        ("dudo", "run out, you call", {}, {"clock": 0}),
        ("cup", "run out, you call", {}, {"clock": 0}),
        ("cup", "everyone pays 1", {}, {"ante": 2}),
        ("cup", "wild", {"wild_ones": True}, {}),
        ("cup", "another ante", {"feed": True}, {}),
    ],
)
def test_the_rules_teach_what_a_table_turns_on_and_nothing_that_it_turns_off(game, word, on, off):
    with_it, without = (make_rules(game, changes=changes) for changes in (on, off))
    assert word in " ".join(primer(with_it)).lower()
    pages = [*primer(without), *(f"{key} {text}" for key, text in guide(without).how.items())]
    assert word not in " ".join(pages).lower()


@pytest.mark.parametrize("game", GAMES)
def test_every_move_has_a_meaning_and_every_raise_that_looks_lower_a_reason(game):
    rig, updates = rig_for(game, 1), []
    rig.subscribe(updates.append)
    list(steps(rig, 1))
    moving = [update.view for update in updates if update.view.legal]
    assert moving
    for view in moving:
        model = present(view)
        for move in view.legal:
            assert model.meanings["bid" if isinstance(move, Claim) else str(move)].does
            if isinstance(move, Claim) and why_higher(claim(move), model.bid, ""):
                assert model.lower_raise


def test_a_verdict_tells_each_seat_who_bid_who_called_and_how_it_went_for_them():
    game = Rig(seats=THREE, dice=2).moves("cast", "6x6", "call").game
    bidder, caller, other = (verdict(game, game.outcome, me) for me in THREE)
    assert bidder.summary.startswith("You bid 6 sixes, and Bo called it a lie. There w")
    assert bidder.summary.endswith("so it was a lie: you lost a die.")
    assert caller.summary.startswith("Ann bid 6 sixes, and you called it a lie.")
    assert [each.tone for each in (bidder, caller, other)] == ["bad", "good", "notice"]


def test_a_true_bid_is_bad_news_for_its_caller():
    rig = Rig(seats=THREE).moves("cast")
    game = rig.moves(f"1x{rig.cup('Ann')[0]}", "call").game
    said = verdict(game, game.outcome, "Bo")
    assert (said.word, said.tone) == ("True", "bad")


@pytest.mark.parametrize("seed", range(6))
def test_the_holder_of_the_cup_is_first_offered_a_true_bid(seed):
    rig = Rig("cup", THREE, seed=seed).moves("cast")
    assert parse_move(held_bid(rig.view)) == Bid(1, min(rig.cup("Ann")))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("game", "bids"), [("raider", []), ("raider", ["1x6"]), ("dudo", ["1x6"])])
def test_a_picker_opens_on_the_best_face_held_and_no_more_dice(game, bids, seed):
    me = THREE[len(bids)]
    rig = Rig(game, THREE, me, seed=seed).moves("cast", *bids)
    bidding, cup = offer(rig.view).bidding, rig.cup(me)
    usual = bidding.choices[bidding.start]
    start = parse_move(held_bid(rig.view) or usual.typed)
    as_low = [bid for bid in rig.view.legal if isinstance(bid, Bid) and bid.count == usual.number]
    assert start in as_low
    if held := [cup.count(bid.face) for bid in as_low if bid.face in cup and bid.face != 1]:
        assert start.face in cup
        assert start.face == 1 or cup.count(start.face) == max(held)


def test_a_cup_that_has_been_picked_over_has_no_odds_but_for_its_holder():
    rig = Rig("cup", THREE, me="Cy").moves("cast", "1x2")
    assert present(rig.view).odds.basis == "in a fresh cup"
    rig.moves("wait", "take", "reroll 1 2", "3x3")
    assert present(rig.view).odds is None
    assert odds_text(rig.view).endswith("But these dice have been picked and rerolled.")
    assert present(rig.view).meanings["call"].risk == "win or give away the pot"
    rig.moves("wait", "take")
    assert present(rig.view).odds.basis == "given your cup"
    assert present(rig.view, covered=True).odds is None


@pytest.mark.parametrize(
    ("seats", "rules", "shown"),
    [
        (THREE, {}, ("calza",)),
        (THREE[:2], {}, ("no calza or palifico with two seats",)),
        (THREE[:2], {"calza": "off"}, ("no calza", "no palifico with two seats")),
        (THREE[:2], {"palifico": False}, ("no palifico", "no calza with two seats")),
    ],
)
def test_dudo_says_what_two_seats_play_without(seats, rules, shown):
    model = present(Rig("dudo", seats, **rules).moves("cast").view)
    assert model.house_rules == ("ones wild", *shown)


def test_a_verdict_speaks_of_ones_only_if_any_were_shown():
    seen = set()
    for seed in range(8):
        game = Rig("dudo", THREE, dice=1, seed=seed).moves("cast", "1x2", "call").game
        seen.add(ones := (1,) in game.outcome.shown.values())
        assert ("counting ones" in verdict(game, game.outcome).summary) == ones
    assert seen == {True, False}


@pytest.mark.parametrize(("dice", "price"), [(2, "lose a die"), (1, "you are out")])
def test_a_fold_says_when_it_ends_the_game_for_its_seat(dice, price):
    (fold,) = offer(Rig(seats=THREE, dice=dice).moves("cast").view).actions
    assert fold.price == price


async def test_the_terminal_reads_out_a_bid_and_explains_a_call_and_a_lower_raise():
    rig = Rig("dudo", THREE, me="Bo").moves("cast", "4x6")
    async with seated(rig) as bo:
        assert "Ann claims at least 4 sixes, among all 15 dice" in bo.text
        await bo.press("6")
        assert "Dudo! = call it a lie, risk a die" in bo.text
        await bo.press("1")
        assert "Bid 2 ones" in bo.text and "2 ones beats 4 sixes: ones need half as many" in bo.text


@pytest.mark.parametrize("seats", [FOUR, EIGHT])
async def test_the_terminal_keeps_the_whole_verdict_until_the_next_bid(seats):
    rig = Rig(seats=seats, wild_ones=True).moves("cast")
    async with seated(rig) as ann:
        rig.moves("20x6", "fold", "21x6", "call")
        await ann.wait(10)
        rig.moves("cast")
        await ann.wait(10)
        assert "Last hand: Cy bid 21 sixes" in ann.text and "lost a die." in ann.text


def test_someone_who_is_out_is_told_how_long_the_game_has_left():
    rig = Rig(seats=("Ann", "Bo", "Cy", "Di"), dice=1).moves("cast")
    assert not is_waiting(rig.view)
    rig.moves("fold")
    assert is_waiting(rig.view)
    assert time_left_text(rig.view) == "This game has about 1 minute left."
