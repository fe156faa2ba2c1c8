"""The form that sets up a table: to host, to play solo, or to change the game between games."""

from typing import TYPE_CHECKING, NamedTuple, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from raider_tui.engine.bots import LEVELS, Level
from raider_tui.engine.errors import BadSetting
from raider_tui.engine.games import GAMES, AnyRules, game_of, make_rules
from raider_tui.engine.rules import MAX_SEATS, Setting
from raider_tui.engine.text import NAME_LENGTH, TABLE_NAME_LENGTH, clean

from ...present.rules import length_text, nearest_preset, stakes_text, value_text
from ...widgets.dials import Dial, Dials, turned
from ...widgets.hints import Hint, Hints
from ...widgets.rows import muted

if TYPE_CHECKING:
    from ..shell import RaiderApp

_WORDS = {  # by purpose: the title, and the button
    "host": ("Host a table", "Open the table"),
    "solo": ("Play solo", "Cast the dice"),
    "change": ("Change the game", "Set the table"),
}
_ABOUT = {
    "raider": "A cup each. The last with dice wins the pot.",
    "cup": "One cup goes round. Each round has a pot.",
    "standard": "The game as it is usually played.",
    "quick": "Three dice each, for a much shorter game.",
    "grist": "No ante, big bets, echoes and an exact duel.",
    "wild": "Ones match any face, so bids run higher.",
    "blacktop": "The casino's: a double ante and a 5% rake.",
    "high-stakes": "For silver, and every turn feeds the pot.",
    "easy": "They make a beginner's mistakes.",
    "normal": "They play the odds and read your bids.",
    "hard": "They bluff well and rarely slip.",
}
# What most tables change comes first, and the network's timings last.
_FIRST = ("dice", "wild_ones", "coin", "purse", "ante", "feed", "min_bet", "max_bet", "clock")
_LAST = ("open_cups", "coach", "opener", "pause", "grace")
_VALUE, _ROOMY = 18, 100  # cells: a value with its arrows, and a screen where all have as many
_STOPS = (*range(7), 8, 10, 15, 20, 30, 45, 50, 60, 90, 100, 120, 200, 300, 500, 1000, 2000, 5000)


class Plan(NamedTuple):
    rules: AnyRules
    bots: int = 0
    level: Level = "normal"
    name: str = ""
    private: bool = False
    playing: bool = True


class TableForm(Screen[Plan | None]):
    app: "RaiderApp"
    BINDINGS = [Binding("escape", "dismiss"), Binding("question_mark", "rules", id="rules")]

    def __init__(self, purpose: str, plan: Plan | None = None, seats: int = 0) -> None:
        """`seats` is how many are already at a table that is being changed."""
        super().__init__(classes="sheet")
        self.purpose, self._seats = purpose, seats
        # Nobody is kept waiting by a player who is alone.
        self._usual = {"clock": "0"} if purpose == "solo" else {}
        bots = 3 if purpose == "solo" else 0
        self.plan = plan or Plan(make_rules(changes=self._usual), bots)
        self._game, self._preset = game_of(self.plan.rules).key, nearest_preset(self.plan.rules)
        changes = self.plan.rules.changes(self._preset)
        self._typed = {key: value_text(value) for key, value in changes.items()}
        self._fault: str | None = None
        self._dials, self._summary = Dials(), Static(id="summary")

    def compose(self) -> ComposeResult:
        title, verb = _WORDS[self.purpose]
        self._draw()
        with Vertical(id="sheet") as sheet:
            sheet.border_title = title
            yield self._dials
            yield self._summary
            yield Hints(
                Hint("enter", verb, "submit", main=True),
                Hint("↑↓", "move"),
                Hint("←→", "change"),
                Hint(self.app.key_for("rules"), "rules", "rules"),
                Hint("esc", "back", "dismiss"),
            )

    @property
    def _settings(self) -> dict[str, Setting]:
        settings = GAMES[self._game].rules_type.settings()
        middle = [key for key in settings if key not in (*_FIRST, *_LAST)]
        return {key: settings[key] for key in (*_FIRST, *middle, *_LAST) if key in settings}

    def _preset_value(self, key: str) -> str:
        return value_text(getattr(make_rules(self._game, self._preset), key))

    def _value(self, key: str) -> str:
        return self._typed[key] if key in self._typed else self._preset_value(key)

    def _draw(self) -> None:
        try:
            self.plan = self.plan._replace(rules=make_rules(self._game, self._preset, self._typed))
            self._fault = None
        except BadSetting as error:
            self._fault = str(error)
        rules = [self._rule_dial(setting) for setting in self._settings.values()]
        self._dials.set([*self._table_dials(), "House rules", *rules])
        self._sum_up()

    def _table_dials(self) -> list[Dial]:
        plan, game, preset = self.plan, self._game, self._preset
        dials = [
            Dial("game", "Game", GAMES[game].title, _ABOUT.get(game, "")),
            Dial("preset", "Preset", preset, _ABOUT.get(preset, "")),
        ]
        if self.purpose != "change":
            dials += [
                Dial("bots", "Bots", str(plan.bots), "Seats that the computer plays."),
                Dial("level", "Bots' level", plan.level, _ABOUT[plan.level]),
            ]
        if self.purpose == "host":
            about = "What friends see. Type to change it."
            dials += [
                Dial(
                    "name",
                    "Table name",
                    plan.name,
                    about,
                    False,
                    TABLE_NAME_LENGTH,
                    blank=f"{self.app.player}'s table",
                ),
                Dial("private", "Private", value_text(plan.private), "Joining needs a short code."),
                Dial(
                    "playing",
                    "Take a seat",
                    value_text(plan.playing),
                    "Say no to run it without playing.",
                ),
            ]
        return [dial._replace(width=_VALUE) for dial in dials]

    def _rule_dial(self, setting: Setting) -> Dial:
        key, value, is_name = setting.key, self._value(setting.key), setting.default == ""
        return Dial(
            key,
            key.replace("_", " ").capitalize(),
            value,
            setting.about,
            turns=not is_name,
            length=0 if setting.choices else NAME_LENGTH if is_name else 7,
            changed=value != self._usual.get(key, self._preset_value(key)),
            blank="by lot" if is_name else "",
            width=_VALUE if self.app.size.width >= _ROOMY else 10,
        )

    def on_resize(self) -> None:
        self._draw()

    def on_rows_moved(self) -> None:
        self._sum_up()

    def _sum_up(self) -> None:
        """What may be typed under the cursor, and what the rules come to."""
        plan, dial = self.plan, self._dials.dial
        seats = self._seats or plan.bots + plan.playing
        if self.purpose == "host" and seats < 4:
            seats = 4  # friends are still to come
        about = "Every line can be left as it is."
        if dial and dial.length and dial.id in self._settings:
            about = f"Type {self._settings[dial.id].allowed}{', or use the arrows' * dial.turns}."
        result = f"{stakes_text(plan.rules)}. {length_text(plan.rules, seats)}"
        self._summary.update(
            Content.styled(self._fault, "bold $error")
            if self._fault
            else Content("\n").join([muted(about), Content(result)]),
            layout=False,
        )

    def on_dials_turned(self, event: Dials.Turned) -> None:
        plan, key, by = self.plan, event.id, event.by
        match key:
            case "game":
                self._game, self._preset = turned(list(GAMES), self._game, by), "standard"
                self._keep_manners()
            case "preset":
                presets = list(GAMES[self._game].rules_type.presets)
                self._preset = turned(presets, self._preset, by)
                self._keep_manners()
            case "bots" | "playing":
                playing = plan.playing != (key == "playing")
                bots = plan.bots + by * (key == "bots")
                bots = min(max(bots, int(self.purpose == "solo")), MAX_SEATS - playing)
                self.plan = plan._replace(bots=bots, playing=playing)
            case "level":
                self.plan = plan._replace(level=cast(Level, turned(LEVELS, plan.level, by)))
            case "private":
                self.plan = plan._replace(private=not plan.private)
            case _:
                self._typed[key] = self._stepped(self._settings[key], by)
        self._draw()

    def _keep_manners(self) -> None:
        """Another game or preset brings its own rules, and leaves the table's habits alone."""
        self._typed = {k: v for k, v in self._typed.items() if k in ("clock", *_LAST)}

    def _stepped(self, setting: Setting, by: int) -> str:
        value = self._value(setting.key)
        if setting.choices:
            return turned([value_text(choice) for choice in setting.choices], value, by)
        try:
            now = float(value)
        except ValueError:
            return self._preset_value(setting.key)
        stop = next((stop for stop in _STOPS[::by] if (stop - now) * by > 0), None)
        stepped = value if stop is None else str(stop)
        try:
            make_rules(self._game, self._preset, {**self._typed, setting.key: stepped})
        except BadSetting:
            return stepped if self._fault else value  # the arrows stop at the end of the range
        return stepped

    def on_dials_typed(self, event: Dials.Typed) -> None:
        if event.id == "name":
            self.plan = self.plan._replace(name=event.text)
        else:
            self._typed[event.id] = event.text
        self._draw()

    def on_rows_chosen(self) -> None:
        self.action_submit()

    def action_submit(self) -> None:
        if self._fault:
            self.app.bell()
        elif self.app.screen is self:
            self.dismiss(self.plan._replace(name=clean(self.plan.name)))

    def action_rules(self) -> None:
        from .rules import RulesHelp

        self.app.push_screen(RulesHelp(self.plan.rules))
