"""The table itself: a wooden rim, and felt that is brightest under the lamp."""

from functools import lru_cache

from textual.geometry import Region

from ..widgets.canvas import Canvas
from .art import ink_of


@lru_cache(2)
def bare_table(width: int, height: int, felt: Region | None, flat: bool, ascii: bool) -> Canvas:
    """Shared between frames, so draw on a copy. `flat` is for a terminal that cannot shade."""
    canvas = Canvas(width, height, ascii)
    if felt is None:
        return canvas
    if flat:
        canvas.frame(felt, "line")
        return canvas
    # A cell is two square pixels, one above the other.
    pixels = [_pixel_row(felt.width, felt.height * 2, y) for y in range(felt.height * 2)]
    for y in range(felt.height):
        for x, (upper, lower) in enumerate(zip(pixels[2 * y], pixels[2 * y + 1], strict=True)):
            if upper == lower or not {upper, lower} & {"rim"}:
                canvas.write(felt.x + x, felt.y + y, " ", "foreground", upper)
            elif upper == "rim":
                canvas.write(felt.x + x, felt.y + y, "▀", ink_of("rim"), lower)
            else:
                canvas.write(felt.x + x, felt.y + y, "▄", ink_of("rim"), upper)
    return canvas


def _pixel_row(width: int, height: int, y: int) -> list[str]:
    rim = 1.5 if height < 40 else 2.2
    radius = min(height, width) * 0.42
    down = abs(y + 0.5 - height / 2)
    row = []
    for x in range((width + 1) // 2):
        out = width / 2 - x - 0.5
        corner = complex(max(out - width / 2 + radius, 0), max(down - height / 2 + radius, 0))
        depth = radius - abs(corner)
        lamp = abs(complex(out / width, down / height))
        shade = "blaze" if lamp < 0.24 else "glow" if lamp < 0.37 else "felt"
        row.append("background" if depth < 0 else "rim" if depth < rim else shade)
    return row + row[: width // 2][::-1]
