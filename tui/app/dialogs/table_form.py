"""The form that sets up a table: to host, to play solo, or to change the game between games."""

from typing import NamedTuple

from msgspec import structs
from textual import getters
from textual.binding import Binding
from textual.content import Content

from raider_tui.engine.bots import LEVELS, Level
from raider_tui.engine.errors import BadSetting
from raider_tui.engine.games import AnyRules, game_of, make_rules
from raider_tui.engine.names import new_name
from raider_tui.engine.rules import MAX_SEATS
from raider_tui.engine.text import NAME_LENGTH, TABLE_NAME_LENGTH, clean, counted
from raider_tui.net.limits import MINUTES
from raider_tui.net.table.length import chooses_dice
from raider_tui.net.table.state import Table

from ...last_time import LastTable
from ...present.length import about_minutes, length_text, limit_text
from ...present.rules import solo_ending, stakes_text, value_text
from ...rating_news import levels_to_play
from ...terminal.base_app import BaseApp
from ...widgets.dials import Dial, Dials, Form, turned
from ...widgets.footer import Footer
from ...widgets.rows import muted
from ...widgets.rule_dials import RuleDials
from ...widgets.wifi_dials import WifiDials
from ..sign import Sign
from .rules import RulesHelp

_WORDS = {  # by purpose: the title, and the button
    "host": ("Host a table", "Open the table"),
    "solo": ("Play solo", "Cast the dice"),
    "change": ("Change the game", "Set the table"),
}
_LEVELS = {
    "easy": "They make a beginner's mistakes.",
    "normal": "They play the odds and read your bids.",
    "hard": "They bluff well and rarely slip.",
}
_MINUTES = (0, 5, 10, 15, 20, 30, 45, 60)
_USUAL_SEATS = 4
UNNAMED = "Player"  # at a solo game, until a name is given


class TablePlan(NamedTuple):
    rules: AnyRules
    bots: int = 0
    level: Level = "normal"
    name: str = ""  # the table's
    private: bool = False
    playing: bool = True
    phones: bool = False
    player: str = ""  # the name that a new player typed into the solo form
    minutes: int = 0  # that a game is given

    @classmethod
    def from_last_time(cls, last: LastTable) -> "TablePlan":
        name = clean(last.name, TABLE_NAME_LENGTH)
        return cls(**structs.asdict(last))._replace(name=name)

    def for_next_time(self) -> LastTable:
        return LastTable(**{field: getattr(self, field) for field in LastTable.__struct_fields__})


class TableForm(Form[TablePlan | None]):
    app = getters.app(BaseApp)
    DEFAULT_CSS = "TableForm Sign { height: 8; }"
    BINDINGS = [Binding("question_mark", "rules", "rules", id="rules")]

    def __init__(
        self, purpose: str, plan: TablePlan | None = None, table: Table | None = None
    ) -> None:
        """`table` is the one that is being changed."""
        title, verb = _WORDS[purpose]
        self._sign = Sign()
        super().__init__(title, Footer("select", {"select": verb}), self._sign)
        self.purpose, self._seats = purpose, len(table.names("seated")) if table else 0
        if purpose == "solo":  # a game of about five minutes
            plan = plan or TablePlan(make_rules(preset="quick", changes={"clock": 0}), bots=2)
        self.plan = plan or TablePlan(make_rules())
        if table:
            self.plan = self.plan._replace(minutes=table.minutes)
        self._wifi = WifiDials(self.app.wifi)
        self._advice: dict[str, str] = {}  # by game, on which level to play
        self._alone = purpose == "solo" or bool(table and table.solo)
        self._timed = bool(self.plan.minutes)
        self._rules = RuleDials(self.plan.rules, self._usual)

    def _usual(self, game: str) -> dict[str, str]:
        """Nobody waits for a player alone. A time limit takes the place of their game's ending."""
        ending = dict.fromkeys(solo_ending(game), "0") if self._timed else solo_ending(game)
        return {"clock": "0", **ending} if self._alone else {}

    async def _read_advice(self) -> None:
        self._advice = await levels_to_play(self.app.player or UNNAMED)
        self.draw()

    def on_mount(self) -> None:
        if self.purpose == "solo":
            self.run_worker(self._read_advice())

    @property
    def _bots(self) -> range:
        return range(self.purpose == "solo", MAX_SEATS - self.plan.playing + 1)

    def draw(self) -> None:
        rules, game = self._rules, game_of(self._rules.rules).key
        if self._alone and self._timed != bool(self.plan.minutes):
            self._timed = not self._timed
            for key in solo_ending(game):
                rules.type(key, self._usual(game)[key])
        self.plan = self.plan._replace(rules=rules.rules)
        house = rules.house_dials(self.app.size.width)
        if self.plan.minutes and chooses_dice(rules.rules):
            house = [each for each in house if isinstance(each, str) or each.id != "dice"]
        self._sign.display = not rules.unfolded
        self.dials.set([*rules.game_dials(), *self._table_dials(), *house])
        self.on_option_list_option_highlighted()

    def _table_dials(self) -> list[Dial]:
        plan, player = self.plan, self.app.player
        given = counted(plan.minutes, "minute") if plan.minutes else "no limit"
        length = Dial(
            "minutes",
            "Length",
            given,
            limit_text(plan.rules, plan.minutes),
            numbers=range(MINUTES + 1),
        )
        if self.purpose == "change":
            return [length]
        advice = self._advice.get(game_of(plan.rules).key)
        dials = [
            Dial(
                "bots", "Bots", str(plan.bots), "Seats that the computer plays.", numbers=self._bots
            ),
            Dial("level", "Bots' level", plan.level, advice or _LEVELS[plan.level]),
        ]
        if self.purpose == "host":
            about, usual = "What friends see. Type to change it.", f"{player}'s table"
            seat = (
                f"Say no to {'show the big screen' if plan.phones else 'run it without playing'}."
            )
            dials += [
                Dial("name", "Table name", plan.name, about, False, TABLE_NAME_LENGTH, blank=usual),
                Dial("phones", "Phones", value_text(plan.phones), "Friends scan a code to play."),
                *(self._wifi.dials() if plan.phones else []),
                Dial("private", "Private", value_text(plan.private), "Joining needs a short code."),
                Dial("playing", "Take a seat", value_text(plan.playing), seat),
            ]
        dials.append(length)
        if self.purpose == "solo" and not player:
            about = "Type it now, or leave it for later."
            dials += [
                Dial("player", "Your name", plan.player, about, False, NAME_LENGTH, blank=UNNAMED)
            ]
        return dials

    @property
    def _fault(self) -> str | None:
        try:
            if clean(self.plan.player):
                new_name(self.plan.player)
        except BadSetting as error:
            return str(error)
        return self._rules.fault or (self._wifi.fault if self.plan.phones else None)

    def on_resize(self) -> None:
        self.draw()

    def on_option_list_option_highlighted(self) -> None:
        """Says what may be typed under the cursor, and what the rules come to."""
        plan = self.plan
        about = self._rules.typing_help(self.dials.dial) or "Every line can be left as it is."
        result = f"\n{stakes_text(plan.rules)}. {self._length()}"
        fault = self._fault and Content.styled(self._fault, "bold $error")
        self.summary.update(fault or muted(about) + result)

    def _length(self) -> str:
        plan = self.plan
        seats = self._seats or plan.bots + plan.playing
        if self.purpose != "host":
            return length_text(plan.rules, seats, plan.minutes)
        seats = max(seats, _USUAL_SEATS)  # friends are still to come
        few, full = (about_minutes(plan.rules, n, plan.minutes) for n in (seats, MAX_SEATS))
        if few is None or few == full:
            return length_text(plan.rules, seats, plan.minutes)
        return f"About {few} min for {seats} seats, {full} for {MAX_SEATS}."

    def on_dials_turned(self, event: Dials.Turned) -> None:
        plan = self.plan
        match event.id:
            case "bots":
                plan = plan._replace(bots=plan.bots + event.by)
            case "level":
                plan = plan._replace(level=turned(LEVELS, plan.level, event.by))
            case "minutes":
                stops = sorted({*_MINUTES, plan.minutes})
                plan = plan._replace(minutes=turned(stops, plan.minutes, event.by))
            case "private":
                plan = plan._replace(private=not plan.private)
            case "phones":
                plan = plan._replace(phones=not plan.phones)
            case "playing":
                plan = plan._replace(playing=not plan.playing)
            case _:
                self._rules.turn(event.id, event.by)
        self.plan = plan
        self.plan = plan._replace(bots=min(max(plan.bots, self._bots[0]), self._bots[-1]))
        self.draw()

    def on_dials_counted(self, event: Dials.Counted) -> None:
        if event.id == "bots":
            self.plan = self.plan._replace(bots=event.number)
        else:
            self.plan = self.plan._replace(minutes=event.number)
        self.draw()

    def on_dials_typed(self, event: Dials.Typed) -> None:
        if event.id == "name":
            self.plan = self.plan._replace(name=event.text)
        elif event.id == "player":
            self.plan = self.plan._replace(player=event.text)
        elif not self._wifi.type(event.id, event.text):
            self._rules.type(event.id, event.text)
        self.draw()

    def on_option_list_option_selected(self) -> None:
        plan = self.plan
        if self._fault:
            self.app.bell()
        elif self.app.screen is self:
            self.app.wifi = self._wifi.wifi if plan.phones else self.app.wifi
            self.dismiss(plan._replace(name=clean(plan.name), player=clean(plan.player)))

    def action_rules(self) -> None:
        self.app.push_screen(RulesHelp(self.plan.rules))
