"""A grid of cells to draw on. Text goes in as cells, so nothing in it can be taken for markup."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from ..widgets.cells import cells, overwrite, shorten

# The theme's variables, and the two colours that a QR code needs in any theme.
Colour = Literal[
    "background",
    "surface",
    "panel",
    "felt",
    "line",
    "text-muted",
    "foreground",
    "primary",
    "accent",
    "success",
    "error",
    "die",
    "die-lit",
    "pip",
    "black",
    "white",
]
Run = tuple[str, Colour, Colour]  # text, ink, paper
Span = tuple[str, Colour]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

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


def width_of(text: str) -> int:
    return len(cells(text))


class Canvas:
    def __init__(self, width: int, height: int, ascii: bool = False) -> None:
        self.box, self.ascii = Box(0, 0, width, height), ascii
        ink: Colour = "foreground"
        paper: Colour = "background"
        self._text = [[" "] * width for _ in range(height)]
        self._ink: list[list[Colour]] = [[ink] * width for _ in range(height)]
        self._paper: list[list[Colour]] = [[paper] * width for _ in range(height)]

    def put(self, x: int, y: int, row: Sequence[str], ink: Colour, paper: Colour | None) -> None:
        """Cells, clipped to the canvas. With no `paper`, what lies behind them stays."""
        if not 0 <= y < self.box.height:
            return
        start, end = overwrite(self._text[y], x, row)
        self._ink[y][start:end] = [ink] * (end - start)
        if paper:
            self._paper[y][start:end] = [paper] * (end - start)

    def write(self, x: int, y: int, text: str, ink: Colour, paper: Colour | None = None) -> None:
        self.put(x, y, cells(text), ink, paper)

    def line(self, box: Box, *spans: Span, align: float = 0.5, paper: Colour | None = None) -> int:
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

    def fill(self, box: Box, paper: Colour) -> None:
        for y in range(box.y, box.bottom):
            self.put(box.x, y, " " * box.width, "foreground", paper)

    def frame(self, box: Box, ink: Colour, heavy: bool = False) -> None:
        plain, strong = ("++++-|", "####=#") if self.ascii else ("╭╮╰╯─│", "┏┓┗┛━┃")
        top_left, top_right, low_left, low_right, across, down = list(strong if heavy else plain)
        self.write(box.x, box.y, top_left + across * (box.width - 2) + top_right, ink)
        self.write(box.x, box.bottom - 1, low_left + across * (box.width - 2) + low_right, ink)
        for y in range(box.y + 1, box.bottom - 1):
            self.write(box.x, y, down, ink)
            self.write(box.right - 1, y, down, ink)

    def stamp(self, x: int, y: int, art: Iterable[str], ink: Colour) -> None:
        """Block art. In ASCII its strokes get a background, to carry across a room."""
        for down, row in enumerate(art):
            if not self.ascii:
                self.put(x, y + down, row, ink, None)
                continue
            for at in (at for at, cell in enumerate(row) if cell != " "):
                self.put(x + at, y + down, row[at], ink, ink)

    def runs(self, y: int) -> Iterator[Run]:
        at = 0
        for (ink, paper), group in groupby(zip(self._ink[y], self._paper[y], strict=True)):
            start, at = at, at + len(list(group))
            yield "".join(self._text[y][start:at]), ink, paper

    def same_row(self, other: "Canvas", y: int) -> bool:
        mine, theirs = [(each._text[y], each._ink[y], each._paper[y]) for each in (self, other)]
        return mine == theirs

    def __str__(self) -> str:
        return "\n".join("".join(row) for row in self._text)
