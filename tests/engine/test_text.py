import random

import pytest

from raider_tui.engine import BadSetting
from raider_tui.engine.text import clean, clean_name, listed, same_name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("[/]Bob 骰子 🎲", "[/]Bob 骰子 🎲"),
        ("Zoe\u0308", "Zoë"),
        (" a \t b\r\nc\u2028d ", "a b c d"),
        ("\x1b[31mred\x07\x9b", "[31mred"),
        ("a\u202eb\u2066c\u200bd\ud800", "abcd"),
        ("x" * 10_000, "x" * 200),
    ],
    ids=lambda text: ascii(text[:10]),
)
def test_text_stays_text_on_one_line(typed, kept):
    assert clean(typed) == kept


def test_cleaning_twice_changes_nothing():
    rng = random.Random(0)
    for _ in range(2000):
        once = clean("".join(rng.choices("e \u0301\u0323\u200b\u2000\x1b\n\u1100\u1161", k=12)), 5)
        assert clean(once, 5) == once


@pytest.mark.parametrize("name", ["", " ", "\u200b", "x" * 17])
def test_a_name_needs_one_to_sixteen_characters(name):
    with pytest.raises(BadSetting, match="1 to 16"):
        clean_name(name)


def test_names_match_in_any_case():
    assert same_name("Straße", "STRASSE") and not same_name("Zoe", "Zoë")


def test_lists_read_as_english():
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
