"""The code, painted cell by cell as a terminal paints it, read by an independent decoder."""

import pytest
import zxingcpp
from PIL import Image

from raider_tui.tui.web.qr import qr_lines

OPEN = "http://192.168.100.100:8047/"
PRIVATE = "http://192.168.100.100:8047/?k=Ab3_-9zZqQ0x1Y2w3V4u"
WIDTH, HEIGHT = 6, 12
INK = {"▀": (0, 6), "▄": (6, 12), "█": (0, 12), "#": (0, 12), " ": (0, 0)}


def painted(lines):
    """White paper on a dark screen."""
    size = (len(lines[0]) * WIDTH, len(lines) * HEIGHT)
    paper = Image.new("L", size, 255)
    for row, line in enumerate(lines):
        for column, cell in enumerate(line):
            top, bottom = (row * HEIGHT + edge for edge in INK[cell])
            paper.paste(0, (column * WIDTH, top, (column + 1) * WIDTH, bottom))
    wall = Image.new("L", (size[0] + 80, size[1] + 80), 20)
    wall.paste(paper, (40, 40))
    return wall


@pytest.mark.parametrize("ascii", [False, True])
@pytest.mark.parametrize("url", [OPEN, PRIVATE])
def test_it_decodes(url, ascii):
    lines = qr_lines(url, ascii)
    assert len(set(map(len, lines))) == 1
    assert all(line.isascii() for line in lines) == ascii
    assert [code.text for code in zxingcpp.read_barcodes(painted(lines))] == [url]


def test_the_longest_links_fit_a_small_terminal():
    sizes = [(len(lines[0]), len(lines)) for lines in map(qr_lines, (OPEN, PRIVATE))]
    assert sizes == [(29, 15), (33, 17)]
