"""The form that sets up a table: to host, to play solo, or to change the game between games."""

from textual.binding import Binding

from raider_tui.engine.bots import LEVELS
from raider_tui.engine.games import game_of, make_rules
from raider_tui.engine.names import new_name
from raider_tui.engine.rules import MAX_SEATS
from raider_tui.engine.text import NAME_LENGTH, TABLE_NAME_LENGTH, clean, counted
from raider_tui.net.limits import MINUTES
from raider_tui.net.table.length import chooses_dice
from raider_tui.net.table.state import Table

from ...menus.game_form import GameForm
from ...present.length import about_minutes, length_text, limit_text
from ...present.rules import solo_ending, stakes_text, value_text
from ...rating_news import levels_to_play
from ...table_plan import TablePlan
from ...widgets.dials import Dial, Dials, turned
from ...widgets.rule_dials import RuleDials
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


class TableForm(GameForm[TablePlan]):
    DEFAULT_CSS = "TableForm Sign { height: 8; }"
    BINDINGS = [Binding("question_mark", "rules", "rules", id="rules")]

    def __init__(
        self, purpose: str, plan: TablePlan | None = None, table: Table | None = None
    ) -> None:
        """`table` is the one that is being changed."""
        self._sign = Sign()
        super().__init__(*_WORDS[purpose], self._sign)
        self.purpose, self._seats = purpose, len(table.names("seated")) if table else 0
        if table:
            plan = TablePlan(table.rules, minutes=table.minutes)
        elif purpose == "solo":  # a game of about five minutes
            plan = plan or TablePlan(make_rules(preset="quick", changes={"clock": 0}), bots=2)
        self.plan = plan or TablePlan(make_rules())
        self._player = ""  # the name that a new player types into the solo form
        self._advice: dict[str, str] = {}  # by game, on which level to play
        self._alone = purpose == "solo" or bool(table and table.solo)
        self._timed = bool(self.plan.minutes)
        self.rule_dials = RuleDials(self.plan.rules, self._usual)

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
        rules, game = self.rule_dials, game_of(self.rule_dials.rules).key
        if self._alone and self._timed != bool(self.plan.minutes):
            self._timed = not self._timed
            for key in solo_ending(game):
                rules.type(key, self._usual(game)[key])
        self.plan = self.plan.but(rules=rules.rules)
        house = rules.house_dials(self.app.size.width)
        if self.plan.minutes and chooses_dice(rules.rules):
            house = [each for each in house if isinstance(each, str) or each.id != "dice"]
        self._sign.display = not rules.unfolded
        self.show(*rules.game_dials(), *self._table_dials(), *house)

    def _table_dials(self) -> list[Dial]:
        plan, player = self.plan, self.app.player
        given = counted(plan.minutes, "minute") if plan.minutes else "no limit"
        about = limit_text(plan.rules, plan.minutes)
        length = Dial("minutes", "Length", given, about, numbers=range(MINUTES + 1))
        if self.purpose == "change":
            return [length]
        advice = self._advice.get(game_of(plan.rules).key)
        about = "Seats that the computer plays."
        dials = [
            Dial("bots", "Bots", str(plan.bots), about, numbers=self._bots),
            Dial("level", "Bots' level", plan.level, advice or _LEVELS[plan.level]),
        ]
        if self.purpose == "host":
            about, usual = "What friends see. Type to change it.", f"{player}'s table"
            seatless = "show the big screen" if plan.phones else "run it without playing"
            dials += [
                Dial("name", "Table name", plan.name, about, False, TABLE_NAME_LENGTH, blank=usual),
                Dial("phones", "Phones", value_text(plan.phones), "Friends scan a code to play."),
                *self.wifi_dials(plan.phones),
                Dial("private", "Private", value_text(plan.private), "Joining needs a short code."),
                Dial("playing", "Take a seat", value_text(plan.playing), f"Say no to {seatless}."),
            ]
        dials.append(length)
        if self.purpose == "solo" and not player:
            about, name = "Type it now, or leave it for later.", self._player
            dials.append(
                Dial("player", "Your name", name, about, False, NAME_LENGTH, blank=UNNAMED)
            )
        return dials

    def check(self) -> None:
        if clean(self._player):
            new_name(self._player)

    def outlook(self) -> str:
        return f"{stakes_text(self.plan.rules)}. {self._length()}"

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
                plan = plan.but(bots=plan.bots + event.by)
            case "level":
                plan = plan.but(level=turned(LEVELS, plan.level, event.by))
            case "minutes":
                stops = sorted({*_MINUTES, plan.minutes})
                plan = plan.but(minutes=turned(stops, plan.minutes, event.by))
            case "private" | "phones" | "playing":
                plan = plan.but(**{event.id: not getattr(plan, event.id)})
            case _:
                self.rule_dials.turn(event.id, event.by)
        self.plan = plan
        self.plan = plan.but(bots=min(max(plan.bots, self._bots[0]), self._bots[-1]))
        self.draw()

    def on_dials_counted(self, event: Dials.Counted) -> None:
        self.plan = self.plan.but(**{event.id: event.number})
        self.draw()

    def type(self, key: str, text: str) -> None:
        if key == "name":
            self.plan = self.plan.but(name=text)
        elif key == "player":
            self._player = text
        else:
            super().type(key, text)

    def submit(self) -> TablePlan:
        if player := clean(self._player):
            self.app.remember_name(player)
        return self.plan.but(name=clean(self.plan.name))

    def action_rules(self) -> None:
        self.app.push_screen(RulesHelp(self.plan.rules))
