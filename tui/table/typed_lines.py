"""Carries out a line from the command box."""

from textual.screen import Screen

from raider_tui.engine.errors import RaiderError

from ..actions.command import Order
from ..actions.parse import help_rows, read
from ..answers import TOPICS, answer
from ..lines import tournament_news
from ..menus.command_menu import CommandMenu
from ..present.crowd import guessers_text
from ..widgets.dialog import TextDialog
from .actions import Actions
from .pages import typed_help

# The action that shows each topic.
_SCREENS = {"quit": "leave", "hint": "hint", "rules": "rules", "season": "app.season"}


async def obey(screen: Screen[None], actions: Actions, menu: CommandMenu, line: str) -> bool:
    """Returns whether the box is done with. If not, a note says why."""
    actor, push = menu.actor(), screen.app.push_screen
    try:
        match order := read(actor, line):
            case Order(topic=topic) if topic in _SCREENS:
                await screen.run_action(_SCREENS[topic])
            case Order(topic="help"):
                push(typed_help(help_rows(actor)))
            case Order(topic="guessers") if actor.guessing:
                push(TextDialog("Guessers", guessers_text(actor.guessing.everyones)))
            case Order(topic=topic) if actor.feed and topic in tournament_news.TOPICS:
                lines = tournament_news.event_answer(topic, actor.feed, actor.feed.board)
                push(TextDialog(topic.capitalize(), lines))
            case Order(topic=topic) if topic in TOPICS:
                push(TextDialog(topic.capitalize(), answer(topic, actor.view)))
            case Order(request=request) if request and not order.confirm:
                return actions.ask(request)
            case Order():
                menu.give(line)
            case _ if (offered := actions.input.action(str(order))) and offered.confirm:
                actions.press(offered.id)
                return actions.input.confirming is not None
            case _:
                return actions.play(order)
    except RaiderError as error:
        actions.table.tell(str(error))
        return False
    return True
