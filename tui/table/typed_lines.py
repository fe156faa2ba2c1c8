"""Carries out a line from the command box."""

from textual.content import Content
from textual.screen import Screen

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.moves import Move
from raider_tui.net.table import acts

from ..answers import answer
from ..typed import CarryOn, Quit, Show, SkipToResult, read_at_table
from .actions import Actions
from .pages import Page, typed_help


async def obey(screen: Screen[None], actions: Actions, text: str, talking: bool) -> bool:
    """Returns whether the box is done with. If not, a note says why."""
    view = actions.source.view
    try:
        command = acts.Say(text) if talking else read_at_table(text, view.table)
        match command:
            case Quit():
                await screen.run_action("leave")
            case CarryOn():
                screen.run_worker(actions.carry_on())
            case SkipToResult():
                actions.source.skip_to_result()
            case Show("hint" | "rules" as action):
                await screen.run_action(action)
            case Show("help"):
                screen.app.push_screen(typed_help())
            case Show(topic):
                lines = Content("\n".join(answer(topic, view)))
                screen.app.push_screen(Page(topic.capitalize(), lines))
            case _ if not isinstance(command, Move):
                return actions.ask(command)
            case _ if (offered := actions.input.action(str(command))) and offered.confirm:
                actions.press(offered.id)
                return actions.input.confirming is not None
            case _:
                return actions.play(command)
    except RaiderError as error:
        actions.table.tell(str(error))
        return False
    return True
