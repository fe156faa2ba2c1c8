"""The tavern's sign: the game's name between lanterns, with dice."""

from functools import cache
from itertools import groupby

from textual import getters
from textual.color import Color
from textual.content import Content
from textual.widget import Widget

from ..base import BaseApp
from ..widgets import dice

# Two pixels to a line of text, or two cells to a pixel on a large screen.
_PIXELS = (
    "#######......###....######.#######...########.#######..",
    ".##...##.....###......##....##...##...##...##..##...##.",
    ".##...##....##.##.....##....##....##..##....#..##...##.",
    ".##...##....##.##.....##....##....##..##..#....##...##.",
    ".######.....##.##.....##....##....##..#####....######..",
    ".##.##.....##...##....##....##....##..##..#....##.##...",
    ".##..##....#######....##....##....##..##.......##..##..",
    ".##..##....##...##....##....##....##..##....#..##..##..",
    ".##...##...##...##....##....##...##...##...##..##...##.",
    "####..###.####.####.######.#######...########.####..###",
)
_LANTERN = ("   │   ", " ╭─┴─╮ ", " │░▲░│ ", " │▒█▒│ ", " ╰─┬─╯ ")
_BIG_LANTERN = (
    *("      │      ",) * 2,
    "    ▄▄┴▄▄    ",
    "  ▄███████▄  ",
    "  ┃░░░░░░░┃  ",
    "  ┃░░▒▲▒░░┃  ",
    "  ┃░▒▟█▙▒░┃  ",
    "  ┃░▒▜█▛▒░┃  ",
    "  ┃░░░┬░░░┃  ",
    "  ▀███████▀  ",
)
_LIGHT = {**dict.fromkeys("░▒", "$primary"), **dict.fromkeys("▲▟▙▜▛", "$die-lit")}
TAGLINE = "Liar's Dice for everyone in the room"


class Sign(Widget):
    app = getters.app(BaseApp)
    ALLOW_SELECT = False

    def render(self) -> Content:
        theme = self.app.current_theme
        ascii = self.app.settings.ascii
        large = self.size.height >= 17 and self.size.width >= 140
        lines = _sign(large, ascii, theme.primary, theme.accent or theme.primary)
        return Content("\n").join(
            line.pad_left(max(self.size.width - line.cell_length, 0) // 2) for line in lines
        )


@cache
def _sign(large: bool, ascii: bool, top: str, bottom: str) -> list[Content]:
    name = _name(large, Color.parse(top), Color.parse(bottom))
    tagline = Content.styled(TAGLINE, "italic $text-muted")
    if not large:
        sides = zip(map(_lit, _LANTERN), name, dice_lines((5,), dice.MEDIUM, ascii), strict=True)
        return [Content(), *(Content("  ").join([" " + a, b, c]) for a, b, c in sides), tagline]
    lanterns = [_lit(line) for line in _BIG_LANTERN]
    hung = [Content("   ").join([a, b, a]) for a, b in zip(lanterns, name, strict=True)]
    cup = dice_lines((5, 2, 5, 6, 5), dice.MEDIUM, ascii, lit=5)
    return [*hung, Content(), tagline, *cup]


def _name(large: bool, top: Color, bottom: Color) -> list[Content]:
    if large:
        rows = ["".join("██" if pixel == "#" else "  " for pixel in row) for row in _PIXELS]
    else:
        rows = [
            "".join(" ▄▀█"[(a == "#") * 2 + (b == "#")] for a, b in zip(upper, lower, strict=True))
            for upper, lower in zip(_PIXELS[::2], _PIXELS[1::2], strict=True)
        ]
    return [
        Content.styled(row, top.blend(bottom, n / (len(rows) - 1)).hex)
        for n, row in enumerate(rows)
    ]


def _lit(line: str) -> Content:
    glass = "░" in line or "▒" in line
    runs = groupby(
        line, lambda c: "$die-lit" if c == "█" and glass else _LIGHT.get(c, "$secondary")
    )
    return Content.assemble(*(("".join(run), colour) for colour, run in runs))


def dice_lines(faces: tuple[int, ...], size: dice.Size, ascii: bool, lit: int = 0) -> list[Content]:
    lines = []
    for y in range(size.height):
        parts = []
        for face in faces:
            colour = "$die-lit" if face == lit else "$die"
            for text, part in dice.die_art(face, size, ascii)[y]:
                parts.append((text, colour if part == "edge" else f"$pip on {colour}"))
        lines.append(Content.assemble(*parts))
    return lines
