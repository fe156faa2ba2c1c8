"""The table from above, with a chair for each seat. It is shown where there is room."""

from math import sqrt

from textual.content import Content
from textual.widget import Widget

from raider_tui.engine.rules import MAX_SEATS

from ...widgets.rows import centred

_WIDE, _HIGH, _CHAIR = 72, 11, 20  # cells


class Felt(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._seats: list[Content] = []
        self._middle: list[Content] = []

    def show(self, seats: list[Content], middle: list[Content]) -> None:
        self._seats, self._middle = seats, middle
        self.refresh()

    def render(self) -> Content:
        empty = Content.styled("· empty ·", "$line")
        chairs = [centred(each, _CHAIR) for each in (self._seats + [empty] * MAX_SEATS)]
        # Play passes to the right, which from above is against the clock.
        lines = [Content().join(chairs[n] for n in (5, 4, 3)), Content()]
        for y in range(_HIGH):
            at = y - (_HIGH - len(self._middle)) // 2
            line = _slice(y, self._middle[at] if 0 <= at < len(self._middle) else Content())
            lines.append(Content().join([chairs[6], line, chairs[2]]) if y == _HIGH // 2 else line)
        lines += [Content(), Content().join(chairs[n] for n in (7, 0, 1))]
        return Content("\n").join(centred(line, self.size.width) for line in lines)


def _half_width(y: float, inset: int) -> int:
    """Of an oval, `y` lines from its top."""
    across, down = _WIDE / 2 - 2 * inset, _HIGH / 2 - inset
    return round(across * sqrt(max(1 - abs((y - _HIGH / 2) / down) ** 3, 0)))


def _slice(y: int, words: Content) -> Content:
    """One line of the table: a wooden rim round the felt, in half blocks."""

    def colour(x: int, half: float) -> str:
        if x < _half_width(y + half, 1):
            return "$felt"
        return "$line" if x < _half_width(y + half, 0) else "$background"

    pairs = [(colour(x, 0.25), colour(x, 0.75)) for x in range(_WIDE // 2)]
    flat = pairs.count(("$felt", "$felt"))
    rim = [_cell(top, bottom) for top, bottom in pairs[flat:]]
    cloth = centred(words, 2 * flat).stylize_before("on $felt") if flat else Content()
    return Content.assemble(*reversed(rim), cloth, *rim)


def _cell(top: str, bottom: str) -> tuple[str, str]:
    """The rim is always the ink, so that it is still drawn where there are no colours."""
    if top == bottom:
        return ("█", top) if top == "$line" else (" ", "")
    return ("▀", f"{top} on {bottom}") if top == "$line" else ("▄", f"{bottom} on {top}")
