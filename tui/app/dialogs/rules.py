"""How to play, with this table's house rules and the player's own keys."""

from collections.abc import Iterator
from textwrap import wrap

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static, Tab, Tabs

from raider_tui.engine.games import GAMES, AnyRules, game_of, make_rules
from raider_tui.engine.rules import Setting

from ...keys import KEYS
from ...present.rule_groups import rule_groups
from ...present.rules import guide, stakes_text, twists, value_text
from ...terminal.base_app import BaseApp
from ...widgets.dialog import Dialog, Scroller
from ...widgets.dice import TINY
from ...widgets.rows import fitted, labelled, muted
from ..sign import dice_lines

_PAGES = ("How to play", "House rules", "Keys")
_MARGIN = 9


class RulesHelp(Dialog[None]):
    """Of one table, or with no `rules` of each game in turn."""

    app = getters.app(BaseApp)
    DEFAULT_CSS = """
    RulesHelp #frame { width: 80; padding: 0 1 0 2; }
    RulesHelp #frame Scroller { height: 18; }
    RulesHelp Tab { color: $text-muted; }
    RulesHelp Tab.-active { color: $background; background: $primary; text-style: bold; }
    RulesHelp Underline { display: none; }
    """
    AUTO_FOCUS = "Scroller"
    BINDINGS = [
        Binding("question_mark", "close", id="rules"),
        Binding("enter,q", "close"),
        Binding("left", "turn(-1)", priority=True),
        Binding("right,tab", "turn(1)", "page", key_display="←→", priority=True),
    ]

    def __init__(self, rules: AnyRules | None) -> None:
        super().__init__(game_of(rules).title if rules else "The rules")
        titles = _PAGES if rules else (*(game.title for game in GAMES.values()), "Keys")
        self._tabs = Tabs(*(Tab(title, id=f"page-{n}") for n, title in enumerate(titles)))
        self._tabs.can_focus = False
        self._rules, self._text = rules, Static()

    def body(self) -> ComposeResult:
        self._show(0)
        yield self._tabs
        yield Scroller(self._text)

    def action_turn(self, by: int) -> None:
        self._tabs.action_next_tab() if by > 0 else self._tabs.action_previous_tab()

    def on_tabs_tab_activated(self) -> None:
        self._show(int(self._tabs.active.removeprefix("page-")))
        self.call_after_refresh(self.refresh_bindings)

    def _show(self, page: int) -> None:
        if page == (len(_PAGES) - 1 if self._rules else len(GAMES)):
            lines = self._keys()
        elif self._rules and page:
            lines = _house_rules(self._rules)
        else:
            lines = _how_to_play(self._rules or make_rules(list(GAMES)[page]), self.app.ascii)
        self._text.update(Content("\n").join(lines))

    def _keys(self) -> Iterator[Content]:
        keys = {
            "arrows": "Choose the count and the face of your bid",
            "1 to 6": "Jump to the lowest bid on that face",
            "+ -": "Change the bet",
            **{self.app.key_for(action): key.about for action, key in KEYS.items()},
            "ctrl+c": "Quit at once, keeping your seat",
        }
        for key, about in keys.items():
            yield from _entry(key, about)


def _entry(word: str, text: str) -> Iterator[Content]:
    return labelled(word, text, _MARGIN, 74)


def _how_to_play(rules: AnyRules, ascii: bool) -> Iterator[Content]:
    about = guide(rules)
    if about.example:
        cups, verdict = about.example
        lit = (5, 1) if rules.wild_ones else (5,)
        dice = Content("  ").join(dice_lines(cup, TINY, ascii, lit)[0] for cup in cups)
        yield Content.assemble(" " * _MARGIN, dice, muted(f"  {verdict}"))
        yield Content()
    for word, text in (about.how or {"Rules": " ".join(about.primer)}).items():
        yield from _entry(word, text)
    yield Content()
    if rules.money:
        yield from _entry("Stakes", f"{stakes_text(rules)}. It is all play money.")
    if unusual := twists(rules):
        yield from _entry("Here", f"At this table {'; '.join(unusual)}.")


def _house_rules(rules: AnyRules) -> Iterator[Content]:
    """Those that differ from the standard game come first."""
    changes, groups = rules.changes(), rule_groups(type(rules))
    changed = [each for group in groups.values() for each in group if each.key in changes]
    usual = {name: [s for s in group if s not in changed] for name, group in groups.items()}
    for heading, settings in {"Changed here": changed, **usual}.items():
        if settings:
            yield Content.styled(heading, "bold $primary")
        for setting in settings:
            yield from _house_rule(setting, getattr(rules, setting.key), setting in changed)


def _house_rule(setting: Setting, chosen: object, changed: bool) -> Iterator[Content]:
    name = Content.styled(setting.key.replace("_", " ").capitalize(), "bold $secondary")
    text = value_text(chosen) or "by lot"
    value = Content.styled(f"{text}*", "bold $primary") if changed else Content(text)
    first, *rest = wrap(setting.about, 52)
    yield " " + fitted(name, 12) + fitted(value, 9) + muted(first)
    yield from (muted(" " * 22 + line) for line in rest)
