"""Signs of life over the routes, and what the table makes of them."""

import asyncio

from raider_tui.net.table import acts
from raider_tui.tui.web import limits

from .venue import party, serving, until


def presence(table, name):
    return table.host.view.table.members[name].presence


async def becomes(table, name, wanted):
    await until(lambda: presence(table, name) == wanted)


async def test_a_seat_is_absent_when_its_last_tab_is_hidden_and_back_with_any(phone):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        bo = await phone(phones.url).sit("Bo")
        watching = await phone(phones.url).read("/events")
        for tab in ("one", "two"):
            assert await bo.alive(tab) == 200
        await bo.alive("one", hidden=True)
        assert phones.server.guests == [("Bo", True)]
        await bo.alive("two", hidden=True)
        assert phones.server.guests == [("Bo", False)]
        await watching.wait(lambda state: state["members"]["Bo"]["presence"] == "dropped")
        await bo.alive("one")
        await becomes(table, "Bo", "here")
        assert await phone(phones.url).alive("one") == 401


async def test_signs_of_life_spend_none_of_a_seats_lines_and_write_nothing(phone):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        bo = await phone(phones.url).sit("Bo")
        seq = table.host.view.seq
        assert {await bo.alive() for _ in range(2 * limits.LINES[1])} == {200}
        assert table.host.view.seq == seq
        await bo.do("say still here")


async def test_a_program_is_there_while_it_reads_or_after_a_line_but_a_page_is_not(phone):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        bo = await phone(phones.url).sit("Bo")
        events = await bo.read()
        await events.wait()
        events.close()
        await becomes(table, "Bo", "dropped")
        assert (await bo.ask("seat/line", "say hi", "a"))[0] == 200
        await bo.alive("a", hidden=True)
        assert phones.server.guests == [("Bo", False)]
        await bo.do("say hi")
        await bo.alive("a")
        await bo.alive("a", hidden=True)
        assert phones.server.guests == [("Bo", True)]


async def test_after_a_restart_a_pages_open_stream_is_no_sign_of_life(phone):
    async with party(names=["Ann"]) as table:
        async with serving(table.host) as phones:
            bo, port = await phone(phones.url).sit("Bo"), phones.server.port
        await becomes(table, "Bo", "dropped")
        async with serving(table.host, port) as phones:
            await (await bo.read("/scenes", alive=False)).shows(lambda scene: "table" in scene)
            assert phones.server.guests == [("Bo", False)] and presence(table, "Bo") == "dropped"
            await bo.alive()
            await becomes(table, "Bo", "here")


async def test_t7_the_clock_of_a_hidden_page_stops_and_it_comes_back_with_its_time(phone):
    async with party(names=["Ann"], clock=2, opener="Bo") as table, serving(table.host) as phones:
        bo = await phone(phones.url).sit("Bo")
        await bo.alive()
        await bo.alive(hidden=True)
        await becomes(table, "Bo", "dropped")
        table.host.ask(acts.Start())
        await until(lambda: table.host.view.phase == "bidding")
        await asyncio.sleep(2.5)  # longer than its clock
        events = await bo.read()
        state = await events.wait(lambda s: s["members"]["Bo"]["presence"] == "here")
        assert state["legal"] and 0 < state["seconds_left"] <= 2 and not table.game.history
