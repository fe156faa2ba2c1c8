"""Draws the title art: the game's name between lanterns, with dice."""

from textual import getters
from textual.color import Color
from textual.content import Content
from textual.widget import Widget

from ..terminal.base_app import BaseApp
from ..widgets import dice
from ..widgets.rows import centred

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
_LANTERN = ("   │   ", " ▄▄█▄▄ ", " ┃·▲·┃ ", " ┃·█·┃ ", " ▀▀▀▀▀ ")
_BIG_LANTERN = (
    *["      │      "] * 3,
    "    ▄▄█▄▄    ",
    "  ▄███████▄  ",
    "  ┃·······┃  ",
    "  ┃···▄···┃  ",
    "  ┃··▟█▙··┃  ",
    "  ┃··▜█▛··┃  ",
    "  ┃···┬···┃  ",
    "  ▀███████▀  ",
    "             ",
)
_TAGLINE = Content.styled("Liar's Dice for everyone in the room", "italic $text-muted")


class Sign(Widget):
    app = getters.app(BaseApp)
    DEFAULT_CSS = "Sign { height: 7; text-wrap: nowrap; text-overflow: clip; }"
    ALLOW_SELECT = False

    def render(self) -> Content:
        theme, (width, height) = self.app.current_theme, self.size
        colours = Color.parse(theme.primary), Color.parse(theme.accent or theme.primary)
        draw = _large if height >= 20 else _small
        lines = draw(*colours, self.app.ascii)
        return Content("\n").join(centred(line, width) for line in lines)


def _small(top: Color, bottom: Color, ascii: bool) -> list[Content]:
    if ascii:
        rows = [row.replace(".", " ") for row in (_PIXELS[n] for n in (0, 2, 4, 6, 9))]
    else:
        rows = [
            "".join(" ▄▀█"[(a == "#") * 2 + (b == "#")] for a, b in zip(upper, lower, strict=True))
            for upper, lower in zip(_PIXELS[::2], _PIXELS[1::2], strict=True)
        ]
    name, die = _glowing(rows, top, bottom), dice_lines((5,), dice.MEDIUM, ascii)
    sides = zip(map(_lit, _LANTERN), name, die, strict=True)
    return [Content(), *(Content("  ").join([" " + a, b, c]) for a, b, c in sides), _TAGLINE]


def _large(top: Color, bottom: Color, ascii: bool) -> list[Content]:
    rows = ["".join("██" if pixel == "#" else "  " for pixel in row) for row in _PIXELS]
    name = [Content(" " * len(rows[0]))] * 2 + _glowing(rows, top, bottom)
    lanterns = map(_lit, _BIG_LANTERN)
    hung = [Content("   ").join([a, b, a]) for a, b in zip(lanterns, name, strict=True)]
    beam = Content.styled("▄" * (hung[0].cell_length + 2), "$line")
    cup = dice_lines((5, 2, 5, 6, 5), dice.MEDIUM, ascii, lit=(5,))
    return [beam, *hung, Content(), _TAGLINE, Content(), *cup]


def _glowing(rows: list[str], top: Color, bottom: Color) -> list[Content]:
    return [
        Content.styled(row, top.blend(bottom, n / (len(rows) - 1)).hex)
        for n, row in enumerate(rows)
    ]


def _lit(line: str) -> Content:
    """Colours one line of a lantern, lighting what lies between its two posts."""
    left, post, rest = line.partition("┃")
    glass, _, right = rest.partition("┃")
    return Content.assemble(
        (left + post, "$secondary"),
        (glass.replace("·", " "), "$die-lit on $primary-muted"),
        (post + right, "$secondary"),
    )


def dice_lines(
    faces: tuple[int, ...],
    size: dice.Size,
    ascii: bool,
    lit: tuple[int, ...] = (),
) -> list[Content]:
    lines = []
    for y in range(size.height):
        parts = []
        for face in faces:
            colour = "$die-lit" if face in lit else "$die"
            for text, part in dice.die_art(face, size, ascii)[y]:
                parts.append((text, colour if part == "edge" else f"$pip on {colour}"))
        lines.append(Content.assemble(*parts))
    return lines
