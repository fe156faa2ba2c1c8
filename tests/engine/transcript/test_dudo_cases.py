"""Dudo's transcripts. Each file in cases/ states its own verdict under [expect]."""

import tomllib
from pathlib import Path

import pytest

from raider_tui.engine import check

from .test_cases import TRIO, transcript

CASES = sorted((Path(__file__).parent / "cases").glob("*.toml"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_case_gets_the_verdict_that_it_expects(path):
    expected, line = tomllib.loads(path.read_text())["expect"], check(path.read_bytes()).as_json()
    assert {key: line[key] for key in expected} == expected


@pytest.mark.parametrize("name", ["dudo", "classic", "Perudo"])
def test_the_verdict_has_no_money(name):
    text = transcript(
        name, ["Ann", "Bo"], "cast 1 3; Ann: a six; Bo: an ace; Ann: Dudo!", dice=[1, 1]
    )
    assert check(text).as_json() == {
        "ok": True,
        "dice": {"Ann": 0, "Bo": 1},
        "turn": None,
        "winner": "Bo",
    }


@pytest.mark.parametrize(("cups", "ok"), [("44 14 ??", True), ("44 23 ??", False)])
def test_a_calza_is_judged_only_if_the_known_faces_decide_it(cups, ok):
    text = transcript("dudo", TRIO, f"cast {cups}; Ann: 2x4; Bo: exact", dice=[2, 2, 2])
    assert check(text).ok == ok


@pytest.mark.parametrize(
    ("header", "tail", "why"),
    [
        ({"purses": [1, 1, 1]}, "", "not played for money"),
        ({}, "ante = 1", 'no key "ante"'),
        ({}, "[start]\npot = 3", 'no "pot"'),
        ({"dice": [2, 1, 2]}, '[start]\npalifico = ["Bo"]\nturn = "Cy"', "Bo opens the palifico"),
    ],
)
def test_a_header_that_dudo_cannot_have_is_refused(header, tail, why):
    assert why in check(f"{transcript('dudo', TRIO, '', **header)}\n{tail}").error
