"""The table's talk and what has happened, newest at the bottom."""

import re
from collections import deque
from collections.abc import Iterable

from textual.geometry import Region

from ..narration import Line
from .canvas import Canvas, Span, wrap

_KEPT = 400
_SHOWN = re.compile(r" shows?( \d)+\.$")  # a cup's faces, which should not outshine the verdict
_INKS = {"move": "text", "talk": "talk", "hand": "heading", "verdict": "strong", "table": "muted"}


class Log:
    def __init__(self) -> None:
        self.lines: deque[Line] = deque(maxlen=_KEPT)
        self._held: list[Line] = []
        self._back = 0  # lines scrolled back

    def add(self, lines: Iterable[Line], hold: bool = False) -> None:
        """`hold` keeps a verdict back until the reveal has got to it."""
        self._held += lines
        if not hold:
            self.release()

    def release(self) -> None:
        self.lines += self._held
        if self._back:
            self.scroll(len(self._held))
        self._held = []

    def scroll(self, back: int) -> None:
        self._back = min(max(self._back + back, 0), max(len(self.lines) - 1, 0))

    def draw(self, canvas: Canvas, area: Region) -> None:
        canvas.box(area, "line", "page")
        inside = area.shrink((1, 2, 1, 2) if area.width > 30 else (1, 1, 1, 1))
        rows: list[Span] = []
        for at in range(len(self.lines) - 1 - self._back, -1, -1):
            if len(rows) >= inside.height:
                break
            line = self.lines[at]
            first, *rest = wrap(line.text, inside.width - 1)
            gap = [""] * (line.kind == "hand" and inside.height > 12)
            if rows and len(rows) + 1 + len(rest) > inside.height:
                break  # the tail of a sentence would only puzzle
            ink = "muted" if _SHOWN.search(line.text) and line.kind == "verdict" else None
            wrapped = (*gap, first, *(f" {row}" for row in rest))
            rows[:0] = [(row, ink or _INKS[line.kind]) for row in wrapped]
        spare = max(inside.height - len(rows), 0) * (inside.height < 12)
        for y, row in enumerate(rows[-inside.height :], inside.y + spare):
            canvas.write(inside.x, y, inside.width, row)
        canvas.put(area.x + 1, area.y, " Table talk ", "muted")
        older = Region(area.right - 5, area.y, 3, 1)
        canvas.put(older.x, older.y, " ↑ ", "muted")
        canvas.spot(older, "scroll_log(3)")
        if self._back:
            end = canvas.put(area.x + 1, area.bottom - 1, f" ↓ {self._back} newer ", "lamp")
            newer = Region(area.x + 1, area.bottom - 1, end - area.x - 1, 1)
            canvas.spot(newer, f"scroll_log(-{_KEPT})")
