"""A real game alone, in which nobody else is kept waiting."""

from raider_tui.engine import Fold, make_rules
from raider_tui.net.session import connect
from raider_tui.tui.app.shell import RaiderApp
from tests.net.simulation.party import Party
from tests.tui.web.venue import until


async def test_enter_starts_the_next_hand_without_the_rest():
    rules = make_rules("raider", changes={"opener": "Ann", "pause": 8, "clock": 0})
    session = await connect.solo("Ann", rules, bots=1, seed=1)

    async def opened(_):
        return session

    async with RaiderApp(opened, name="Ann").run_test() as pilot:
        await session.runner.wait_for_view(lambda view: view.legal)
        session.play(Fold(), session.view.table.step)
        await session.runner.wait_for_view(lambda view: view.may_hurry)
        replica, screen = session.runner.node.replica, pilot.app.screen
        replica.clock.began += 3600  # so that only a hurry can end it
        await until(lambda: "Next hand" in "".join(str(screen.table.board.canvas).splitlines()))
        await until(lambda: screen.input.steady)
        await pilot.press("enter")
        assert await session.runner.wait_for_view(lambda view: view.table.game.hand == 2, 30)


def test_nobody_hurries_other_people():
    party = Party(people=2, pause=30).start()
    party.play("Ann: fold")
    assert party["Ann"].view.wait.kind == "rest"
    assert not party["Ann"].view.may_hurry
