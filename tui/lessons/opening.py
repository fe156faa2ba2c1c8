"""Opens a table for practice, in this process. Nothing of it is stored."""

from raider_tui.engine.bots import BOT_NAMES
from raider_tui.engine.games import AnyRules, game_of, make_rules
from raider_tui.net.session.connect import solo
from raider_tui.net.session.session import Session

from ..present.rules import solo_ending
from . import LESSONS

_LESSON_BOTS = 2
_PACE = ("pause", "coach", "window")  # a lesson keeps its own


async def open_practice(name: str | None, rules: AnyRules, guided: bool) -> Session:
    """A lesson's table or a game against one bot, with these house rules and no clock."""
    key, name = game_of(rules).key, _learner_name(name)
    house = {setting: value for setting, value in rules.changes().items() if setting not in _PACE}
    lesson = LESSONS[key] if guided else None
    changes = {**solo_ending(key), **house, **(lesson.rules if lesson else {})}
    own = make_rules(key, changes={**changes, "clock": 0, "opener": name})
    bots, seed = (_LESSON_BOTS, lesson.seed) if lesson else (1, None)
    return await solo(name, own, bots=bots, seed=seed, keep=False, table_name="Practice")


def _learner_name(name: str | None) -> str:
    """The same bots sit down for every learner, so that the seed tells the same story."""
    return name if name and name.casefold() not in map(str.casefold, BOT_NAMES) else "Learner"
