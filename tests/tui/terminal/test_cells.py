"""Characters that take no cell."""

import pytest

from raider_tui.tui.widgets.cells import cells


@pytest.mark.parametrize(
    ("text", "width"), [("\u200d", 0), ("\u0301a", 1), ("\ufe0fa", 1), ("\u200bé", 1)]
)
def test_text_may_begin_with_a_character_of_no_width(text, width):
    assert len(cells(text)) == width
