"""A grid of cells to draw on. It takes text as text, so no name can be read as markup.

An ink and a ground each name a class in table.tcss: an ink its colour, a ground its background.
"""

from functools import lru_cache

from textual.content import Content
from textual.geometry import Region

from ..widgets.cells import cells, overwrite, shorten

Span = tuple[str, str]  # text, and its ink
Row = tuple[list[str], list[str], list[str]]  # characters, inks, grounds


def ink_of(ground: str) -> str:
    """The ink that has a ground's colour, for half blocks at its edge."""
    return f"~{ground}"


def width_of(*spans: Span) -> int:
    return sum(len(cells(text)) for text, _ in spans)


@lru_cache(1024)
def wrap(text: str, width: int) -> tuple[str, ...]:
    return tuple(line.plain.rstrip() for line in Content(text).wrap(max(width, 2)))


class Canvas:
    def __init__(self, width: int, height: int, flat: bool = False) -> None:
        self.width, self.height = width, height
        self.flat = flat  # the terminal cannot shade, so dim shapes need outlines
        self.rows: list[Row] = [
            ([" "] * width, ["text"] * width, ["page"] * width) for _ in range(height)
        ]
        self.spots: list[tuple[Region, str]] = []  # where a click runs an action

    def copy(self) -> "Canvas":
        other = Canvas(self.width, 0, self.flat)
        other.height = self.height
        other.rows = [(text[:], inks[:], grounds[:]) for text, inks, grounds in self.rows]
        return other

    def put(self, x: int, y: int, text: str, ink: str = "text", ground: str | None = None) -> int:
        """Write over whatever ground is there, unless given one. Returns the next column."""
        found = cells(text)
        if 0 <= y < self.height:
            characters, inks, grounds = self.rows[y]
            start, end = x, x + len(found)
            if 0 <= start < end < self.width and characters[start] and characters[end]:
                characters[start:end] = found  # nothing to clip, and no wide character to split
            else:
                start, end = overwrite(characters, x, found)
            inks[start:end] = [ink] * (end - start)
            if ground:
                grounds[start:end] = [ground] * (end - start)
        return x + len(found)

    def write(self, x: int, y: int, width: int, *spans: Span) -> int:
        """Spans side by side, cut short at `width`."""
        end = x + width
        for text, ink in spans:
            x = self.put(x, y, shorten(text, end - x), ink)
        return x

    def centre(self, area: Region, y: int, *spans: Span) -> None:
        spare = max(area.width - width_of(*spans), 0)
        self.write(area.x + spare // 2, y, area.width, *spans)

    def fill(self, area: Region, ground: str) -> None:
        for y in area.line_range:
            self.put(area.x, y, " " * area.width, "text", ground)

    def box(self, area: Region, ink: str, ground: str | None = None, double: bool = False) -> None:
        top, side, bottom = ("╔═╗", "║ ║", "╚═╝") if double else ("╭─╮", "│ │", "╰─╯")
        for y, (left, line, right) in enumerate(
            map(tuple, (top, *[side] * (area.height - 2), bottom)), area.y
        ):
            self.put(area.x, y, left + line * (area.width - 2) + right, ink, ground)

    def spot(self, area: Region, action: str) -> None:
        self.spots.append((area, action))

    def spot_at(self, x: int, y: int) -> tuple[Region, str] | None:
        return next((spot for spot in reversed(self.spots) if spot[0].contains(x, y)), None)

    def lines(self) -> list[str]:
        return ["".join(characters) for characters, _, _ in self.rows]
