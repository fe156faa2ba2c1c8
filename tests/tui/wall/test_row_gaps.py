"""The wall on a terminal whose characters fall short of their cells, as macOS Terminal's do."""

import pytest
import zxingcpp
from PIL import Image, ImageChops, ImageDraw, ImageFilter
from textual.color import Color

from raider_tui.tui.terminal.solid_blocks import SolidBlocks

from .projector import URL, projector
from .puppet import Puppet

WIDE, HIGH = 5, 10  # pixels to a cell


def photograph(app, above, below, filtered=True, mac=False):
    """Blocks and backgrounds only, with so many pixels of each cell left unpainted."""
    wall = app.big_screen.wall
    image = Image.new("RGB", (WIDE * wall.size.width, HIGH * wall.size.height))
    draw = ImageDraw.Draw(image)
    top, end = above, HIGH - below
    rows = {"█": (top, end), "▀": (top, (top + end) // 2), "▄": ((top + end) // 2, end)}
    for y in range(wall.size.height):
        segments, x = list(wall.render_line(y)), 0
        for text, style, _ in (
            SolidBlocks(all_halves=mac).apply(segments, Color(0, 0, 0)) if filtered else segments
        ):
            for cell in text:
                shapes = [((0, HIGH), style.bgcolor), (rows.get(cell), style.color)]
                for (start, stop), colour in (shape for shape in shapes if shape[0]):
                    corners = (x, HIGH * y + start, x + WIDE - 1, HIGH * y + stop - 1)
                    draw.rectangle(corners, tuple(colour.get_truecolor()))
                x += WIDE
    return image


@pytest.mark.parametrize(
    ("size", "gap", "blur"),
    [
        ((80, 24), (2, 0), 0),  # half blocks
        ((80, 24), (1, 1), 1),
        *[((160, 45), gap, 0) for gap in ((2, 0), (1, 1), (0, 2))],  # whole blocks
    ],
)
async def test_the_code_scans_with_a_gap_of_a_fifth(size, gap, blur):
    async with projector(size=size, url=URL) as (app, _):

        def scanned(filtered):
            image = photograph(app, *gap, filtered).filter(ImageFilter.GaussianBlur(blur))
            return [code.text for code in zxingcpp.read_barcodes(image)]

        assert (scanned(filtered=False), scanned(filtered=True)) == ([], [URL])


async def test_dice_and_letters_look_the_same_without_a_gap_and_have_no_stripes_with_one():
    table = Puppet().start().moves("4x5")
    async with projector(table, size=(160, 45)) as (app, _):
        app.wait(1)
        perfect = photograph(app, 0, 0, filtered=False)
        assert photograph(app, 0, 0, mac=True) == photograph(app, 0, 0) == perfect

        def wrong_rows(filtered):
            """Which pixel rows of a cell differ anywhere from the perfect picture."""
            difference = ImageChops.difference(photograph(app, 2, 0, filtered, mac=True), perfect)
            rows = (
                y
                for y in range(perfect.height)
                if difference.crop((0, y, perfect.width, y + 1)).getbbox()
            )
            return {y % HIGH for y in rows}

        assert wrong_rows(filtered=False) == {0, 1, 5}
        assert wrong_rows(filtered=True) == {5}  # the edge between two halves is a pixel lower
