"""A grid of cells to draw on. Text goes in as cells, so nothing in it can be taken for markup."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from textual.content import Content
from textual.geometry import Region

from .cells import cells, overwrite, shorten

Colour = str  # a name, which the widget that shows the canvas turns into a style
Run = tuple[str, Colour, Colour]  # text, ink, paper
Span = tuple[str, Colour]

_FRAMES = {"round": "╭╮╰╯─│", "heavy": "┏┓┗┛━┃", "double": "╔╗╚╝═║"}
_ASCII_FRAMES = {"round": "++++-|", "heavy": "####=#", "double": "++++=|"}


class Box(Region):
    __slots__ = ()

    def inset(self, across: int, down: int = 0) -> "Box":
        width, height = max(self.width - 2 * across, 0), max(self.height - 2 * down, 0)
        return Box(self.x + across, self.y + down, width, height)

    def centre(self, width: int, height: int) -> "Box":
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        return Box(x, y, width, height)

    def row(self, at: int, height: int = 1) -> "Box":
        """A band across the box. A negative `at` counts from the bottom."""
        return Box(self.x, (self.bottom if at < 0 else self.y) + at, self.width, height)

    def split_top(self, height: int) -> tuple["Box", "Box"]:
        height = max(min(height, self.height), 0)
        return self.row(0, height), self.row(height, self.height - height)

    def split_left(self, width: int) -> tuple["Box", "Box"]:
        rest = Box(self.x + width, self.y, self.width - width, self.height)
        return self._replace(width=width), rest


def width_of(*texts: str | Span) -> int:
    return sum(len(cells(text if isinstance(text, str) else text[0])) for text in texts)


@lru_cache(1024)
def wrap(text: str, width: int) -> tuple[str, ...]:
    return tuple(line.plain.rstrip() for line in Content(text).wrap(max(width, 2)))


class Canvas:
    def __init__(self, width: int, height: int, ascii: bool = False) -> None:
        self.box, self.ascii = Box(0, 0, width, height), ascii
        self.spots: list[tuple[Region, str]] = []  # where a click runs an action
        self._text = [[" "] * width for _ in range(height)]
        self._ink = [["foreground"] * width for _ in range(height)]
        self._paper = [["background"] * width for _ in range(height)]

    def copy(self) -> "Canvas":
        other = Canvas(0, 0, self.ascii)
        other.box, other.spots = self.box, self.spots[:]
        other._text, other._ink, other._paper = (
            [row[:] for row in grid] for grid in (self._text, self._ink, self._paper)
        )
        return other

    def paste(self, other: "Canvas", box: Region) -> None:
        """The same part of another canvas of this size."""
        grids = (self._text, other._text), (self._ink, other._ink), (self._paper, other._paper)
        across = slice(box.x, box.right)
        for mine, theirs in grids:
            for y in box.line_range:
                mine[y][across] = theirs[y][across]

    def put(self, x: int, y: int, row: Sequence[str], ink: Colour, paper: Colour | None) -> None:
        """Cells, clipped to the canvas. With no `paper`, what lies behind them stays."""
        if not 0 <= y < len(self._text):
            return
        text, start, end = self._text[y], x, x + len(row)
        if 0 <= start < end < len(text) and text[start] and text[end]:
            text[start:end] = row  # nothing to clip, and no wide character to split
        else:
            start, end = overwrite(text, x, row)
        self._ink[y][start:end] = [ink] * (end - start)
        if paper:
            self._paper[y][start:end] = [paper] * (end - start)

    def write(self, x: int, y: int, text: str, ink: Colour, paper: Colour | None = None) -> int:
        """Returns the next column."""
        self.put(x, y, row := cells(text), ink, paper)
        return x + len(row)

    def line(
        self, box: Region, *spans: Span, align: float = 0.5, paper: Colour | None = None
    ) -> int:
        """One line in the middle row of a box, cut to fit. `align` runs from 0, left, to 1."""
        room, fitted = box.width, []
        for text, ink in spans:
            fitted.append((row := cells(shorten(text, room)), ink))
            room -= len(row)
        x = box.x + int(room * align)
        for row, ink in fitted:
            self.put(x, box.y + (box.height - 1) // 2, row, ink, paper)
            x += len(row)
        return box.width - room

    def fill(self, box: Region, paper: Colour) -> None:
        blank = [" "] * box.width
        for y in box.line_range:
            self.put(box.x, y, blank, "foreground", paper)

    def frame(self, box: Region, ink: Colour, heavy: bool = False, double: bool = False) -> None:
        style = "heavy" if heavy else "double" if double else "round"
        signs = list((_ASCII_FRAMES if self.ascii else _FRAMES)[style])
        top_left, top_right, low_left, low_right, across, down = signs
        self.write(box.x, box.y, top_left + across * (box.width - 2) + top_right, ink)
        self.write(box.x, box.bottom - 1, low_left + across * (box.width - 2) + low_right, ink)
        for y in range(box.y + 1, box.bottom - 1):
            self.put(box.x, y, down, ink, None)
            self.put(box.right - 1, y, down, ink, None)

    def stamp(self, x: int, y: int, art: Iterable[str], ink: Colour) -> None:
        """Block art. In ASCII its strokes get a background, to carry across a room."""
        for down, row in enumerate(art):
            if not self.ascii:
                self.put(x, y + down, row, ink, None)
                continue
            for at in (at for at, cell in enumerate(row) if cell != " "):
                self.put(x + at, y + down, row[at], ink, ink)

    def spot(self, box: Region, action: str) -> None:
        self.spots.append((box, action))

    def spot_at(self, x: int, y: int) -> tuple[Region, str] | None:
        return next((spot for spot in reversed(self.spots) if spot[0].contains(x, y)), None)

    def runs(self, y: int) -> Iterator[Run]:
        at = 0
        for (ink, paper), group in groupby(zip(self._ink[y], self._paper[y], strict=True)):
            start, at = at, at + len(list(group))
            yield "".join(self._text[y][start:at]), ink, paper

    def same_row(self, other: "Canvas", y: int) -> bool:
        return (
            self._text[y] == other._text[y]
            and self._ink[y] == other._ink[y]
            and self._paper[y] == other._paper[y]
        )

    def __str__(self) -> str:
        return "\n".join("".join(row) for row in self._text)
