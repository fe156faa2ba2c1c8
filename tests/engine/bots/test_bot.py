"""`Bot`: what it accepts, what it remembers, its character and its talk."""

from random import Random
from statistics import fmean

import pytest

from raider_tui.engine import (
    BadSetting,
    Bid,
    Bot,
    Call,
    Calza,
    IllegalMove,
    Shown,
    make_rules,
    new_game,
)
from raider_tui.engine.bots import BOT_NAMES, LEVELS
from raider_tui.engine.bots.arena import play
from raider_tui.engine.bots.characters import CHARACTERS, character_of
from raider_tui.engine.games import GAMES
from raider_tui.engine.text import clean
from tests.engine.pages import page

from .positions import cup, dudo, raider, started


def test_an_unknown_level_is_refused_with_the_closest():
    with pytest.raises(BadSetting, match='did you mean "hard"'):
        Bot("hrad")


@pytest.mark.parametrize(
    ("game", "seat", "dice", "why"),
    [
        (new_game(make_rules(), ["Ann", "Bo"]), "Ann", None, "Nobody has a move"),
        (raider([2, 2]), "Zed", (1, 2), "no seat"),
        (raider([2, 2]), "Ann", (1, 2, 3), "needs 2 faces"),
        (raider([2, 2]), "Ann", (1, 7), "needs 2 faces"),
    ],
)
def test_a_question_that_makes_no_sense_is_refused(game, seat, dice, why):
    with pytest.raises(IllegalMove, match=why):
        Bot().move(game, seat, dice)


@pytest.mark.parametrize("level", LEVELS)
def test_a_seat_with_no_move_lets_the_bid_pass(level):
    assert Bot(level).move(raider([2, 2], "1x2"), "Ann", (1, 2)) is None


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_remembers_the_cup_that_it_passed_on(level):
    bot, game = Bot(level, 1), cup(3)
    bot.move(game, "Ann", (1, 1, 1, 2, 3))
    assert bot.move(cup(3, "1x1", "take", "1x6"), "Ann", None) == Call()
    bot.move(game, "Ann", (1, 1, 1, 2, 6))
    assert bot.move(cup(3, "1x1", "take", "1x6"), "Ann", None) is None


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_it_says_calza_out_of_turn_only_when_the_bid_is_likely_exact(level):
    game = dudo([4, 1, 1], "1x2", "4x1", calza="anyone")
    assert Bot(level, 1).move(game, "Ann", (1, 1, 1, 1)) == Calza()
    assert Bot(level, 1).move(game, "Ann", (1, 1, 5, 6)) is None


def tendencies(level, key, name):
    """How often a bot of this name calls, how often its bids are lies, and how high they are."""
    rng, bot, calls, lies, heights = Random(1), Bot(level, 1), [], [], []
    for _ in range(200):
        dice = tuple(rng.choices(range(1, 7), k=5))
        standing = Bid(rng.randint(1, 3) + (key == "dudo"), rng.randint(2, 6))
        for seats in ([name, "Rival"], ["Rival", name]):
            game = started(key, seats)
            game = game.play("Rival", standing) if game.turn == "Rival" else game
            move = bot.move(game, name, dice if game.cup_size(name) else None)
            if game.bid:
                calls.append(move == Call())
            else:
                held = dice.count(move.face) + game.wild * dice.count(1)
                lies.append(held < (move.count if key == "cup" else 1))
                heights.append(move.count)
    return {"doubt": fmean(calls), "bluffs": fmean(lies), "daring": fmean(heights)}


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("level", ["easy", "normal"])
def test_each_character_really_has_its_leaning(level, key):
    plain = tendencies(level, key, "Nameless")
    for name in BOT_NAMES[: len(CHARACTERS)]:
        character, seen = character_of(name), tendencies(level, key, name)
        for trait in plain:
            if leaning := getattr(character, trait) - getattr(character_of("Nameless"), trait):
                assert seen[trait] > plain[trait] if leaning > 0 else seen[trait] < plain[trait], (
                    name,
                    trait,
                )


def test_the_manual_lists_each_character_with_its_names():
    for each in CHARACTERS:
        names = ", ".join(name for name in BOT_NAMES if character_of(name) is each)
        assert f"| {each.title} | {each.about} | {names} |" in page("bots")


def evening(key, **rules):
    """Every position of a few games between bots."""
    positions, rng = [], Random(1)

    def player(sight, rng):
        positions.append(sight.game)
        return Bot("normal", rng.random()).move(sight.game, sight.seat, sight.cup, sight.passed)

    for _ in range(4):
        start = new_game(make_rules(key, changes=rules), BOT_NAMES[:3])
        play(start, dict.fromkeys(BOT_NAMES, player), rng, 15, positions.append)
    return positions


@pytest.mark.parametrize("key", GAMES)
def test_talk_is_occasional_and_the_same_whatever_the_cups(key):
    positions, said = evening(key), []
    for rng in (Random(1), Random(2)):
        bot, lines = Bot("easy", 7), []
        for game in positions:
            if game.legal_moves(game.turn):
                bot.move(
                    game, game.turn, tuple(rng.choices(range(1, 7), k=game.cup_size(game.turn)))
                )
            lines += [bot.talk(game, seat) for seat in game.seats]
            assert not any(bot.talk(game, seat) for seat in game.seats), "one chance a position"
        said.append(lines)
    assert said[0] == said[1]
    assert 0.02 < sum(map(bool, said[0])) / len(positions) < 0.25


def test_talk_can_be_turned_off():
    bot = Bot("easy", 7)
    assert not any(bot.talk(g, seat) for g in evening("raider", bot_talk=False) for seat in g.seats)


def test_every_line_can_be_said_at_a_table():
    lines = [line for each in CHARACTERS for lines in each.lines.values() for line in lines]
    assert all(line == clean(line) for line in lines) and len(set(lines)) == len(lines)


def test_a_hand_that_is_observed_twice_counts_once():
    ended = raider([3, 3], "2x4", "call").apply(Shown({"Ann": (1, 2, 3), "Bo": (4, 5, 6)}))
    once, often = Bot("hard", 1), Bot("hard", 1)
    once.observe(ended)
    for _ in range(50):
        often.observe(ended)
    asked = raider([3, 3], "2x4"), "Bo", (4, 5, 6)
    assert [once.move(*asked) for _ in range(50)] == [often.move(*asked) for _ in range(50)]
