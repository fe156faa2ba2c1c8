"""Skipping, standing up and going on, from the menu of the lobby, the table and the TV."""

from contextlib import asynccontextmanager
from time import monotonic

import pytest

from raider_tui.net.keys import Identity
from raider_tui.net.pulse import Pulse
from raider_tui.net.table import acts
from raider_tui.tui.app.destination import Serving
from raider_tui.tui.present import countdown
from tests.tui.table.rig import Rig

from .tavern import seated_at


class Phone:
    """A guest whose pulse lasts until it is locked."""

    @classmethod
    async def at(cls, laptop, name):
        self, identity = cls(), Identity(name, name.encode().ljust(32))
        self.laptop, self.pulse = laptop, Pulse()
        self.unlock()
        self.seat = await laptop.add_guest(identity, pulse=self.pulse)
        return self

    def lock(self):
        self.pulse.lose(monotonic())

    def unlock(self):
        self.pulse.hear(monotonic() + 3600)


@asynccontextmanager
async def with_phones(friends, names, screen=None, **options):
    rules = {"opener": names[0], "grace": 600}
    host = await friends.host("Ann", rules=rules, spectate=screen == "BigScreen")
    phones = [await Phone.at(host, name) for name in names]
    async with seated_at(host, screen, reduced_motion=True, **options) as ann:
        ann.app.clear_notifications()
        yield ann, *phones


async def test_the_lobby_names_an_absent_seat_and_frees_it_without_a_ban(friends):
    async with with_phones(friends, ["Bo", "Cy"]) as (ann, bo, _):
        bo.lock()
        await ann.sees("Bo offline", "Bo is out of touch. The menu can free a seat.")
        await ann.press("m", "t", "enter", "y")
        await ann.sees("Seats · 2 of 8", "You stand Bo up.")
        bo.unlock()
        await ann.sees("Seats · 3 of 8", "Bo is back.")


async def test_the_owner_skips_an_absent_seat_from_the_tables_menu(friends):
    async with with_phones(friends, ["Bo", "Cy"]) as (ann, bo, _):
        await ann.press("enter")
        await ann.until(lambda: bo.seat.view.legal)
        bo.lock()
        await ann.sees("Waiting for Bo to reconnect: ")
        await ann.press("m", "k", "enter", "y")
        await ann.until(lambda: ann.table.game.dice["Bo"] == 5)


async def test_choosing_to_watch_after_timing_out_of_a_game_keeps_the_seat():
    rig = Rig(seats=("Ann", "Bo", "Cy"), dice=2)
    rig.moves("cast", "wait", "1x2", "fold", "cast", "1x2", "wait", "fold", "cast")
    async with seated_at(rig, "QuestionDialog", reduced_motion=True) as ann:
        await ann.sees("You keep your seat for the next game.")
        assert rig.table.members["Ann"].away
        await ann.press("enter")
        await ann.until(lambda: not rig.table.members["Ann"].away)


@pytest.mark.parametrize("who", ["a phone asks", "the keyboard"])
async def test_a_tv_goes_on_without_the_room(friends, monkeypatch, who):
    monkeypatch.setattr(countdown, "SECONDS", 0)
    tv_options = {"screen": "BigScreen", "serving": Serving(0)}
    async with with_phones(friends, ["Bo", "Cy", "Di"], **tv_options) as (tv, bo, cy, di):
        await tv.press("enter")
        await tv.until(lambda: bo.seat.view.legal)
        cy.lock()
        await tv.until(lambda: tv.table.members["Cy"].presence != "here")
        bo.lock()
        await tv.sees("Waiting for the room, with the clock stopped. Bo and Cy are out of touch.")
        if who == "a phone asks":
            di.seat.ask(acts.Ask("go on"))
        else:
            await tv.press("enter", "y")
        await tv.until(lambda: tv.table.members["Bo"].away and tv.table.members["Cy"].away)
