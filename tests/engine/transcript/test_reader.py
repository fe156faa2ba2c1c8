"""Transcripts as people type them."""

import pytest

from raider_tui.engine import check
from raider_tui.engine.transcript import document
from tests.engine.transcript.test_cases import TRIO, transcript

CLEAN = '''game = "cup"
seats = ["Zoë", "Bo Peep", "Cy"]
moves = """
cast 53326
Zoë: 1x2
Bo Peep: take
Bo Peep: reroll 1 4 -> 36
Bo Peep: 3x3
Zoë: call
"""

[rules]
preset = "high-stakes"
wild_ones = false
'''
RESULT = {"Zoë": 45, "Bo Peep": 56, "Cy": 49}


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        "\ufeff" + CLEAN,
        *(CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252")),
        *(CLEAN.encode(name) for name in ("utf-16-le", "utf-16-be")),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n\n  "),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace(":", " :  ").replace("->", "→").replace("x", " x "),
        CLEAN.replace('"cup"', '" Cup "').replace('"Cy"', '" Cy "').replace("false", "False"),
        CLEAN.replace("53326", "5 3 3 2 6"),
        CLEAN.replace("53326", "５３３２６").replace(":", "："),
        CLEAN.replace('"cup"', "“cup”"),
        CLEAN.replace("Zoë:", "zoe\u0308:"),
        CLEAN.replace("1x2", "One two.  # low: as is polite").replace("call", "Liar!"),
        CLEAN.replace("1 4 -> 36", "4 1 -> 63"),
        CLEAN.replace("Zoë: call", "Cy: say surely not\nZoë: call"),
        CLEAN.replace('"cup"', '"ＣＵＰ"').replace("cast", "ｃａｓｔ").replace("false", '"No."'),
        CLEAN.replace('"cup"', '"Cup."').replace("stakes", "stakes.").replace("6\n", "6.\n"),
        'version = "1"\npurses = ["50", " 50", 50]\nstart = { pot = "0" }\n' + CLEAN,
        CLEAN + "[expect]\nanything = 1",
        f"```toml\n{CLEAN}```\n",
    ],
    ids=lambda data: "",
)
def test_the_way_that_it_is_typed_or_saved_changes_nothing(data):
    verdict = check(data)
    assert verdict.error is None
    assert verdict.game.purses == RESULT
    assert verdict.game.outcome.shown == {"Bo Peep": (3, 3, 3, 6, 6)}


def test_capitals_throughout():
    assert check(CLEAN.upper()).game.purses == {k.upper(): v for k, v in RESULT.items()}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("seats", "seets", 'no key "seets": did you mean "seats"?'),
        ("[rules]", "[rule]", 'no key "rule": did you mean "rules"?'),
        ("wild_ones", "wildones", 'no key "wildones": did you mean "wild_ones"?'),
        ("preset", "prest", 'did you mean "preset"?'),
        ("[rules]", "[start]\npott = 1\n[rules]", 'did you mean "pot"?'),
        ('"cup"', '"cups"', 'did you mean "cup"?'),
        ("high-stakes", "highstakes", 'did you mean "high-stakes"?'),
        ('"high-stakes"', "3", "A preset is a name"),
        ("false", '"maybe"', "use false or true"),
        ("wild_ones = false", "ante = 0x" + "f" * 5000, "ante cannot be that"),
        ("wild_ones = false", "ante = " + "9" * 5000, "too long"),
        ("wild_ones = false", "ante = " + "[" * 5000, "too deeply nested"),
        ("wild_ones = false", "a." * 5000 + "a = 1", "not a transcript"),
        ('game = "cup"', "", 'needs "game"'),
        ('game = "cup"', 'game = "cup"\nGAME = "cup"', "given twice"),
        ('game = "cup"', "game = cup", "line 1"),
        ("moves", "version = 2\nnovelty = 1\nmoves", "upgrade raider-tui"),
        ("moves", 'version = "2"\nmoves', "upgrade raider-tui"),
        ("moves", 'purses = ["1.000", 1, 1]\nmoves', "like purses = [50, 50]"),
        ("wild_ones = false", 'purse = "1.000"', 'purse cannot be "1.000": use a whole number'),
        ("wild_ones = false", "purse = 1.000", "use a whole number"),
        ("moves", "ante = 2\nmoves", "put it under [rules]"),
        ("moves", "[expect]\nmoves", '"moves" is under [expect]'),
        ("moves", "dice = [5, 5, 5]\nmoves", "has one cup"),
        ("moves", "purses = [1, 2]\nmoves", "purses needs 3 amounts"),
        ("moves", "purses = [1, 2, -3]\nmoves", "purses needs 3 amounts"),
        ("moves", "purses = 50\nmoves", "like purses = [50, 50]"),
        ("[rules]", '[start]\nout = ["Cy"]\n[rules]', 'has no "out"'),
        ("[rules]", "[start]\nleft = { Cy = 1 }\n[rules]", "in both"),
        ('"Cy"', '"ZOË"', "same name"),
        ('"Cy"', '" "', "visible characters"),
        (', "Bo Peep", "Cy"', "", "seats 2 to 8, not 1"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_header_is_explained(old, new, said):
    verdict = check(CLEAN.replace(old, new, 1))
    assert (verdict.ok, verdict.game, verdict.move) == (False, None, None)
    assert said in verdict.error


@pytest.mark.parametrize(
    ("start", "said"),
    [
        ("dice = [0, 2, 2]", "from 1 to 6"),
        ('dice = [1, 2, 2]\nstart = { out = ["Ann"] }', "give it 0"),
        ('start = { out = ["Ann", "Bo"] }', "two seats with dice"),
        ('start = { out = ["Ann"], turn = "Ann" }', "choose from Bo, Cy"),
        ("start = { pot = 5, claims = { Ann = 6 } }", "No claim may exceed"),
        ("start = { pot = 5, claims = { Ann = 1, Bo = 2, Cy = 3 } }", "one must reach it"),
    ],
)
def test_an_impossible_raider_position_is_refused(start, said):
    assert said in check(f"{start}\n{transcript('raider', TRIO, '')}").error


@pytest.mark.parametrize(
    "data", [b"", b"\x89PNG\r\n\x1a\n\0\0", b"\xff\xfea", b"\x81\x8d", "\ud800"]
)
def test_what_is_no_transcript_is_refused(data):
    assert not check(data).ok


def test_an_oversized_file_is_refused(monkeypatch):
    monkeypatch.setattr(document, "MAX_SIZE", 100)
    assert "is over" in check(CLEAN).error


@pytest.mark.parametrize(
    ("game", "moves", "move", "said"),
    [
        ("raider", "; # a comment; cast 12 34 56; ; Ann: 1x2 # and one; Bo: 1x1", 3, "not beat"),
        ("raider", "cast", 1, "give 2 for Ann, 2 for Bo and 2 for Cy"),
        ("raider", "cast 12 34", 1, "do not fit"),
        ("raider", "cast 1 234 56", 1, "do not fit"),
        ("raider", "cast 12 34 57", 1, '"7" is not a face'),
        ("raider", "Ann: 1x2", 1, "has not been cast"),
        ("raider", "cast 12 34 56; cast 12 34 56", 2, "waiting for Ann"),
        ("raider", "cast 12 34 56; Anne: 1x2", 2, 'did you mean "Ann"?'),
        ("raider", "cast 12 34 56; Ann 1x2", 2, "a colon"),
        ("raider", "cast 12 34 56; Ann: dance", 2, "is not a move"),
        ("raider", "cast 12 34 56; Ann: 1x2 -> 3", 2, "remove the faces"),
        ("raider", "cast 12 34 56; Ann: 1x2 pending", 2, "nothing to finish"),
        ("raider", "cast 12 34 56; done", 2, "Nothing is pending"),
        ("raider", "cast pending; Ann: 1x2", 2, 'with "done"'),
        ("raider", "cast 12 34 56; Bo: absent", 2, 'before "cast"'),
        ("raider", "cast 12 34 56; Ann: 1x2; Bo: call; Cy: hide", 4, 'after "call pending"'),
        ("raider", "cast 12 3? 56; Ann: 2x2; Bo: call", 3, "turns on the ? faces of Bo"),
        ("raider", "Di: join", 1, "queue for the next"),
        ("raider", "last hand; cast 12 34 56", 2, "The game is over"),
        ("cup", "cast 12; Ann: 1x2; Bo: take; Bo: reroll 1", 4, "needs its new faces"),
        ("cup", "cast 12; Ann: 1x2; Bo: take; Bo: reroll 1 -> 23", 4, "give 1 for Bo"),
        ("cup", "cast 12; Ann: 1x2; Bo: take; Bo: reroll 3 -> 2", 4, "places 1 to 2"),
        ("cup", "Di: join later", 1, "join with 50"),
        ("cup", r'"D\i": join', 1, "lone \\"),
    ],
)
def test_a_bad_move_is_numbered_and_explained(game, moves, move, said):
    verdict = check(transcript(game, TRIO, moves, {"dice": 2}))
    assert verdict.move == move
    assert said in verdict.error


def test_unknown_faces_do_not_matter_when_the_known_ones_settle_the_call():
    game = check(transcript("raider", TRIO, "cast 2? ?2 ??; Ann: 2x2; Bo: call", {"dice": 2})).game
    assert game.dice == {"Ann": 2, "Bo": 1, "Cy": 2}
    assert game.outcome.shown == {"Ann": (2, 0), "Bo": (0, 2), "Cy": (0, 0)}


def test_a_seat_that_comes_back_has_the_purse_that_it_left_with():
    game = check(transcript("cup", TRIO, "Cy: leave; cy: join; Di: join", purses=[9, 9, 7])).game
    assert game.purses == {"Ann": 9, "Bo": 9, "Cy": 7, "Di": 50}


def test_a_seat_with_a_colon_or_hash_needs_no_quotes():
    moves = "cast 1 2 3; #1: 1x1; A: B: 1x2; no#3: 1x3"
    assert check(transcript("raider", ["#1", "A: B", "no#3"], moves, {"dice": 1})).game.pot == 6
