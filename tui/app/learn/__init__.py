"""A guided first hand, or a game against a bot, played on the real table screen."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from raider_tui.engine.games import AnyRules, game_of

from ...terminal.base_app import BaseApp
from ...widgets.dialog import Choice, QuestionDialog

if TYPE_CHECKING:
    from .screen import PracticeScreen


async def learn(app: BaseApp, rules: AnyRules) -> None:
    """Opens a lesson over the present screen. It closes itself, and nothing of it is stored."""
    await app.push_screen(await _open(app, rules, guided=True))


async def practise(
    app: BaseApp, waiting_for: Callable[[], AnyRules | None], closed: Callable[[], None]
) -> None:
    """Offers a lesson or a bot. `waiting_for` gives the rules to come, or None once they play."""
    from ...lessons import LESSONS

    if not (rules := waiting_for()):
        return app.notify("You can practise while you wait for a game.")
    choices = [
        Choice("hand", "Practice hand", "Learn these rules in about a minute.", "p"),
        Choice("game", "Play a bot", "A whole game, which counts for nothing.", "b"),
    ]
    if game_of(rules).key not in LESSONS:
        del choices[0]
    question = QuestionDialog("While you wait", "It gives way when your real game starts.", choices)
    chosen = await app.push_screen_wait(question)
    if chosen and (rules := waiting_for()):
        screen = await _open(app, rules, chosen == "hand")
        if waiting_for():
            await app.push_screen(screen, lambda _: closed())
        else:
            await screen.source.leave()


def is_practising(app: BaseApp) -> bool:
    return any(screen.has_class("-practice") for screen in app.screen_stack)


async def end_practice(app: BaseApp) -> None:
    """Closes a practice table, and whatever lies over it."""
    while is_practising(app):
        app.hold_keys()  # a key that was meant for it must not be played at the real table
        await app.pop_screen()


async def _open(app: BaseApp, rules: AnyRules, guided: bool) -> "PracticeScreen":
    from ...lessons import LESSONS
    from ...lessons.opening import open_practice
    from .screen import LessonScreen, PracticeScreen

    session = await open_practice(app.player, rules, guided)
    return LessonScreen(session, LESSONS[game_of(rules).key]) if guided else PracticeScreen(session)
