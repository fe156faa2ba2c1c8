"""The bid ladder: this hand's bids, climbing to the one that stands."""

from typing import NamedTuple

from ..widgets.canvas import Box, Canvas, Colour, Span, width_of
from ..widgets.cells import shorten
from ..widgets.lettering import largest, shout
from .scene import WallScene

MARKS: dict[str, Span] = {
    "truth": ("truth", "success"),
    "bluff": ("bluff", "error"),
    "unknown": ("unseen", "text-muted"),
}


class _Rung(NamedTuple):
    seat: str
    bid: str
    ink: Colour
    mark: Span


def draw_ladder(canvas: Canvas, box: Box, scene: WallScene) -> None:
    """A column with the standing bid on top."""
    rungs = _rungs(scene)
    canvas.line(box.row(0), ("BIDS" if rungs else "", "text-muted"), align=0)
    box = box.split_top(1 + (box.height >= 16))[1]
    face = largest(["20×6"], box.width - 10, 3, canvas.ascii) if box.height >= 16 else None
    widest = max((face.width(rung.bid) for rung in rungs), default=0) if face else 0
    pitch = face.height + (box.height >= 28) if face else 1
    for at, rung in enumerate(rungs[: (box.height + 1) // pitch if face else box.height]):
        if face:
            bid, rest = box.row(at * pitch, face.height).split_left(widest + 2)
            shout(canvas, bid, (rung.bid, rung.ink), align=0, face=face)
            canvas.line(rest.row(0), (rung.seat, rung.ink), align=0)
            canvas.line(rest.row(1), rung.mark, align=0)
        else:
            row = box.row(at)
            marked = canvas.line(row, rung.mark, align=1)
            words = f"{rung.bid:>4} {rung.seat}"
            canvas.line(row.split_left(row.width - marked - 1)[0], (words, rung.ink), align=0)


def draw_ladder_line(canvas: Canvas, box: Box, scene: WallScene) -> None:
    """As many of the latest bids as fit on one line."""
    spans: list[Span] = []
    for rung in _rungs(scene):
        mark, ink = rung.mark
        more: list[Span] = [(f"{shorten(rung.seat, 8)} {rung.bid}", rung.ink)]
        more += [(f" {mark}" if mark else "", ink), (" › " if spans else "", "text-muted")]
        if width_of(*more, *spans) > box.width:
            break
        spans = [*more, *spans]
    canvas.line(box, *spans)


def _rungs(scene: WallScene) -> list[_Rung]:
    """The latest first."""
    rungs: list[_Rung] = []
    for at, turn in reversed(list(enumerate(scene.model.moves))):
        if turn.bid:
            mark = (scene.marks or {}).get(at)
            verdict = MARKS[mark.verdict] if mark else ("", "text-muted")
            rungs.append(
                _Rung(turn.seat, turn.bid.short, "text-muted" if rungs else "primary", verdict)
            )
    return rungs
