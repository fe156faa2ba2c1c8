"""The pages about the engine say what it does."""

import doctest
import json
import re

import pytest

from raider_tui import engine
from raider_tui.engine.games import GAMES
from tests.engine.pages import blocks, page, transcripts


def section(title):
    return page("rules").split(f"\n### {title}\n")[1].split("\n#")[0]


def test_the_api_examples_run():
    text = "\n".join(blocks("python-api", "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, "python-api", None, 0)
    failed, tried = doctest.DocTestRunner(verbose=False).run(examples)
    assert not failed
    assert tried == page("python-api").count(">>>") > 0


def test_every_exported_name_is_documented():
    assert [
        name for name in engine.__all__ if not re.search(rf"`{name}\b", page("python-api"))
    ] == []


@pytest.mark.parametrize(("text", "verdict"), transcripts("transcripts"), ids=lambda _: "")
def test_the_example_transcripts_get_the_verdicts_shown(text, verdict):
    assert engine.check(text).as_json() == verdict


def test_every_rule_has_its_number():
    counts = {"R": 15, "C": 13, "D": 7, "T": 9, "P": 8, "N": 7}
    numbers = [f"{kind}{n}" for kind, count in counts.items() for n in range(1, count + 1)]
    assert re.findall(r"(?m)^### ([A-Z]\d+) ", page("rules")) == numbers


@pytest.mark.parametrize("game", GAMES.values())
def test_every_setting_is_listed_with_its_default(game):
    text = section("Every game") + section(f"{game.title} only")
    text += section("Raider Dice and Pass the Cup") if game.rules_type().money else ""
    rows = re.findall(r"(?m)^\| `(\w+)` \| `(.*?)`", text)
    defaults = {key: setting.default for key, setting in game.rules_type.settings().items()}
    assert {key: json.loads(default) for key, default in rows} == defaults


@pytest.mark.parametrize("game", GAMES.values())
def test_every_preset_is_listed_with_its_changes(game):
    rows = re.findall(rf"(?m)^\| `{game.key}` \| `(.*?)` \|(.*)", section("Presets"))
    assert game.rules_type.presets == {
        name: {key: json.loads(value) for key, value in re.findall(r"`(\w+) = (.*?)`", changes)}
        for name, changes in rows
    }
