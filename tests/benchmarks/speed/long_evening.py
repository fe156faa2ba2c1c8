"""What a move costs early and late in one long game: the protocol, the disk and the screen."""

import statistics
import time

from raider_tui.engine import Call, make_rules
from raider_tui.net.session import connect
from raider_tui.tui.app.shell import RaiderApp

MOVES = 60


async def move_costs(size):
    """CPU seconds for a bid and the rest of its round, after 100 entries and after 10,000."""
    endless = {"pause": 0, "clock": 0, "purse": 100_000}
    session = await connect.solo(
        "Ann", make_rules("cup", changes=endless), bots=1, level="easy", seed=1
    )

    async def opened(_):
        return session

    async def move():
        view = session.view
        session.play(Call() if Call() in view.legal else view.legal[0], view.table.step)
        await session.runner.wait_for_view(lambda now: now.legal and now.seq > view.seq)

    async def cost_after(entries, pilot):
        await session.runner.wait_for_view(lambda view: view.legal)
        while session.view.seq < entries:
            await move()
        costs = []
        for _ in range(MOVES):
            began, seq = time.process_time(), session.view.seq
            await move()
            await pilot.pause()
            costs.append((time.process_time() - began, session.view.seq - seq))
        return costs

    async with RaiderApp(opened, name="Ann").run_test(size=size) as pilot:
        await pilot.pause()
        early, late = [await cost_after(n, pilot) for n in (100, 10_000)]
    await session.leave()
    usual = statistics.mode(entries for _, entries in early + late)  # compare like with like
    return [statistics.median(c for c, n in costs if n == usual) for costs in (early, late)]
