"""Keys as terminals really send them, read by Textual's own parser."""

import pytest
from textual._xterm_parser import XTermParser

from raider_tui.tui.settings import load_settings
from tests.tui.app.tavern import seated_at, visit
from tests.tui.table.rig import Rig

STILL = {"reduced_motion": True}
CTRL_ALONE, CAPS_LOCK = "\x1b[57442;5u", "\x1b[57358;65u"


async def send(guest, sequence):
    await guest.until(lambda: guest.app.takes_keys)
    for event in XTermParser().feed(sequence):
        guest.app.post_message(event)
    await guest.pilot.pause()


@pytest.mark.parametrize("sequence", ["M", "ь", "Ь", "μ", "צ", "ة", "ｍ", "\x1b[109;65;77u"])
async def test_a_letter_works_in_any_case_and_layout(sequence):
    async with seated_at(Rig().moves("cast"), **STILL) as ann:
        await send(ann, sequence)
        await ann.sees("Standings")


@pytest.mark.parametrize(
    ("keys", "sequence"), [({}, "R"), ({}, "к"), ({"call": "Z"}, "z"), ({"call": "ж"}, "Ж")]
)
async def test_the_call_key_calls(keys, sequence, monkeypatch):
    monkeypatch.setattr("raider_tui.tui.table.input_state.REACTION", 0)
    rig = Rig(me="Bo").moves("cast", "1x2")
    async with seated_at(rig, keys=keys, **STILL) as bo:
        await send(bo, sequence)
        await bo.until(lambda: rig.game.caller == "Bo")


async def test_two_cases_of_one_letter_can_still_have_a_job_each():
    async with seated_at(Rig().moves("cast"), keys={"rules": "M"}, **STILL) as ann:
        await send(ann, "M")
        await ann.reaches("RulesHelp")


@pytest.mark.parametrize("plus", ["\x1b[57413;129;43u", "\x1b[57413u"])
async def test_the_keypad_changes_the_bet(plus):
    async with seated_at(Rig().moves("cast"), **STILL) as ann:
        before = ann.text
        await send(ann, plus)
        await ann.until(lambda: ann.text != before)
        raised = ann.text
        await send(ann, "\x1b[57412;129;45u")
        await ann.until(lambda: ann.text != raised)
        await send(ann, "+")
        await ann.until(lambda: ann.text == raised)


async def test_typed_and_pasted_text_is_kept_as_it_is():
    async with visit(name=None) as guest:
        await guest.press("h")
        await guest.reaches("Prompt")
        await send(guest, "Ян R\x1b[200~a\r\nb\x1b[201~")
        await guest.sees("Ян Ra b")


@pytest.mark.parametrize(
    "text",
    [
        "\U0001f469\u200d\U0001f3a8",
        "\u0645\u06cc\u200c\u062e",
        "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "\u306f\u3000\u3044",
        "oui\u00a0!",
        "\U0001fae9",
    ],
    ids=["joined emoji", "Persian", "flag", "wide space", "no-break space", "Unicode 16"],
)
async def test_talk_that_arrives_key_by_key_is_kept_whole(text):
    async with seated_at(Rig().moves("cast"), **STILL) as ann:
        await send(ann, "t")
        await ann.until(lambda: ann.app.focused)
        await send(ann, f"{text}.")
        await ann.until(lambda: ann.app.focused.value.endswith("."))
        assert ann.app.focused.value == f"{text}."


async def test_a_forms_name_takes_a_paste_and_a_joiner():
    async with visit() as ann:
        await ann.press("h")
        await ann.reaches("TableForm")
        await ann.press("down", "down", "down", "down")
        await send(ann, "\x1b[200~The\nInn \x1b[201~\U0001f469\u200d\U0001f3a8")
        await ann.until(lambda: ann.app.screen.plan.name == "The Inn \U0001f469\u200d\U0001f3a8")


async def test_a_modifier_alone_is_not_a_new_key():
    async with visit() as ann:
        await ann.press("o")
        await ann.reaches("SettingsScreen")
        await ann.press("end", "up", "enter")
        await ann.reaches("KeyPrompt")
        await send(ann, CTRL_ALONE + CAPS_LOCK)
        assert "Press the new key." in ann.words
        await send(ann, "\x1b[98;5u")
        await ann.reaches("SettingsScreen")
        assert list(load_settings().keys.values()) == ["ctrl+b"]
