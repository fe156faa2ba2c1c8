"""A real night of 12 on loopback, at its own laptop: gathering, playing and the awards."""

import asyncio
import os

import pytest

from raider_tui.engine.moves import Claim
from raider_tui.engine.tournament import events
from raider_tui.net.lan import mdns
from raider_tui.net.lan.listener import Listener
from raider_tui.tui.tournament.venue import EventOptions
from tests.net.event.tournament.hall import Hall, quick_plan
from tests.tui.app.tavern import visit

from .camera import shoot, until

NAMES = "Ann Bo Cy Di Ed Flo Gus Hana Ivo Kofi Marguerite Zoë"
SIZE = (160, 45)


async def make(folder, size=SIZE):
    async def picture(name):
        laptop.app.clear_notifications()
        await laptop.pilot.pause(0.6)
        shoot(laptop.app, folder / f"night-{name}.png")

    def stop_playing():
        for player in hall.players.values():
            player.playing = False

    plan = quick_plan(night=True, rules={"dice": 3}, minutes=120).but(title="Thursday")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mdns, "SERVICE", f"_t{os.urandom(6).hex()}._tcp.local.")
        async with visit(size=size, night=EventOptions(plan, port=0, night=True)) as laptop:
            await laptop.reaches("NightScreen")
            async with Hall(patch) as hall:
                organiser = hall.organiser = laptop.app.controller.venue.organiser
                patch.setattr(Listener, "addresses", lambda _: ("192.168.1.20:4747",))
                organiser.set_web_url("http://192.168.1.20:8047/")
                patch.setattr(organiser, "set_web_url", lambda _: None)
                await hall.phones(NAMES)
                await until(lambda: organiser.addresses[0].startswith("192"))
                await picture("gathering")
                await laptop.press("s")
                await until(lambda: hall.organiser.state.night.tables >= 10, 120)
                stop_playing()
                wall = laptop.app.screen
                await until(lambda: wall.scene.moment != "between" and not wall.scene.step, 60)
                seat = hall.players[wall.watcher.source.view.table.game.turn].entry.table
                bids = [move for move in seat.view.legal if isinstance(move, Claim)]
                if bids:
                    seat.play(bids[min(9, len(bids) - 1)], seat.view.table.step)
                await asyncio.sleep(9)  # for the wall to show it, and to stop calling names
                await picture("playing")
                organiser.record(events.Ended())
                hall.play_on()
                await until(lambda: hall.board.phase == "over", 60)
                await until(lambda: wall.scene.moment == "between", 60)
                await picture("awards")
