"""How the crowd guessed on a bid. It is drawn only once that bid has been called and settled."""

from raider_tui.net.crowd import Split

from ..present.crowd import split_at
from ..widgets.canvas import Box, Canvas, Colour
from ..widgets.lettering import shout
from .scene import EventInfo, WallScene


def crowd_split(scene: WallScene, info: EventInfo) -> Split | None:
    revealed = scene.table and scene.moment in ("count", "verdict")
    return split_at(scene.table, info.crowd) if scene.table and revealed else None


def draw_split(canvas: Canvas, box: Box, scene: WallScene, split: Split) -> None:
    """A column, in the ladder's place."""
    canvas.line(box.row(0), (f"THE CROWD OF {split.truth + split.bluff:,}", "text-muted"), align=0)
    high = min((box.height - 2) // 2, 9)
    for at, (share, words, ink) in enumerate(_sides(scene, split)):
        figure, rest = box.row(2 + at * high, high).split_top(min(high - 2, 4))
        shout(canvas, figure, (f"{share}%", ink), align=0)
        canvas.line(rest.row(0), (words, ink), align=0)
        if rest.height > 2:
            _bar(canvas, rest.row(1).split_left(rest.width - 4)[0], share, ink, "line")


def draw_split_line(canvas: Canvas, box: Box, scene: WallScene, split: Split) -> None:
    (truth, believed, green), (bluff, doubted, red) = _sides(scene, split)
    left, right = f"Crowd: {truth}% {believed} ", f" {bluff}% {doubted}"
    width = min(max(box.width - len(left + right), 0), 20)
    row = box.centre(min(len(left + right) + width, box.width), 1)
    canvas.line(row, (left, green), (" " * width, green), (right, red))
    _bar(canvas, Box(row.x + len(left), row.y, width, 1), truth, green, red)


def _sides(scene: WallScene, split: Split) -> list[tuple[int, str, Colour]]:
    game = scene.table.game if scene.table and scene.moment == "verdict" else None
    held = game.outcome.true if game and game.outcome and game.outcome.how == "call" else None
    truth = round(100 * split.truth / (split.truth + split.bluff))
    return [
        (truth, "said truth ✓" if held else "said truth", "success"),
        (100 - truth, "said bluff ✓" if held is False else "said bluff", "error"),
    ]


def _bar(canvas: Canvas, box: Box, share: int, ink: Colour, rest_ink: Colour) -> None:
    canvas.write(box.x, box.y, "░" * box.width, rest_ink)
    canvas.write(box.x, box.y, "█" * round(box.width * share / 100), ink)
