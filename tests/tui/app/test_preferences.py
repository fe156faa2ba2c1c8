import pytest
from rich.segment import Segment
from rich.style import Style
from textual.color import Color

from raider_tui.tui.settings import Settings, load_settings, settings_path
from raider_tui.tui.terminal.filters import AsciiOnly, FewColours
from raider_tui.tui.terminal.themes import THEMES
from tests.screenshots.camera import lines_of
from tests.tui.table.rig import Rig

from .tavern import EVENING, seated_at, visit


async def test_a_change_takes_effect_and_is_kept_at_once():
    async with visit() as ann:
        await ann.press("o")
        await ann.reaches("SettingsScreen")
        await ann.press("enter")
        await ann.answer("Annie")
        await ann.press("down", "right")
        await ann.click("› Keep your cup covered")
        await ann.until(lambda: ann.app.settings.hidden_cup)
        assert ann.app.theme == "light"
        assert load_settings() == Settings(name="Annie", theme="light", hidden_cup=True)
        await ann.press("escape")
        await ann.sees("Welcome, Annie")


async def test_a_key_is_changed_at_the_table_and_a_clash_is_refused():
    async with seated_at(Rig().moves("cast"), reduced_motion=True) as ann:
        await ann.press("m", "o")
        await ann.reaches("SettingsScreen")
        await ann.press("end", "up", "up", "enter", "f")
        await ann.sees('already used for "fold"')
        await ann.press("comma", "escape")
        await ann.reaches("GameScreen")
        assert load_settings().keys == {"menu": ","}
        await ann.press("m")
        assert type(ann.app.screen).__name__ == "GameScreen"
        await ann.press("comma")
        await ann.sees("Standings")


async def test_a_broken_file_is_named_and_never_overwritten(home):
    home.mkdir()
    broken = b'name = "Ann"\ntheme = "plaid"\n'
    settings_path().write_bytes(broken)
    async with visit(name=None) as ann:
        await ann.sees("Using the default settings")
        assert "settings.toml, line 2" in ann.app.settings_problem
        ann.app.clear_notifications()
        await ann.press("o")
        await ann.reaches("SettingsScreen")
        await ann.press("down", "right")
        await ann.sees("Changes are not saved.")
        assert ann.app.theme == "light"
    assert settings_path().read_bytes() == broken


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
async def test_ascii_leaves_no_other_character_on_any_screen(size):
    async with visit(size=size, tables=EVENING, ascii=True) as ann:
        for key, words in (
            ("x", "Zoe's"),
            ("h", "Preset"),
            ("o", "Bell"),
            ("question_mark", "Aim"),
        ):
            await ann.press(key)
            await ann.sees(words)
            assert ann.text.isascii()
            await ann.press("escape")


async def test_no_color_leaves_none_and_the_cursor_still_shows(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with visit(tables=EVENING) as ann:
        await ann.sees("▸ Play solo", "The Blacktop")
        styles = {segment.style for row in lines_of(ann.app) for segment in row if segment.style}
        assert all(c is None or c.is_default for s in styles for c in (s.color, s.bgcolor))


def test_ascii_keeps_every_width():
    [plain] = AsciiOnly().apply([Segment("╭─ Zoë 骰 ●")], Color(0, 0, 0))
    assert plain.text == "+- Zoe ?? o"


def reduced(ink, paper, colours, dark):
    segment = Segment("x", Style(color=ink, bgcolor=paper))
    return FewColours(colours, dark).apply([segment], Color(0, 0, 0))[0].style


def inks(theme):
    named = ("foreground", "primary", "secondary", "accent", "success", "warning", "error")
    return [*(getattr(theme, name) for name in named), theme.variables["text-muted"]]


def luminance(colour):
    parts = Color.parse(colour).normalized
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05


@pytest.mark.parametrize("theme", THEMES, ids=lambda theme: theme.name)
def test_text_stands_out_in_every_theme_and_in_few_colours(theme):
    for ink in inks(theme):
        dim, bright = sorted([luminance(ink), luminance(theme.background)])
        assert bright / dim >= (7 if theme.name == "high-contrast" else 4.5)  # WCAG's AAA and AA
        for colours in (16, 256):
            style = reduced(ink, theme.background, colours, theme.dark)
            assert style.color.number < colours
            assert style.color != style.bgcolor


def test_ivory_does_not_turn_pink_in_256_colours():
    assert reduced("#f0e3c8", "#17110d", 256, True).color.get_truecolor().hex == "#ffffd7"
