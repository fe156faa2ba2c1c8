"""The coach's hints, its review of a game, and where the bid picker starts."""

from functools import partial
from random import Random

import pytest

from raider_tui.engine import Bid, Call, Calza, Fold, Reroll, Take, Total, make_rules, new_game
from raider_tui.engine.bots import choose, policies
from raider_tui.engine.bots.arena import play
from raider_tui.engine.bots.coach import costliest, hint, opening_bid
from raider_tui.engine.game import Sight
from raider_tui.engine.games import GAMES
from raider_tui.engine.text import percent

from .positions import SEATS, cup, dudo, raider, to_move
from .test_levels import any_rules, erratic


def test_a_hint_calls_a_bid_that_cannot_be_true():
    given = hint(to_move(raider([3, 3], "4x6"), (1, 2, 3)))
    assert given.move == Call()
    assert "4 sixes is impossible" in given.why


def test_a_hint_raises_on_what_the_cup_holds():
    given = hint(to_move(raider([4, 4], "2x5"), (5, 5, 5, 1)))
    assert (given.move.face, given.move.count >= 3) == (5, True)
    assert given.move.words in given.why


def test_a_hint_counts_wild_ones():
    assert hint(to_move(raider([3, 3], "3x4"), (1, 1, 4))).move == Call()
    assert hint(to_move(raider([3, 3], "3x4", wild_ones=True), (1, 1, 4))).move != Call()


def test_a_hint_says_when_a_call_is_all_that_is_left():
    assert hint(to_move(raider([1, 2], "3x6"), (6, 6))).why == "No higher bid is left, so call."
    assert "must call" in hint(to_move(cup(2, "5x6"))).why


def test_a_hint_keeps_the_die_that_gives_two_ways_to_raise():
    assert hint(to_move(cup(2, "1x5", "take"), (2, 5, 4, 3, 4))).move == Reroll((1, 3, 4, 5))


def test_a_hint_out_of_turn_calls_only_when_it_pays():
    assert hint(Sight(cup(3, "1x2"), "Cy", None)).move is None
    game = cup(3, "1x2", "take", "3x6")
    assert hint(Sight(game, "Ann", None, (2, 1, 3, 4, 6))).move == Call()
    assert hint(Sight(game, "Ann", None, (2, 1, 6, 6, 6))).move is None


def test_a_hint_never_passes_over_a_true_raise_in_silence():
    rng, seen = Random(1), set()
    for _ in range(300):
        dice = tuple(rng.choices(range(1, 7), k=5))
        game = cup(2, Bid(rng.randint(1, 3), rng.randint(1, 6)), "take")
        given = hint(to_move(game, dice))
        if any(game.chance(bid, dice) == 1 for bid in game.legal_moves("Bo")[:-1]):
            assert given.why.startswith("You hold "), given
            seen.add(type(given.move))
    assert Bid in seen


def test_a_hint_holding_three_ones_over_three_ones_raises_truly():
    game, dice = cup(3, "3x1", "take"), (3, 1, 1, 1, 2)
    assert game.chance(hint(to_move(game, dice)).move, dice) == 1


def test_a_hint_says_calza_when_the_bid_is_likely_exact_and_no_raise_is_sound():
    given = hint(to_move(dudo([1, 1, 4], "1x2", "4x1"), (1, 1, 1, 1)))
    assert given.move == Calza() and "exactly 4 ones" in given.why


def test_the_coach_gives_the_tables_figure_and_says_why_its_own_differs():
    game, dice = raider([5, 5], "2x5"), (1, 2, 2, 2, 2)
    (lesson,) = costliest([(to_move(game, dice), Call())])
    plain = percent(game.chance(game.bid, dice))
    assert f"{plain} likely on the dice alone, and about 45% likely given the play" in lesson.why
    assert lesson.size == "a mistake"


@pytest.mark.parametrize("game", GAMES)
def test_the_fallback_plays_and_coaches_a_game_with_no_policy(game, monkeypatch):
    monkeypatch.setattr(policies, "POLICIES", {})
    rng, lessons = Random(1), []
    for table in range(14):
        made = decisions(any_rules(game, rng), 2 + table % 7, erratic, rng)
        lessons += costliest(made, 99)
        for sight, _ in made:
            legal = [*sight.game.legal_moves(sight.seat), None]
            assert hint(sight).move in legal and opening_bid(sight) in legal
    assert lessons


def test_asking_again_gives_the_same_hint():
    sight = to_move(raider([5, 5, 5], "3x2"), (1, 3, 3, 4, 6))
    assert len({hint(sight) for _ in range(10)}) == 1


def test_the_review_puts_the_worst_move_first_and_leaves_out_sound_ones():
    sure = to_move(raider([4, 4], "2x5"), (5, 5, 5, 5))
    hopeless = to_move(raider([3, 3], "4x6"), (1, 2, 3))
    open_ = to_move(raider([4, 4], "1x5"), (1, 2, 3, 4))
    made = [(open_, Bid(3, 4, bet=5)), (hopeless, Call()), (hopeless, Fold()), (sure, Call())]
    lessons = costliest(made, limit=9)
    assert [lesson.move for lesson in lessons] == [Fold(), Call(), Bid(3, 4, bet=5)]
    assert (lessons[0].hand, lessons[0].better, lessons[0].cost) == (1, Call(), 1)
    assert lessons[1].why.startswith("You called 2 fives, which was certain; ")
    assert costliest(made, limit=2) == lessons[:2]


def test_the_review_faults_taking_a_cup_that_was_known_to_be_short():
    sight = to_move(cup(2, "1x2", "take", "3x6"), None, (2, 1, 3, 4, 6))
    (lesson,) = costliest([(sight, Take())])
    assert lesson.better == Call()
    assert "3 sixes, which was impossible" in lesson.why


def test_the_review_prefers_a_small_bluff_to_a_wild_one():
    sight = to_move(cup(2, "1x5", "take", "reroll 1"), (1, 2, 3, 4, 4))
    (lesson,) = costliest([(sight, Bid(5, 6))])
    assert lesson.why.endswith("1 six was a bluff too, but easier to believe.")


def test_the_review_passes_over_moves_that_the_table_refused():
    game = raider([3, 3])
    refused = [(to_move(game, (1, 2, 3)), move) for move in (Call(), Take(), Bid(9, 9), Total(7))]
    assert costliest([*refused, (Sight(game, "Bo", (1, 2, 3)), Fold())]) == []


def decisions(rules, seats, player, rng):
    made = []

    def noted(sight, rng):
        move = player(sight, rng)
        made.extend([(sight, move)] if move else [])
        return move

    rivals = dict.fromkeys(SEATS, partial(choose, "easy"))
    play(new_game(rules, SEATS[:seats]), rivals | {"Ann": noted}, rng, hands=6)
    return made


@pytest.mark.parametrize("game", GAMES)
def test_following_the_hints_leaves_nothing_to_fault(game):
    made = decisions(make_rules(game), 3, lambda sight, rng: hint(sight).move, Random(1))
    assert len(made) > 5
    assert costliest(made) == []


@pytest.mark.parametrize("game", GAMES)
def test_any_game_can_be_reviewed(game):
    rng, lessons = Random(1), []
    for table in range(35):
        lessons += costliest(decisions(any_rules(game, rng), 2 + table % 7, erratic, rng), 99)
    assert len(lessons) > 20
    for lesson in lessons:
        assert 0.1 <= lesson.cost <= 1
        assert lesson.better != lesson.move
        assert lesson.why[0].isupper() and lesson.why.endswith(".") and "None" not in lesson.why


@pytest.mark.parametrize(
    ("game", "start"),
    [
        (raider([6] * 8), Bid(6, 2)),
        (raider([6] * 8, wild_ones=True), Bid(12, 2)),
        (raider([1, 2]), Bid(1, 2)),
        (raider([1, 1]), Total(5)),
        (raider([3, 3], "2x6"), Bid(3, 1)),
        (raider([3, 3], "1x2", "2x3", echo=True), Bid(2, 4)),
        (raider([1, 2], "3x6"), None),
        (dudo([5] * 4), Bid(5, 2)),
        (dudo([5, 5], "1x2", "2x1"), Bid(5, 2)),
        (cup(3), Bid(1, 1)),
        (cup(3, "5x2", "take"), Bid(1, 3)),
        (cup(3, "1x2"), None),
    ],
)
def test_the_picker_starts_on_a_legal_bid_whatever_the_cup(game, start):
    size = game.cup_size(game.turn)
    assert {opening_bid(to_move(game, (face,) * size)) for face in range(1, 7)} == {start}


def test_the_picker_has_no_bid_out_of_turn():
    assert opening_bid(Sight(raider([3, 3]), "Bo", (1, 2, 3))) is None
