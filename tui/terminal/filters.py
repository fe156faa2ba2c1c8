"""Filters each line that is drawn, for terminals with few colours or no Unicode."""

import unicodedata
from colorsys import rgb_to_hsv
from functools import lru_cache

from rich.cells import cell_len
from rich.color import Color as RichColor
from rich.color import ColorType
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

_LOOKALIKES = {
    "-": "─━╌╍┄┅┈┉╴╶╸╺–—−▔▁▂",
    "=": "═≡",
    "|": "│┃║╎╏┆┇┊┋╵╷╹╻▏▎▍▌▐▕▊▋▉",
    "#": "█▓■▪◼▆▇▅",
    ":": "▒",
    ".": "░·…▃",
    '"': "▀“”",
    "_": "▄",
    "'": "‘’",
    "o": "●•○◦◉□▫◯",
    "*": "★☆✦✧◆◇♦♛",
    "x": "×✗✘✕",
    "^": "↑▲▴△",
    "v": "↓▼▾▽✓✔",
    "<": "←◀◂‹«◄↵⏎",
    ">": "→▶▸›»►❯",
    "/": "╱",
    "\\": "╲",
    "~": "≈↻⟳",
}
_PLAIN = {fancy: plain for plain, group in _LOOKALIKES.items() for fancy in group}


@lru_cache(4096)
def _plain(character: str) -> str:
    """ASCII of the same width, so that nothing shifts."""
    width = cell_len(character)
    if character in _PLAIN:
        return _PLAIN[character].ljust(width)
    if "─" <= character <= "╿":  # corners and junctions
        return "+"
    if "▀" <= character <= "▟":
        return "#"
    bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return bare[:width].ljust(width, "?")


class AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            each if each.text.isascii() else Segment("".join(map(_plain, each.text)), each.style)
            for each in segments
        ]


class FewColours(LineFilter):
    """For 256 colours, 16 or none. Rich's own choice turns dark wood red and lamplight grey."""

    def __init__(self, colours: int, dark: bool) -> None:
        super().__init__()
        self.colours, self.dark = colours, dark

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(text, style and _reduced(style, self.colours, self.dark), control)
            for text, style, control in segments
        ]


@lru_cache(4096)
def _reduced(style: Style, colours: int, dark: bool) -> Style:
    ink, paper = _rgb(style.color), _rgb(style.bgcolor)
    if colours == 256:
        return style + Style.from_color(ink and _nearest(ink), paper and _nearest(paper))
    # Shades near the page's own become the page; the rest, such as dice and cursors, stand out.
    stands_out = paper is not None and (paper.brightness > 0.4 if dark else paper.brightness < 0.6)
    if not colours:
        plain = Style(color="default", bgcolor="default")
        return style + plain + Style(reverse=True if stands_out and not style.reverse else None)
    page, text = (0, 15) if dark else (15, 0)
    if paper and stands_out:
        front, back = page, _basic(paper, dark)
    else:
        front, back = _basic(ink, dark) if ink else text, page
    return style + Style.from_color(
        ink and RichColor.from_ansi(front), paper and RichColor.from_ansi(back)
    )


def _rgb(colour: RichColor | None) -> Color | None:
    return Color(*colour.get_truecolor()) if colour and colour.type != ColorType.DEFAULT else None


def _nearest(colour: Color) -> RichColor:
    """The closer of the 6×6×6 cube's best and the grey ramp's best."""
    levels = (0, 95, 135, 175, 215, 255)
    r, g, b = (min(range(6), key=lambda n: abs(levels[n] - part)) for part in colour.rgb)
    grey = min(max(round((sum(colour.rgb) / 3 - 8) / 10), 0), 23)
    error = sum((levels[n] - part) ** 2 for n, part in zip((r, g, b), colour.rgb, strict=True))
    if sum((8 + 10 * grey - part) ** 2 for part in colour.rgb) < error:
        return RichColor.from_ansi(232 + grey)
    if r > g == b and colour.g - colour.b > colour.r - colour.g:
        g = r  # or ivory would turn pink
    return RichColor.from_ansi(16 + 36 * r + 6 * g + b)


def _basic(colour: Color, dark: bool) -> int:
    """One of the 16 by hue, and never the page's own."""
    hue, saturation, value = rgb_to_hsv(*colour.normalized)
    if dark and (saturation < 0.35 or value < 0.5):
        return 15 if value > 0.8 else 7 if value > 0.5 else 8
    if not dark and (saturation < 0.6 or value < 0.35):
        return 0 if value < 0.35 else 8
    upto = {18: 1, 70: 3, 160: 2, 200: 6, 260: 4, 330: 5, 361: 1}  # degrees of hue
    return next(number for limit, number in upto.items() if hue * 360 < limit) + 8 * dark
