"""Text as terminal cells, so that a wide or accented name keeps every column in its place."""

from collections.abc import Sequence
from functools import lru_cache

from rich.cells import cell_len, split_graphemes

_JOINER = "\u200d"
_SELECTORS = dict.fromkeys(range(0xFE00, 0xFE10))


@lru_cache(2048)
def cells(text: str) -> tuple[str, ...]:
    """One string for each cell. The second half of a wide character is empty."""
    if text.isascii():
        return tuple(text)
    found: list[str] = []
    for start, end, _ in split_graphemes(text)[0]:
        letter = text[start:end]
        if _JOINER not in letter:  # terminals disagree on the width of a variation selector
            letter = letter.translate(_SELECTORS)
        if size := cell_len(letter):
            found += [letter, *[""] * (size - 1)]
    return tuple(found)


def shorten(text: str, width: int) -> str:
    found = cells(text)
    if len(found) <= width:
        return text
    if width < 1:
        return ""
    return "".join(found[: width - (1 if found[width - 1] else 2)]) + "…"


def overwrite(row: list[str], x: int, new: Sequence[str]) -> tuple[int, int]:
    """Put cells into a row, clipped to it. Returns where they start and end."""
    start, end = max(x, 0), min(x + len(new), len(row))
    if start >= end:
        return 0, 0
    # Half of a wide character would shift the rest of the row.
    if not row[start]:
        row[start - 1] = " "
    if end < len(row) and not row[end]:
        row[end] = " "
    row[start:end] = new[start - x : end - x]
    row[start] = row[start] or " "
    if end - x < len(new) and not new[end - x]:
        row[end - 1] = " "
    return start, end
