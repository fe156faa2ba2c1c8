import msgspec
import pytest

from raider_tui.engine import BadSetting, RaiderRules, make_rules, new_game
from raider_tui.engine.games import GAMES, AnyRules

TABLE = {
    "clock": 60,
    "grace": 45,
    "pause": 4,
    "open_cups": False,
    "coach": True,
    "bot_talk": True,
    "opener": "",
}
BOTH = {"ante": 1, "rake": 0, "wild_ones": False, **TABLE}


def test_the_defaults():
    assert msgspec.structs.asdict(make_rules("raider")) == {
        **{"dice": 6, "purse": 2000, "min_bet": 1, "max_bet": 10, "duel": "at-least"},
        **{"echo": False, "folded_cups": "count", "cocked": 2, **BOTH},
    }
    assert msgspec.structs.asdict(make_rules("cup")) == {
        **{
            "dice": 5,
            "purse": 50,
            "coin": "copper",
            "feed": False,
            "window": 3,
            "rounds": 0,
            **BOTH,
        }
    }


def test_the_presets():
    assert {
        (key, preset): make_rules(key, preset).changes()
        for key, game in GAMES.items()
        for preset in game.rules_type.presets
    } == {
        ("raider", "standard"): {},
        ("raider", "quick"): {"dice": 3},
        ("raider", "grist"): {"ante": 0, "max_bet": 50, "echo": True, "duel": "exact"},
        ("raider", "wild"): {"wild_ones": True},
        ("raider", "blacktop"): {"rake": 5, "ante": 2},
        ("cup", "standard"): {},
        ("cup", "high-stakes"): {"feed": True, "coin": "silver"},
        ("dudo", "standard"): {},
        ("dudo", "quick"): {"dice": 3},
        ("dudo", "simple"): {"calza": "off", "palifico": False},
    }


def test_typed_changes_override_a_preset():
    typed = {" Wild-Ones ": "Yes", "DICE": " 2", "duel": "'Exact'", "clock": "1.5", "opener": "Al'"}
    assert make_rules(" RAIDER", "Quick ", typed) == RaiderRules(
        wild_ones=True, dice=2, duel="exact", clock=1.5, opener="Al'"
    )


@pytest.mark.parametrize(
    ("game", "preset", "changes", "said"),
    [
        ("radier", "standard", {}, 'did you mean "raider"?'),
        ("chess", "standard", {}, "choose from raider, cup, dudo."),
        ("raider", "gris", {}, 'did you mean "grist"?'),
        ("raider", "standard", {"antee": 1}, 'did you mean "ante"?'),
        ("cup", "standard", {"echo": True}, 'no house rule "echo"'),
        ("raider", "standard", {"dice": "7"}, "use a whole number from 1 to 6."),
        ("raider", "standard", {"dice": 2.5}, "use a whole number from 1 to 6."),
        ("raider", "standard", {"dice": True}, "use a whole number from 1 to 6."),
        ("raider", "standard", {"clock": "nan"}, "use a number from 0 to 3600."),
        ("raider", "standard", {"echo": "perhaps"}, "use false or true."),
        ("cup", "standard", {"coin": "tin"}, "use copper, silver or gold."),
        ("cup", "standard", {"opener": "x" * 17}, "up to 16 characters."),
        ("raider", "standard", {"min_bet": 11}, "is above max_bet"),
        ("cup", "standard", {"ante": 51}, "nobody could play"),
    ],
)
def test_a_wrong_setting_is_named_with_the_way_out(game, preset, changes, said):
    with pytest.raises(BadSetting) as refusal:
        make_rules(game, preset, changes)
    assert said in str(refusal.value)


@pytest.mark.parametrize("dice", [9, "3"])
def test_rules_built_directly_are_checked_when_a_game_starts(dice):
    with pytest.raises(BadSetting, match="dice"):
        new_game(RaiderRules(dice=dice), ["Ann", "Bo"])


@pytest.mark.parametrize("field", [{"min_bet": 99}, {"opener": "\x1b"}, {"dice": 0}, {"new": 1}])
def test_bad_rules_in_a_message_fail_as_any_bad_field_does(field):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"type": "raider", **field}, AnyRules)


def test_each_coin_has_its_own_purse():
    assert [make_rules().money, make_rules("cup", "high-stakes").money] == ["shells", "silver"]
