"""Text as large as its box allows. What the block fonts cannot spell is written as plain text."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .canvas import Box, Canvas, Span, width_of
from .glyphs import BOLD, SHORT, TALL

_NICKNAME = (5, 4)  # letters: enough to tell who is meant, and plainly not a misspelling
# Latin letters that do not come apart into a plain one and an accent.
_PLAIN = str.maketrans({"’": "'", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Æ": "AE", "Œ": "OE"})
_HALVES = {("#", "#"): "█", ("#", "."): "▀", (".", "#"): "▄", (".", "."): " "}


class Face(NamedTuple):
    """A font at a size. A pixel is `across` columns wide and `down` half-rows high."""

    tall: bool
    across: int
    down: int

    @property
    def height(self) -> int:
        return ((7 if self.tall else 5) * self.down + 1) // 2

    def width(self, text: str) -> int:
        font = TALL if self.tall else SHORT
        return (sum(len(font[letter][0]) + 1 for letter in text) - 1) * self.across


_FACES = (
    *(Face(True, size, size) for size in (6, 5, 4, 3, 2)),
    Face(False, 2, 2),
    Face(True, 1, 1),
    Face(False, 1, 1),
)
# ASCII has no half blocks.
_ASCII_FACES = (*(face for face in _FACES if face.down % 2 == 0), Face(False, 1, 2))


def _smallest(ascii: bool) -> Face:
    return (_ASCII_FACES if ascii else _FACES)[-1]


def spelling(text: str) -> str | None:
    """Text in the fonts' capitals, without accents, or None if they lack a letter."""
    bare = "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    capitals = bare.upper().translate(_PLAIN)
    return capitals if capitals and all(letter in SHORT for letter in capitals) else None


def largest(texts: Sequence[str], width: int, height: int, ascii: bool) -> Face | None:
    """The largest face in which each of these fits. Those that it cannot spell are ignored."""
    spelt = [capitals for text in texts if (capitals := spelling(text))]
    faces = _ASCII_FACES if ascii else _FACES
    fits = (f for f in faces if f.height <= height and all(f.width(s) <= width for s in spelt))
    return next(fits, None)


def shout(
    canvas: Canvas, box: Box, *spans: Span, align: float = 0.5, face: Face | None = None
) -> bool:
    """Draw a line in block letters if it can be done, or else as text. Returns which."""
    text = "".join(words for words, _ in spans)
    face = face or largest([text], box.width, box.height, canvas.ascii)
    whole = spelling(text)
    if not face or not whole or face.width(whole) > box.width:
        canvas.line(box, *spans, align=align)
        return False
    x = box.x + int((box.width - face.width(whole)) * align)
    for words, ink in spans:
        if capitals := spelling(words):
            y = box.y + (box.height - face.height) // 2
            canvas.stamp(x, y, block_art(capitals, face, canvas.ascii), ink)
            x += face.width(capitals) + face.across
    return True


def recite(canvas: Canvas, box: Box, *spans: Span) -> None:
    """A sentence, in which a word that the fonts cannot spell does not shrink the others."""
    if not _recite_large(canvas, box, spans):
        canvas.line(box, *spans)


def headline(canvas: Canvas, box: Box, line: Span) -> None:
    """A line that is too long for block letters keeps them for its opening cry."""
    text, ink = line
    if _recite_large(canvas, box, [line]):
        return
    cry, mark, rest = text.partition("! ")
    capitals = spelling(cry + "!") if mark else None
    room = box.width - width_of(rest) - 2
    if capitals and (face := largest([capitals], room, box.height, canvas.ascii)):
        width = face.width(capitals)
        left, right = box.centre(width + 2 + width_of(rest), box.height).split_left(width)
        shout(canvas, left, (capitals, ink), face=face)
        canvas.line(right, (rest, ink), align=1)
    else:
        canvas.line(box, line)


def _recite_large(canvas: Canvas, box: Box, spans: Sequence[Span]) -> bool:
    words = [(word, spelling(word), ink) for text, ink in spans for word in text.split()]
    for face in _ASCII_FACES if canvas.ascii else _FACES:
        widths = [
            face.width(capitals) if capitals else width_of(word) for word, capitals, _ in words
        ]
        space = 4 * face.across
        row = box.centre(sum(widths) + space * (len(words) - 1), face.height)
        if row.width > box.width or row.height > box.height:
            continue
        for (word, capitals, ink), width in zip(words, widths, strict=True):
            if capitals:
                canvas.stamp(row.x, row.y, block_art(capitals, face, canvas.ascii), ink)
            else:
                canvas.line(row._replace(width=width), (word, "primary"))
            row = row._replace(x=row.x + width + space)
        return True
    return False


def abridged(name: str, width: int, ascii: bool) -> str:
    """A name cut down until block letters fit: to its first word, or else to its first letters."""
    cuts = [name[:length].rstrip() for length in _NICKNAME if length < len(name) - 1]
    starts = [f"{cut}." for cut in sorted(cuts, key=lambda cut: cut[-1].lower() in "aeiou")]
    first = [word for word in name.split()[:1] if len(word) >= min(_NICKNAME)]
    if not spelling(name):
        return name
    return next(
        (each for each in (name, *first, *starts) if largest([each], width, 5, ascii)), name
    )


def announce(canvas: Canvas, box: Box, name: Span, deed: Span, brief: str = "") -> None:
    """A name and what it does, or `brief` if that keeps the name whole.

    A name outside the fonts gets a plate, and the deed stays large.
    """
    whole = largest([name[0] + deed[0], deed[0]], box.width, box.height, canvas.ascii)
    if brief and not whole and box.height >= _smallest(canvas.ascii).height:
        deed = (brief, deed[1])
    (who, ink), (what, _) = name, deed
    if not spelling(who):
        plate = min(width_of(who) + 6, box.width)
        face = largest([what], box.width - plate - 1, box.height, canvas.ascii)
        rest = face.width(spelling(what) or "") + 1 if face else width_of(what)
        left, right = box.centre(min(plate + rest, box.width), box.height).split_left(plate)
        if box.height >= 3:
            canvas.frame(left.centre(plate, 3), ink, heavy=True)
        canvas.line(left.centre(plate, 1), name)
        shout(canvas, right, deed, align=1, face=face)
        return
    room = box.width - _smallest(canvas.ascii).width(spelling(what) or "") - 1
    short = abridged(who, room, canvas.ascii)
    if largest([short + what], box.width, box.height, canvas.ascii):
        shout(canvas, box, (short, ink), deed)
    elif face := largest(
        [short := abridged(who, box.width - len(what), canvas.ascii)],
        box.width - len(what),
        box.height,
        canvas.ascii,
    ):
        width = face.width(spelling(short) or "")
        left, right = box.centre(width + len(what), box.height).split_left(width)
        shout(canvas, left, (short, ink), face=face)
        canvas.line(right, deed)
    else:
        canvas.line(box, name, deed)


def spell_out(canvas: Canvas, box: Box, command: Span) -> None:
    """A command, in small letters, since capitals would be typed as capitals."""
    text, ink = command
    for face in _ASCII_FACES if canvas.ascii else _FACES:
        if face.tall and face.height <= box.height and face.width(text) <= box.width:
            at = box.centre(face.width(text), face.height)
            canvas.stamp(at.x, at.y, block_art(text, face, canvas.ascii), ink)
            return
    canvas.line(box, command)


@lru_cache(256)
def block_art(text: str, face: Face, ascii: bool) -> tuple[str, ...]:
    font = TALL if face.tall else SHORT
    rows = [".".join(row) for row in zip(*(font[letter] for letter in text), strict=True)]
    wide = ["".join(pixel * face.across for pixel in row) for row in rows]
    return pixels_to_cells([row for row in wide for _ in range(face.down)], ascii)


@lru_cache(256)
def numeral(number: int, height: int, ascii: bool) -> tuple[str, ...]:
    """A number in exactly `height` rows, to stand beside a die."""
    font = SHORT if height < 5 else BOLD
    pixels = [".".join(row) for row in zip(*(font[digit] for digit in str(number)), strict=True)]
    if height >= 7:
        wide = [row.replace(".", "..").replace("#", "##") for row in pixels]
        rows = pixels_to_cells([row for row in wide for _ in range(2)], ascii)
    elif ascii or height < 3:
        rows = (str(number),)
    else:
        rows = pixels_to_cells(pixels if height < 5 else ["." * len(pixels[0]), *pixels])
    above, blank = (height - len(rows)) // 2, " " * len(rows[0])
    return (*[blank] * above, *rows, *[blank] * (height - len(rows) - above))


def pixels_to_cells(rows: Sequence[str], ascii: bool = False) -> tuple[str, ...]:
    """Rows of `#` and `.`, two to a line."""
    if ascii:
        return tuple(row.replace(".", " ") for row in rows[::2])
    rows = [*rows, *["." * len(rows[0])] * (len(rows) % 2)]
    return tuple(
        "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )
