"""The season's standings, with the form and rivals of whoever is pointed at."""

from collections.abc import Iterator

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import DataTable, Static

from raider_tui.engine.errors import RaiderError
from raider_tui.net.season.ratings import Ratings

from ...present.alone import SoloModel, solo_models, wins_text
from ...present.season import PersonModel, form_line, person_model, season_model
from ...present.words import signed
from ...widgets.dialog import Choice, QuestionDialog
from ...widgets.footer import Footer
from .listing import ListingScreen, lay_out

_HEADINGS = ("", "Name", "Rating", "Latest", "Games", "Wins", "Evenings", "Form")
_ALONE_HEADINGS = ("Name", "Game", "Rating", "Games", "Play next", "Form")
_NOT_ALONE = "No game against bots has ended yet. Play solo, and your rating starts."
_NO_HABIT = "No habit stands out yet. Hard reads them only from cups that were shown."
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_FIGURES = 66  # columns that the longest row takes, but for its form


class SeasonScreen(ListingScreen):
    DEFAULT_CSS = """
    SeasonScreen {
        #people { height: 1fr; }
        #person {
            height: 10; padding: 0 1; background: $surface; scrollbar-size: 0 1;
            border: round $line; border-title-color: $secondary; border-title-style: bold;
        }
        #person:focus { border: round $primary; }
        &.-roomy #person, &.-tall #person { height: 13; }
    }
    """
    BINDINGS = [
        Binding("a", "switch", "against bots"),
        Binding("left", "turn(-1)", "earlier", priority=True),
        Binding("right", "turn(1)", "later", priority=True),
        Binding("n", "new", "new season"),
        Binding("escape,q", "back", "back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.ratings: Ratings | None = None
        self._number, self._alone = 1, False
        self._rows: list[tuple[str, SoloModel | None]] = []  # each one's person
        self._people: DataTable[Text] = DataTable(id="people", cursor_type="row")
        self._details, self._footer = Static(), Footer()
        self._person = VerticalScroll(self._details, id="person")

    def compose(self) -> ComposeResult:
        self._people.border_title, self._person.display = "Season", False
        yield from (self._people, self.about, self.damage, self._person, self._footer)

    def on_mount(self) -> None:
        self._read()

    def on_resize(self) -> None:
        self._fill()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        seasons = len(self.ratings.titles) if self.ratings and not self._alone else 0
        if action == "turn":
            return 1 <= self._number + (1 if parameters == (1,) else -1) <= seasons
        return action != "new" or (self._number == seasons and bool(self._rows))

    def action_switch(self) -> None:
        self._alone = not self._alone
        self._fill(afresh=True)

    def action_turn(self, by: int) -> None:
        self._number += by
        self._fill(afresh=True)

    @work(exclusive=True, group="new")
    async def action_new(self) -> None:
        text = "Everyone starts again from 1000. This season is kept, and so is every game."
        answers = [Choice("no", "Not yet", "", "n"), Choice("yes", "Start a new season", "", "y")]
        answer = await self.app.push_screen_wait(
            QuestionDialog("Start a new season?", text, answers)
        )
        if answer == "yes" and self.ratings:
            try:
                self.ratings.start_season()
            except RaiderError as error:
                return self.show_damage([error])
            self._number = len(self.ratings.titles)
            self._fill(afresh=True)

    @work
    async def _read(self) -> None:
        if not (ratings := await self.read_all(Ratings)):
            return
        season = await self.in_thread(ratings.season)
        self.ratings, self._number = ratings, len(ratings.titles)
        self._alone = self._number == 1 and not (season and season.games) and bool(ratings.soloists)
        self.show_damage(ratings.damage)
        self._fill(afresh=True)

    def _fill(self, afresh: bool = False) -> None:
        """`afresh` points at the player's own row."""
        if not (ratings := self.ratings):
            return
        cursor = self._people.cursor_row
        (self._fill_alone if self._alone else self._fill_season)(ratings)
        if afresh:
            key_of = ratings.season(self._number).key_of
            keys, own = [key_of(name) for name, _ in self._rows], key_of(self.app.player)
            cursor = keys.index(own) if own in keys else 0
        self._people.move_cursor(row=cursor)
        self._footer.show(labels={"switch": "the season"} if self._alone else {})
        self.on_data_table_row_highlighted()

    def _fill_season(self, ratings: Ratings) -> None:
        model = season_model(ratings, self._number)
        self._rows = [(row.key, None) for row in model.rows]
        cells: list[tuple[str | Text, ...]] = [
            (
                str(row.place),
                row.name,
                Text(str(row.rating), "bold"),
                "" if row.change is None else signed(row.change),
                *map(str, (row.games, row.wins, row.evenings)),
                form_line(row.form, self._bars),
            )
            for row in model.rows
        ]
        lay_out(self._people, _HEADINGS, cells, self.size.width - 3)
        self._people.border_title = Content(f"{model.title} · {model.facts}")
        self.about.update(model.news)

    def _fill_alone(self, ratings: Ratings) -> None:
        rows = [(name, each) for name in ratings.soloists for each in solo_models(ratings, name)]
        self._rows = [*rows]
        cells: list[tuple[str | Text, ...]] = [
            (
                ratings.shown(name),
                each.title,
                Text(str(each.rating), "bold"),
                str(len(each.form) - 1),
                each.next_level,
                form_line(each.form, self._bars),
            )
            for name, each in rows
        ]
        lay_out(self._people, _ALONE_HEADINGS, cells, self.size.width - 3)
        self._people.border_title = "Against bots"
        self.about.update("The bots' ratings are fixed, and yours moves." if rows else _NOT_ALONE)

    @property
    def _bars(self) -> int:
        return max(self.size.width - _FIGURES, 8)

    def on_data_table_row_highlighted(self) -> None:
        self._person.display = bool(self._rows)
        if not (self.ratings and self._rows):
            return
        name, alone = self._rows[min(self._people.cursor_row, len(self._rows) - 1)]
        if alone:
            title, form, lines = self.ratings.shown(name), alone.form, _alone_lines(alone)
        else:
            person = person_model(self.ratings, name, self._number)
            assert person.row
            title, form, lines = person.name, person.row.form, _person_lines(person)
        chart = _chart(form, self.size.width - 12, 3 if self.app.size.height < 30 else 5)
        self._person.border_title = Content(title)
        self._details.update(Content("\n").join([*chart, *lines]))
        self._person.scroll_home(animate=False)


def _person_lines(person: PersonModel) -> Iterator[Content]:
    yield Content.styled(person.facts, "bold")
    if person.best_game:
        yield Content(person.best_game)
    # No-break spaces keep each score beside its name.
    scores = (
        f"{each.name} {each.ahead}–{each.behind}".replace(" ", "\xa0") for each in person.rivals
    )
    yield Content.assemble(("Ahead–behind: ", "$text-muted"), ", ".join(scores))


def _alone_lines(model: SoloModel) -> Iterator[Content]:
    yield Content.styled(f"Rating {model.rating} at {model.title}. {model.advice}", "bold")
    yield Content(wins_text(model))
    for habit in model.habits:
        yield Content.assemble(("Hard reads: ", "$text-muted"), habit)
    if not model.habits and model.has_habits:
        yield Content.styled(_NO_HABIT, "$text-muted")


def _chart(form: tuple[int, ...], width: int, height: int) -> Iterator[Content]:
    """The rating over time as columns, from the lowest that it has been to the highest."""
    low, high = min(form), max(form)
    across = min(width, 6 * len(form))
    shown = [form[round(at * (len(form) - 1) / max(across - 1, 1))] for at in range(across)]
    steps = len(_EIGHTHS) - 1
    levels = [1 + (each - low) * (height * steps - 1) // max(high - low, 1) for each in shown]
    for row in reversed(range(height)):
        label = high if row == height - 1 else "" if row else low
        bars = "".join(_EIGHTHS[min(max(level - row * steps, 0), steps)] for level in levels)
        yield Content.assemble((f"{label:>4} ", "$text-muted"), (bars, "$primary"))
