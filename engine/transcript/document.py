"""From the bytes that an editor saved to TOML tables, forgiving what people get wrong."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from ..decoding import decode
from ..errors import BadTranscript, suggest
from ..text import clean, keyword

MAX_SIZE = 16_000_000
_MAX_DOTS = 500  # in a line: tomllib's time and memory grow with the square of a key's parts

_BOOLEAN = re.compile(r"(?im)= *(?:true|false)(?= *(?:[#,}]|$))")
_ODD_SPACE = re.compile(r"[^\S\n]")
_NOISE = re.compile("(?m)[\ufeff\u200b\x1a]|^```[a-z]*$")  # and the fence of a chat message
_CURLY_QUOTE = re.compile("[“”„]")


def read_document(data: bytes | str) -> dict[str, Any]:
    if len(data) > MAX_SIZE:
        raise BadTranscript(f"This is over {MAX_SIZE // 10**6} MB, so is no transcript: check it.")
    text = data if isinstance(data, str) else decode(data)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text or any(line.count(".") > _MAX_DOTS for line in text.split("\n")):
        raise BadTranscript("This is not a transcript: give a TOML text file, as export writes.")
    # Each repair is tried only when the text fails without it, so none changes a good file.
    plain = _BOOLEAN.sub(lambda m: m[0].lower(), _ODD_SPACE.sub(" ", _NOISE.sub("", text)))
    for attempt in (text, plain):
        with suppress(BadTranscript):
            return _parse(attempt)
    return _parse(_CURLY_QUOTE.sub('"', plain))


def _parse(text: str) -> dict[str, Any]:
    import tomllib  # kept off the app's start-up

    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadTranscript(
            f"This is not TOML, {clean(str(error))}: check the quotes and brackets there."
        ) from None
    except (ValueError, RecursionError):
        raise BadTranscript("A value is too long or too deeply nested: simplify it.") from None


def tidy_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    """A table with its keys in lower case."""
    tidy = {}
    for typed, value in table.items():
        key = keyword(typed)[:40].replace("-", "_")
        if key in tidy:
            raise BadTranscript(f'"{key}" is given twice: keep one.')
        tidy[key] = value
    return tidy


def refuse_unknown(table: Mapping[str, Any], known: Collection[str], where: str) -> None:
    for key in table:
        if key not in known:
            raise BadTranscript(f'{where} has no key "{key}": {suggest(key, known)}')
