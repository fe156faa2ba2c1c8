"""How to play, with this table's house rules and the player's own keys."""

from collections.abc import Iterator
from textwrap import wrap

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from raider_tui.engine.games import GAMES, AnyRules, game_of, make_rules

from ...keys import KEYS
from ...present.rules import stakes_text, twists, value_text
from ...terminal.base_app import BaseApp
from ...widgets.dialog import Dialog
from ...widgets.dice import TINY
from ...widgets.hints import Hint, Hints
from ...widgets.rows import fitted, labelled, muted
from ..sign import dice_lines

# By game: a word for the margin, and what it means.
_HOW = {
    "raider": {
        "Aim": "Be the last with dice, and take the pot. You see only your cup.",
        "Bid": 'Say how many dice on the whole table show a face: "3 fives" means three or more.',
        "Raise": "Bid a higher count, or the same count of a higher face. "
        "4 twos and 3 sixes both beat 3 fives.",
        "Raider!": "Call the last bid a lie, and every cup is lifted. If the bid holds you lose "
        "a die; if not, the bidder does. The loser opens the next hand.",
        "Fold": "Sit out the hand. It costs no shells, but always a die.",
        "Bets": "Each bid or call pays the bet, and a bidder may push it up.",
        "Duel": "Two seats left with one die each bid on the total of the two.",
    },
    "cup": {
        "Aim": "Win each round's pot. There is one cup, and only its holder sees the dice.",
        "Bid": 'Say how many dice in the cup show a face: "2 fours" means two or more.',
        "Raise": "Bid more of the same face, or any count of a higher face. "
        "3 fours and 1 five both beat 2 fours.",
        "Take": "When the cup is offered to you, take it and look. Reroll any of the dice once, "
        "then you must raise. Once you take it, you cannot call.",
        "Liar!": "Call the bid, and the cup is lifted: whoever was right takes the pot. The next "
        "seat calls for free. Anyone else may, but doubles the pot if wrong.",
        "Manners": "Open low, and let the cup go round once before you call.",
    },
}
_EXAMPLES = {
    "raider": (((5, 2, 5), (6, 5), (3, 4, 5)), '"4 fives" holds; "5 fives" is a lie'),
    "cup": (((5, 2, 5, 6, 3),), '"2 fives" holds; "3 fives" is a lie'),
}
_PAGES = ("How to play", "House rules", "Keys")
_MARGIN = 9


class RulesHelp(Dialog[None]):
    """Of one table, or with no `rules` of each game in turn."""

    app = getters.app(BaseApp)
    DEFAULT_CSS = """
    RulesHelp #frame { width: 80; padding: 0 1 0 2; }
    RulesHelp VerticalScroll { height: 18; margin-top: 1; scrollbar-size: 1 1; }
    RulesHelp #frame #tabs { margin: 0; }
    """
    BINDINGS = [
        Binding("question_mark", "close", id="rules"),
        Binding("enter,q", "close"),
        Binding("left", "turn(-1)", priority=True),
        Binding("right,tab", "turn(1)", priority=True),
    ]

    def __init__(self, rules: AnyRules | None) -> None:
        super().__init__(game_of(rules).title if rules else "The rules")
        self._rules, self._page = rules, 0
        self._titles = _PAGES if rules else (*(game.title for game in GAMES.values()), "Keys")
        self._text, self._tabs = Static(), Hints(id="tabs")

    def body(self) -> ComposeResult:
        self.action_show(0)
        yield self._tabs
        yield VerticalScroll(self._text)
        yield Hints(
            Hint("←→", "page", "turn(1)"), Hint("↑↓", "scroll"), Hint("esc", "back", "close")
        )

    def action_turn(self, by: int) -> None:
        self.action_show((self._page + by) % len(self._titles))

    def action_show(self, page: int) -> None:
        self._page = page
        self._tabs.show(
            [Hint("", title, f"show({n})", n == page) for n, title in enumerate(self._titles)]
        )
        if page == len(self._titles) - 1:
            lines = self._keys()
        elif self._rules and page:
            lines = _house_rules(self._rules)
        else:
            rules = self._rules or make_rules(list(GAMES)[page])
            lines = _how_to_play(rules, self.app.settings.ascii)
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
    game = game_of(rules)
    if game.key in _EXAMPLES:
        cups, verdict = _EXAMPLES[game.key]
        dice = Content("  ").join(dice_lines(cup, TINY, ascii, lit=5)[0] for cup in cups)
        yield Content.assemble(" " * _MARGIN, dice, muted(f"  {verdict}"))
        yield Content()
    for word, text in _HOW.get(game.key, {"Raise": game.raise_rule}).items():
        yield from _entry(word, text)
    yield Content()
    yield from _entry("Stakes", f"{stakes_text(rules)}. It is all play money.")
    if unusual := twists(rules):
        yield from _entry("Here", f"At this table {'; '.join(unusual)}.")


def _house_rules(rules: AnyRules) -> Iterator[Content]:
    changes = rules.changes()
    for key, setting in sorted(rules.settings().items(), key=lambda item: item[0] not in changes):
        name = Content.styled(key.replace("_", " ").capitalize(), "bold $secondary")
        text = value_text(getattr(rules, key)) or "by lot"
        value = Content.styled(f"{text}*", "bold $primary") if key in changes else Content(text)
        first, *rest = wrap(setting.about, 53)
        yield fitted(name, 12) + fitted(value, 9) + muted(first)
        yield from (muted(" " * 21 + line) for line in rest)
