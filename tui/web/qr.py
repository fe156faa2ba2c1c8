"""A link as a QR code made of text, and beside it the code that joins the Wi-Fi."""

from functools import lru_cache
from itertools import zip_longest

MARGIN = 2  # modules of blank paper on each side, without which a camera cannot find the code
TURN = 8  # seconds for each of two codes that do not fit together
_CAPTIONS = ("1. Join the Wi-Fi", "2. Open the page")
_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def qr_lines(url: str, ascii: bool = False) -> list[str]:
    """Lines of equal width, margin included, to be painted black on white.

    In ASCII a dark module is `##`. Those strokes are too thin for a camera, so give them a black
    background as well.
    """
    rows = _modules(url)
    if ascii:
        return ["".join("##" if dark else "  " for dark in row) for row in rows]
    rows = (*rows, (0,) * len(rows))  # a code's height is odd, and a line holds two rows
    return [
        "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]


def fitting_codes(
    url: str, wifi: str, room: tuple[int, int], ascii: bool, turn: int = 0, large: bool = False
) -> list[str]:
    """The lines of as much as fits whole in `room`: both codes, each in turn, the link's, or none.

    `wifi` is what that code holds, if there is one. `large` tries two cells for a module first.
    """

    def drawn(text: str, doubled: bool) -> list[str]:
        lines = qr_lines(text, doubled)
        return lines if ascii else [line.replace("#", "█") for line in lines]

    sizes = [True] if ascii else [True, False] if large else [False]
    together, in_turn = [], []
    for doubled in sizes if wifi else ():
        first, second = codes = [drawn(text, doubled) for text in (wifi, url)]
        width, height = max(len(first[0]), len(second[0])), max(map(len, codes)) + 1
        first, second = (
            [line.center(width) for line in (caption, *code)]
            for caption, code in zip(_CAPTIONS, codes, strict=True)
        )
        beside = zip_longest(first, second, fillvalue=" " * width)
        together += [first + second, [left + right for left, right in beside]]
        in_turn.append([*(second if turn % 2 else first), *[" " * width] * height][:height])
    for lines in (*together, *in_turn, *(drawn(url, doubled) for doubled in sizes)):
        if len(lines[0]) <= room[0] and len(lines) <= room[1]:
            return lines
    return []


@lru_cache(maxsize=4)
def _modules(url: str) -> tuple[tuple[int, ...], ...]:
    import segno  # slow to import, and most screens show no code

    # A screen is never smudged, so the least error correction gives the largest modules.
    code = segno.make_qr(url, error="L", encoding="utf-8")
    return tuple(tuple(row) for row in code.matrix_iter(border=MARGIN))


def qr_rows(url: str) -> list[str]:
    """For the page to draw: "1" for each dark module."""
    return ["".join(str(int(bool(dark))) for dark in row) for row in _modules(url)]
