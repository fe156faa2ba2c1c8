"""The real app under a pilot. Tables are real ones on loopback; only the list of them is told."""

from contextlib import AsyncExitStack, asynccontextmanager
from unittest.mock import patch

from raider_tui.engine.games import make_rules
from raider_tui.net.lan.listing import Listing
from raider_tui.net.session import connect
from raider_tui.tui.app.shell import RaiderApp
from raider_tui.tui.settings import Settings, save_settings
from tests.screenshots.camera import text_of, until

LOOPBACK = "127.0.0.1"


def listing(name, people, *, bots=0, game="raider", preset="standard", phase="lobby", **more):
    seats = len(people) + bots
    people = () if more.get("private") else tuple(people)
    rules, host = make_rules(game, preset), next(iter(people), "")
    return Listing(
        name.encode().hex()[:20].ljust(20, "0"),
        name,
        rules,
        phase,
        host,
        people,
        seats,
        8 - seats,
        **more,
    )


EVENING = (
    listing("The Blacktop", ("Bo", "Cy", "Di"), bots=1, preset="wild"),
    listing("Zoë's table", ("Zoë", "Eve", "Flo", "Gus", "Hal"), game="cup", phase="playing"),
    listing("The back room", ("Ivy", "Jo"), private=True),
)


class Grapevine:
    """Stands in for the browser, so that a test never hears another test's tables."""

    def __init__(self, tables=()):
        self.tables, self.problem, self._listeners = list(tables), None, []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        self._listeners.clear()

    def subscribe(self, listener):
        self._listeners.append(listener)

    async def look(self, *_):
        return self.tables

    def tell(self, *tables, problem=None):
        self.tables, self.problem = list(tables), problem
        for listener in self._listeners:
            listener()


class Guest:
    """Somebody at the keyboard."""

    def __init__(self, pilot, grapevine):
        self.pilot, self.app, self.grapevine = pilot, pilot.app, grapevine

    @property
    def text(self):
        return text_of(self.app)

    @property
    def words(self):
        """The screen with its frames and line breaks taken out."""
        return " ".join(self.text.replace("│", " ").split())

    @property
    def view(self):
        return self.app.controller.source.view

    @property
    def table(self):
        return self.view.table

    async def until(self, condition):
        try:
            await until(condition)
        except TimeoutError:
            raise AssertionError(f"It never came to pass:\n{self.text}") from None

    async def sees(self, *phrases):
        await self.until(lambda: all(phrase in self.words for phrase in phrases))

    async def reaches(self, screen):
        await self.until(
            lambda: type(self.app.screen).__name__ == screen and self.app.screen.is_mounted
        )
        await self.pilot.pause(0)

    async def press(self, *keys):
        for key in keys:
            await self.until(lambda: self.app.takes_keys)
            await self.pilot.press(key)

    async def answer(self, text):
        self.app.screen.query_one("Input").value = text
        await self.press("enter")

    async def click(self, phrase, across=0):
        """The last place where some words are. Only for lines of narrow characters."""
        await self.sees(phrase)
        await self.until(lambda: self.app.takes_keys)
        await self.pilot.pause()  # a list that has just grown may still move
        rows = enumerate(self.text.splitlines())
        x, y = [(row.index(phrase), y) for y, row in rows if phrase in row][-1]
        await self.pilot.click(offset=(x + across, y))


@asynccontextmanager
async def visit(
    opener=None,
    *,
    size=(80, 24),
    tables=(),
    joining=None,
    serving=None,
    night=None,
    name="Ann",
    **settings,
):
    """With no `name` and no settings, whatever settings file there is stays as it is."""
    if name or settings:
        save_settings(Settings(name=name or "", **settings))
    import raider_tui.net.session.background  # noqa: F401  it binds the real browser, which tables still need

    grapevine = Grapevine(tables)
    with patch("raider_tui.net.lan.browser.Browser", lambda _: grapevine):
        app = RaiderApp(joining or opener, interface=LOOPBACK, serving=serving, event=night)
        async with app.run_test(size=size, notifications=True) as pilot:
            await pilot.pause(0)
            yield Guest(pilot, grapevine)


@asynccontextmanager
async def seated_at(source, first=None, **options):
    """The app at a table that the test already holds."""

    async def opener(_):
        return source

    async with visit(opener, **options) as guest:
        await guest.reaches(first or ("GameScreen" if source.view.table.running else "LobbyScreen"))
        yield guest


class Friends(AsyncExitStack):
    """People without a screen. They all leave when the test ends."""

    async def host(self, name="Bo", game="raider", rules=None, **options):
        rules = make_rules(game, changes={"pause": 0, "clock": 0, **(rules or {})})
        return self._kept(await connect.host(name, rules, port=0, interface=LOOPBACK, **options))

    async def join(self, name, host):
        address = host.addresses[0]
        return self._kept(await connect.join(name, address, code=host.code, interface=LOOPBACK))

    def _kept(self, session):
        self.push_async_callback(session.leave)
        return session
