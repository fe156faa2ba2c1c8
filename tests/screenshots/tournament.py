"""A real tournament of 24 on loopback: the form, the organiser's screen and the waiting room."""

import os

import pytest

from raider_tui.engine.tournament import events
from raider_tui.net.lan import mdns
from raider_tui.net.lan.listener import Listener
from raider_tui.tui.app.destination import Joining
from tests.net.event.tournament.hall import Hall
from tests.tui.app.tavern import visit
from tests.tui.tournament.desk import at_the_desk

from .camera import shoot, until

NAMES = "Bo Cy Di Ed Flo Gus Hal Ivy Jo Kit Lou Mo Ned Olga Pia Quinn Rui Sam Tess Uma Vik Wen Zoë"
SIZE = (108, 35)


async def make(folder, size=SIZE):
    async def picture(guest, name):
        guest.app.clear_notifications()
        await guest.pilot.pause(0.6)
        shoot(guest.app, folder / f"tournament-{name}.png")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mdns, "SERVICE", f"_t{os.urandom(6).hex()}._tcp.local.")
        async with visit(size=size) as guest:
            await guest.press("t")
            await guest.reaches("TournamentForm")
            await picture(guest, "form")
        async with Hall(patch) as hall:
            organiser = await hall.open(rules={"dice": 2}, minutes=12)
            address = organiser.addresses[0]
            organiser.set_web_url("http://192.168.1.20:8047/")
            await hall.phones(NAMES, playing=False)
            ann = await hall.laptop("Ann")
            async with at_the_desk(organiser, size=size) as desk:
                with patch.context() as lan:  # as it reads on a real network
                    lan.setattr(Listener, "addresses", lambda _: ("192.168.1.20:4747",))
                    await until(lambda: organiser.addresses[0] != address)
                    await picture(desk, "signup")
                await desk.press("s")
                hall.play_on()
                await hall.phase("break")
                for player in hall.players.values():
                    player.playing = False
                await desk.press("s")
                await hall.bidding()
                own = hall.board.table_of("Ann")
                other = next(table for table in hall.board.current if table is not own)
                for name in (*own.seats, *other.seats):
                    hall.players[name].play_on()
                await until(lambda: len(organiser.state.running) == 4, 60)
                await picture(desk, "round")
                await ann.entry.leave()
                organiser.record(events.Announced("Pizza at the bar after this round"))
                async with visit(size=size, joining=Joining(address)) as guest:
                    await guest.reaches("WaitingScreen")
                    await picture(guest, "waiting")
