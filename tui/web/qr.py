"""A link as a QR code made of text."""

from functools import lru_cache

import segno

MARGIN = 2  # modules of blank paper on each side, without which a camera cannot find the code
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


@lru_cache(maxsize=4)
def _modules(url: str) -> tuple[tuple[int, ...], ...]:
    # A screen is never smudged, so the least error correction gives the largest modules.
    code = segno.make_qr(url, error="L")
    return tuple(tuple(row) for row in code.matrix_iter(border=MARGIN))
