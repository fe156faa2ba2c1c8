"""The dialogs that ask for an address or a code."""

from collections.abc import Callable

from raider_tui.engine.errors import BadSetting
from raider_tui.engine.text import clean

from ...widgets.prompt import Prompt


def address_prompt(verb: str, value: str = "") -> Prompt:
    return Prompt(
        f"{verb} by address",
        "The host's lobby shows the address. A table's name works too.",
        _needed("Type the address, or press Escape to go back."),
        value=value,
        example="192.168.1.20:4747",
        verb=verb,
    )


def code_prompt(wrong: str | None) -> Prompt:
    return Prompt(
        "A private table",
        wrong or "This table needs its code. Anyone at it can read it to you.",
        _needed("Type the code, or press Escape to go back."),
        example="the code",
        verb="Knock",
    )


def _needed(fault: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if not clean(text):
            raise BadSetting(fault)
        return clean(text)

    return read
