"""The ranking of an evening, and awards read from games whose course is known."""

from raider_tui.engine import Cast, Done, Shown, make_rules, new_game
from raider_tui.engine.awards import Feats, awards, feats_in, ranked, tallies_of, winners


def positions(game, *steps):
    yield game
    for step in steps:
        game = game.play(*step.split(" ", 1)) if isinstance(step, str) else game.apply(step)
        yield game


def hand(*moves, **cups):
    return Cast(), Done(), *moves, Shown(cups)


def test_n4_a_point_for_each_rival_beaten_and_none_for_a_tie():
    tallies = tallies_of({"Ann": 1, "Bo": 2, "Cy": 2, "Di": 4})
    assert [each.points for each in tallies.values()] == [3, 1, 1, 0]
    assert ranked(tallies) == {"Ann": 1, "Bo": 2, "Cy": 2, "Di": 4}
    assert winners(tallies) == ["Ann"] and not winners(tallies_of({"Ann": 1, "Bo": 1}))


def test_awards_are_read_from_the_hands():
    game = new_game(make_rules("raider", changes={"dice": 2}), ["Ann", "Bo"])
    feats = feats_in(
        positions(
            game,
            *hand("Ann 3x5", "Bo 4x5", "Ann call", Ann=(1, 2), Bo=(3, 5)),
            *hand("Bo 1x6", "Ann call", Ann=(1, 2), Bo=(6,)),
            *hand("Ann total 12", "Bo call", Ann=(1,), Bo=(1,)),
        )
    )
    assert awards(feats, [("Cy", 3, 4), ("Di", 4, 9)]) == [
        ("Best bluff", ("Ann",), "got away with 3 fives, with 1 there"),
        ("Sharpest caller", ("Bo",), "right in 1 of 1 call"),
        ("Most wrongly doubted", ("Bo",), "called on 1 true bid"),
        ("Best comeback", ("Bo",), "won from one die against 2"),
        ("Best guesser", ("Cy",), "right 3 of 4 times"),
    ]


def test_an_award_is_shared_by_equals_and_not_given_if_nobody_earned_it():
    feats = {"Ann": Feats(calls=2, right_calls=2), "Bo": Feats(2, 2), "Cy": Feats(calls=3)}
    assert awards(feats) == [("Sharpest caller", ("Ann", "Bo"), "right in 2 of 2 calls")]
    assert awards({"Cy": Feats(calls=3)}, [("Di", 0, 2)]) == []
