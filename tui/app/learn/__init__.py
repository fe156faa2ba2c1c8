"""A guided first hand of each game, played on the real table screen."""

from raider_tui.engine.games import make_rules

from ...present.rules import solo_ending
from ...terminal.base_app import BaseApp


async def learn(app: BaseApp, game_key: str) -> None:
    """Open a lesson over the present screen. It closes itself, and nothing of it is stored."""
    from raider_tui.engine.bots import BOT_NAMES
    from raider_tui.net.session.connect import solo

    from .lessons import LESSONS
    from .screen import LessonScreen

    lesson = LESSONS[game_key]
    # The same bots sit down for every learner, so that the seed tells the same story.
    name = app.player
    name = name if name and name.casefold() not in map(str.casefold, BOT_NAMES) else "Learner"
    changes = {**solo_ending(game_key), **lesson.rules, "clock": 0, "opener": name}
    rules = make_rules(game_key, changes=changes)
    session = await solo(name, rules, bots=2, level="normal", seed=lesson.seed, keep=False)
    await app.push_screen(LessonScreen(session, lesson))
