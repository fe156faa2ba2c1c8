import random

import pytest

from raider_tui.engine import BadSetting
from raider_tui.engine.names import look_alike, new_name
from raider_tui.engine.text import clean, clean_name, listed, same_name

WALES = "🏴" + "".join(chr(0xE0000 + ord(c)) for c in "gbwls\x7f")


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("[/]Bob 骰子 🎲", "[/]Bob 骰子 🎲"),
        ("Zoe\u0308", "Zoë"),
        (" a \t b\r\nc\u2028d ", "a b c d"),
        ("\x1b[31mred\x07\x9b", "[31mred"),
        ("a\u202eb\u2066c\u200bd\ud800", "abcd"),
        *(
            (text, text)
            for text in ("👩\u200d🎨", "می\u200cخواهم", "क्\u200dष", "❤\ufe0f\u200d🔥", WALES)
        ),
        ("\u200da \u200c b", "a b"),
        ("x" * 10_000, "x" * 200),
    ],
    ids=lambda text: ascii(text[:10]),
)
def test_text_stays_text_on_one_line(typed, kept):
    assert clean(typed) == kept


def test_cleaning_twice_changes_nothing():
    rng = random.Random(0)
    for _ in range(2000):
        once = clean(
            "".join(rng.choices("e \u0301\u0323\u200b\u200d\u2000\x1b\n\u1100\u1161", k=12)), 5
        )
        assert clean(once, 5) == once


@pytest.mark.parametrize("name", ["", " ", "\u200b", "x" * 17])
def test_a_name_needs_one_to_sixteen_characters(name):
    with pytest.raises(BadSetting, match="1 to 16"):
        clean_name(name)


def test_names_match_in_any_case():
    assert same_name("Straße", "STRASSE") and not same_name("Zoe", "Zoë")


def test_lists_read_as_english():
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]


@pytest.mark.parametrize(
    "name",
    ["\u2800", "\u3164", "\ufe0f", "\u115f\u1160", "\U0001d159", "\u0301", "\uffa0 \u2800"],
    ids=ascii,
)
def test_a_new_name_that_looks_blank_is_refused_but_a_stored_one_stands(name):
    with pytest.raises(BadSetting, match="look blank"):
        new_name(name)
    assert clean_name(name) == name


@pytest.mark.parametrize(
    "name", ["You", "you", "Ｙｏｕ", "Y\u043eu", "You\ufe0f", "NOBODY"], ids=ascii
)
def test_a_new_name_cannot_be_a_word_that_the_table_uses_for_people(name):
    with pytest.raises(BadSetting, match="its own sentences"):
        new_name(name)


@pytest.mark.parametrize(
    "name", ["Yousef", "骰子", "👩\u200d🎨", "❤\ufe0f", "علی\u200cرضا", "7", "?"], ids=ascii
)
def test_real_names_are_taken_as_typed(name):
    assert new_name(f" {name} ") == name


@pytest.mark.parametrize(
    "twin",
    [
        *("ANN IO", "Ann\ufe0f Io", "A\u200dnn Io", "Ann Io\u2800", "Ann\u2800Io", "An\u034fn Io"),
        *("Ａｎｎ Io", "𝐀𝐧𝐧 Io", "\u0410nn Io", "\u0391nn \u0406\u043e", "\u0430nn Io"),
    ],
    ids=ascii,
)
def test_names_that_look_the_same_are_alike(twin):
    assert look_alike("Ann Io", twin) and look_alike(twin, "Ann Io")


@pytest.mark.parametrize(
    "pair", ["Zoe Zoë", "Ian lan", "Анна Anna", "Вера Вика", "骰子 骰", "👩 👩\u200d🎨", "Åsa Äsa"]
)
def test_names_that_can_be_told_apart_are_not(pair):
    assert not look_alike(*pair.split())


def test_an_invisible_that_only_a_newer_python_knows_is_dropped_by_all():
    assert clean("a\U00013439b") == "ab"
