"""The table's talk and what has happened, newest at the bottom."""

from collections import deque
from collections.abc import Iterable

from textual.geometry import Region

from ..present.narration import Line
from ..widgets.canvas import Canvas, Span, wrap

_KEPT = 400
_INKS = {"move": "plain", "talk": "talk", "hand": "heading", "verdict": "strong", "table": "muted"}
LONG = 12  # rows; a shorter log has no room to space its hands out


class TalkLog:
    def __init__(self) -> None:
        self.lines: deque[Line] = deque(maxlen=_KEPT)
        self._held: list[Line] = []
        self._back = 0  # rows scrolled back
        self._inside = Region()  # as last drawn

    def add(self, lines: Iterable[Line], hold: bool = False) -> None:
        """`hold` keeps a verdict back until the reveal has got to it."""
        self._held += lines
        if not hold:
            self.release()

    def release(self) -> None:
        self.lines += self._held
        if self._back:
            self.scroll(sum(len(self._rows(line)) for line in self._held))
        self._held = []

    def scroll(self, back: int) -> None:
        self._back = max(self._back + back, 0)

    def draw(self, canvas: Canvas, area: Region) -> None:
        canvas.fill(area, "background")
        canvas.frame(area, "line")
        self._inside = inside = area.shrink((1, 2, 1, 2) if area.width > 30 else (1, 1, 1, 1))
        rows = self._visible()
        top = inside.y if inside.height >= LONG else inside.bottom - len(rows)
        for y, row in enumerate(rows, top):
            canvas.write(inside.x, y, *row)
        canvas.write(area.x + 1, area.y, " Table talk ", "muted")
        older = Region(area.right - 5, area.y, 3, 1)
        canvas.write(older.x, older.y, " ↑ ", "muted")
        canvas.spot(older, "scroll_log(3)")
        if self._back:
            end = canvas.write(area.x + 1, area.bottom - 1, " ↓ newer ", "notice")
            newer = Region(area.x + 1, area.bottom - 1, end - area.x - 1, 1)
            canvas.spot(newer, f"scroll_log(-{self._back})")

    def _visible(self) -> list[Span]:
        height = self._inside.height
        rows: list[Span] = []
        for line in reversed(self.lines):
            more = self._rows(line)
            # At rest, the tail of a sentence would only puzzle.
            needed = 1 if self._back or not rows else len(more)
            if len(rows) + needed > height + self._back:
                break
            rows[:0] = more
        self._back = min(self._back, max(len(rows) - height, 0))
        return rows[: len(rows) - self._back][-height:]

    def _rows(self, line: Line) -> list[Span]:
        first, *rest = wrap(line.text, self._inside.width - 1)
        gap = [""] if line.kind == "hand" and self._inside.height >= LONG else []
        ink = "muted" if line.minor else _INKS[line.kind]
        return [(row, ink) for row in (*gap, first, *(f" {row}" for row in rest))]
