"""Pictures of a running app, drawn cell by cell as a terminal would. Needs DejaVu Sans Mono."""

import asyncio
from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.style import Style
from rich.terminal_theme import MONOKAI

WIDE, HIGH, POINTS = 12, 24, 20  # a cell, in pixels
MARGIN = 12
# Block characters are drawn, as terminals do, so that they meet. Each is (left, top, right, bottom)
# in eighths of a cell.
_QUARTERS = {"▘": (0, 0, 4, 4), "▝": (4, 0, 8, 4), "▖": (0, 4, 4, 8), "▗": (4, 4, 8, 8)}
_JOINED = {"▙": "▘▖▗", "▛": "▘▝▖", "▜": "▘▝▗", "▟": "▝▖▗", "▚": "▘▗", "▞": "▝▖"}
_BLOCKS = {
    **{c: [(0, 7 - n, 8, 8)] for n, c in enumerate("▁▂▃▄▅▆▇█")},
    **{c: [(0, 0, n + 1, 8)] for n, c in enumerate("▏▎▍▌▋▊▉")},
    **{"▀": [(0, 0, 8, 4)], "▔": [(0, 0, 8, 1)], "▐": [(4, 0, 8, 8)], "▕": [(7, 0, 8, 8)]},
    **{c: [box] for c, box in _QUARTERS.items()},
    **{c: [_QUARTERS[part] for part in parts] for c, parts in _JOINED.items()},
}
_SHADES = {"░": 64, "▒": 128, "▓": 192}


async def until(condition, seconds=20):
    """Wait for something to become true of an app or a table."""
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.01)


def lines_of(app):
    """What is on the screen now, as rows of segments."""
    update = app.screen._compositor.render_update(full=True, screen_stack=app._background_screens)
    return [[segment for strip in row for segment in strip] for row in update.strips]


def text_of(app):
    """What is on the screen now, as plain text."""
    return "\n".join("".join(segment.text for segment in row) for row in lines_of(app))


def picture(app):
    with app._context():
        return draw(lines_of(app), app.current_theme.background, app.current_theme.foreground)


def shoot(app, path):
    """Save the screen as a PNG."""
    _compact(picture(app)).save(path, optimize=True)


def animate(frames, path):
    """Save (picture, seconds) pairs as a looping GIF."""
    first, *rest = [_compact(image) for image, _ in frames]
    durations = [round(seconds * 1000) for _, seconds in frames]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def draw(lines, paper="#000000", ink="#cccccc"):
    columns = max(sum(cell_len(segment.text) for segment in row) for row in lines)
    image = Image.new("RGB", (columns * WIDE + 2 * MARGIN, len(lines) * HIGH + 2 * MARGIN), paper)
    for y, row in enumerate(lines):
        left, top = MARGIN, MARGIN + y * HIGH
        for text, style, _ in row:
            style = style or Style()
            front, back = _colour(style.color, ink), _colour(style.bgcolor, paper)
            if style.reverse:
                front, back = back, front
            for character in text:
                mask = _glyph(
                    character, bool(style.bold), bool(style.italic), bool(style.underline)
                )
                box = (left, top, left + mask.width, top + HIGH)
                image.paste(back, box)
                image.paste(front, box, mask)
                left += mask.width
    return image


def _compact(image):
    return image.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


def _colour(colour, default):
    return default if colour is None or colour.is_default else colour.get_truecolor(MONOKAI).hex


@cache
def _glyph(character, bold, italic, underline):
    mask = Image.new("L", (WIDE * cell_len(character), HIGH), _SHADES.get(character, 0))
    pen = ImageDraw.Draw(mask)
    if character in _BLOCKS:
        for left, top, right, bottom in _BLOCKS[character]:
            corners = (left * WIDE // 8, top * HIGH // 8, right * WIDE // 8, bottom * HIGH // 8)
            mask.paste(255, corners)
    elif "─" <= character <= "╿":
        pen.text((0, HIGH - 5), character, 255, _font(False, False, POINTS + 1), anchor="ls")
    elif character not in _SHADES:
        pen.text((0, HIGH - 6), character, 255, _font(bold, italic, POINTS), anchor="ls")
    if underline:
        pen.line((0, HIGH - 3, mask.width, HIGH - 3), 255)
    return mask


@cache
def _font(bold, italic, points):
    cut = "Bold" * bold + "Oblique" * italic
    try:
        return ImageFont.truetype(f"DejaVuSansMono{'-' * bool(cut)}{cut}.ttf", points)
    except OSError:
        if italic:  # the smallest package of the font has no slanted cuts
            return _font(bold, False, points)
        raise SystemExit("Screenshots need the font DejaVu Sans Mono: install it.") from None
