"""What each line of the home screen's menu does."""

from raider_tui.engine.games import GAMES, game_of
from raider_tui.engine.text import listed
from raider_tui.net.source import Source
from raider_tui.net.table.state import Table

from ..terminal.base_app import Joining
from ..widgets.dialog import Ask, Choice
from .dialogs.prompts import address_prompt
from .dialogs.table_form import Plan, TableForm
from .home.screen import HomeScreen
from .join_flow import Arrival, choose_table

_LESSONS = {
    "raider": "Everyone has a cup. Outlast the table.",
    "cup": "One cup goes round. Bluff it on.",
}


async def run_errand(home: HomeScreen, errand: str) -> None:
    app = home.app
    match errand:
        case "solo" | "host":
            await _open_table(home, errand)
        case "join":
            await Arrival(app).join(Joining())
        case "table" if table := home.nearby.pointed_at:
            await Arrival(app).join(Joining(table))
        case "address":
            await _by_address(home, "Join")
        case "watch":
            await _watch(home)
        case "resume":
            await _resume(home)
        case "learn":
            await _learn(home)
        case "history":
            from .history.screen import HistoryScreen

            home.nearby.rest()
            await app.push_screen(HistoryScreen())
        case "settings":
            from .dialogs.settings import SettingsScreen

            await app.push_screen(SettingsScreen())
        case "doctor":
            from .dialogs.doctor import Doctor

            await app.push_screen(Doctor(app.interface))


async def _open_table(home: HomeScreen, purpose: str) -> None:
    """A table that cannot be opened leads back to the form, as it was filled in."""
    app = home.app
    if not await app.ask_name():
        return
    while plan := await app.push_screen_wait(TableForm(purpose, app.plans.get(purpose))):
        app.plans[purpose] = plan
        if await _open(home, plan, alone=purpose == "solo"):
            return


async def _open(home: HomeScreen, plan: Plan, alone: bool) -> bool:
    async def opener(name: str) -> Source:
        from raider_tui.net.session import connect

        if alone:
            return await connect.solo(name, plan.rules, bots=plan.bots, level=plan.level)
        return await connect.host(
            name,
            plan.rules,
            table_name=plan.name or None,
            bots=plan.bots,
            level=plan.level,
            private=plan.private,
            spectate=not plan.playing,
            interface=home.app.interface,
        )

    return await Arrival(home.app).open(opener)


async def _by_address(home: HomeScreen, verb: str) -> None:
    app = home.app
    typed: str | None = ""
    while typed := await app.push_screen_wait(address_prompt(verb, typed or "")):
        if await Arrival(app).join(Joining(typed), watching=verb == "Watch"):
            return


async def _watch(home: HomeScreen) -> None:
    tables = home.nearby.tables
    if not tables:
        return await _by_address(home, "Watch")
    table = home.nearby.pointed_at or (
        tables[0] if len(tables) == 1 else await choose_table(home.app, "Watch a table", tables)
    )
    if table:
        await Arrival(home.app).join(Joining(table), watching=True)


async def _resume(home: HomeScreen) -> None:
    app = home.app
    choices = [Choice(table.id, table.name, _as_left(table)) for table in home.unfinished]
    if not choices:
        return app.notify("You have no unfinished game.")
    game = await app.push_screen_wait(Ask("Resume a game", "The latest comes first.", choices))

    async def opener(name: str) -> Source:
        from raider_tui.net.session.connect import resume

        return await resume(name, game, interface=app.interface)

    if game:
        await Arrival(app).open(opener, "Finding the game, and whoever else was in it…")


def _as_left(table: Table) -> str:
    game = table.game
    when = f"{game.hand_word} {game.hand}" if game and table.running else "between games"
    return f"{game_of(table.rules).title} · {when} · {listed(table.names('seated'))}"


async def _learn(home: HomeScreen) -> None:
    choices = [Choice(key, game.title, _LESSONS.get(key, "")) for key, game in GAMES.items()]
    question = Ask("Learn", "A guided first hand takes about two minutes. Which game?", choices)
    if game := await home.app.push_screen_wait(question):
        from .learn import learn

        home.nearby.rest()
        await learn(home.app, game)
