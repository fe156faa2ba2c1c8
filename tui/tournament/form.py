"""The form that sets a tournament or a night up, and says about how long it will take."""

from collections.abc import Iterable

from raider_tui.engine.rules import MAX_SEATS, MIN_SEATS
from raider_tui.engine.text import TABLE_NAME_LENGTH, clean, counted
from raider_tui.engine.tournament.limits import (
    MAX_BREAK,
    MAX_ENTRANTS,
    MAX_MINUTES,
    MAX_ROUNDS,
    MAX_WAIT,
    MIN_ENTRANTS,
)
from raider_tui.engine.tournament.night import table_rules
from raider_tui.engine.tournament.plan import Plan, event_rules, usual_settings
from raider_tui.engine.tournament.seating import table_sizes

from ..menus.game_form import GameForm
from ..present.length import length_text
from ..present.rules import value_text
from ..present.tournament import duration_text
from ..widgets.dials import Dial, Dials, stepped
from ..widgets.rule_dials import RuleDials
from .venue import EventOptions

HEADINGS = {False: "Run a tournament", True: "Run a game night"}  # by whether it is a night
_STOPS: dict[str, Iterable[int]] = {  # for the arrows. Any number up to the last can be typed
    "rounds": range(1, MAX_ROUNDS + 1),
    "table_size": range(MIN_SEATS, MAX_SEATS + 1),
    "final": (0, *range(MIN_SEATS, MAX_SEATS + 1)),
    "minutes": (0, 3, 5, 8, 10, 12, 15, 20, 25, 30, 45, 60, 90, 120, 180, 240, MAX_MINUTES),
    "break_seconds": (0, 15, 30, 60, 120, 180, 300, 600, MAX_BREAK),
    "wait": (0, 15, 30, 45, 60, 90, 120, MAX_WAIT),
    "expected": (MIN_ENTRANTS, 6, 8, 12, 16, 20, 24, 32, 48, 64, 96, MAX_ENTRANTS),
}


class TournamentForm(GameForm[EventOptions]):
    def __init__(self, setup: EventOptions | None = None, night: bool = False) -> None:
        verb = "Open the night" if night else "Open the sign-up"
        super().__init__(HEADINGS[night], verb, label=14)
        usual = Plan.usual(event_rules(night, "raider", "quick", {}), night)
        self._plan = setup.plan if setup and setup.plan else usual.but(minutes=0 if night else 12)
        self._usual_title = usual.title
        if self._plan.title == usual.title:
            self._plan = self._plan.but(title="")  # so that typing replaces it
        self._setup = setup or EventOptions(None, phones=True, night=night)
        self.rule_dials = RuleDials(self._plan.rules, lambda _: usual_settings(night))
        self._expected = max(self._setup.expected or 16, MIN_ENTRANTS)

    @property
    def plan(self) -> Plan:
        return self._plan.but(
            rules=self.rule_dials.rules, title=clean(self._plan.title) or self._usual_title
        )

    def check(self) -> None:
        self.plan.check()

    def draw(self) -> None:
        plan, setup, typed = self._plan, self._setup, "What the wall shows. Type to change it."
        house = self.rule_dials.house_dials(self.app.size.width)
        title = Dial("title", "Title", plan.title, typed, False, TABLE_NAME_LENGTH)
        people = f"{self._expected} people"
        self.show(
            title._replace(blank=self._usual_title),
            *self.rule_dials.game_dials(),
            *(self._night_dials() if plan.night else self._round_dials()),
            *self.wifi_dials(setup.phones),
            Dial("private", "Private", value_text(setup.private), "Entering needs a code."),
            _number("expected", "You expect", people, "Only for the estimate."),
            *(dial for dial in house if isinstance(dial, str) or dial.id != "opener"),
        )

    def _night_dials(self) -> list[Dial]:
        plan = self._plan
        minutes = counted(round(plan.minutes), "minute") if plan.minutes else "until you say"
        return [
            _number("table_size", "At a table", str(plan.table_size), "Up to 6 people share one."),
            _number("minutes", "It lasts", minutes, "Then come the winner and the awards."),
        ]

    def _round_dials(self) -> list[Dial]:
        plan, limit = self._plan, self.plan.limit
        final = f"top {plan.final}" if plan.final else "none"
        minutes = counted(round(limit / 60), "minute") if limit else "no limit"
        rest = "until you say" if plan.break_seconds is None else f"{plan.break_seconds:g} seconds"
        wait = f"{plan.wait:g} seconds" if plan.wait else "no wait"
        return [
            _number("rounds", "Rounds", str(plan.rounds), "Everyone plays in each."),
            _number("table_size", "At a table", str(plan.table_size), "Some may have fewer."),
            _number("final", "Final", final, "One more game, for the champion."),
            _number("minutes", "A round lasts", minutes, "Then every table plays its last hand."),
            _number("break_seconds", "A break lasts", rest, "Between rounds."),
            _number("wait", "Sitting down", wait, "Time for people to find their tables."),
            Dial("phones", "Phones", value_text(self._setup.phones), "They enter by a QR code."),
        ]

    def outlook(self) -> str:
        plan, people = self.plan, self._expected
        sizes = table_sizes(people, plan.seats_for(people))
        at = f"{people} people at {counted(len(sizes), 'table')}"
        if plan.night:
            return f"{at}. {length_text(table_rules(plan.rules, sizes[0]), sizes[0])}"
        return f"{at} take about {duration_text(plan.estimate(people))}."

    def on_dials_turned(self, event: Dials.Turned) -> None:
        key, setup = event.id, self._setup
        if key in _STOPS:
            now = self._expected if key == "expected" else getattr(self._plan, key)
            self._set(key, stepped(_STOPS[key], now or 0, event.by))
        elif key == "phones":
            self._setup = setup._replace(phones=not setup.phones)
        elif key == "private":
            self._setup = setup._replace(private=not setup.private)
        else:
            self.rule_dials.turn(key, event.by)
        self.draw()

    def on_dials_counted(self, event: Dials.Counted) -> None:
        self._set(event.id, event.number)
        self.draw()

    def _set(self, key: str, number: float) -> None:
        if key == "expected":
            self._expected = int(number)
        else:
            self._plan = self._plan.but(
                **{key: (number or None) if key == "break_seconds" else number}
            )

    def type(self, key: str, text: str) -> None:
        if key == "title":
            self._plan = self._plan.but(title=text)
        else:
            super().type(key, text)

    def submit(self) -> EventOptions:
        return self._setup._replace(plan=self.plan, expected=self._expected)


def _number(key: str, label: str, value: str, about: str) -> Dial:
    return Dial(key, label, value, about, numbers=range(min(_STOPS[key]), max(_STOPS[key]) + 1))
