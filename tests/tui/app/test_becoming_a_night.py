"""The owner of a table that takes turns is offered a night."""

import pytest

from raider_tui.engine.errors import IllegalMove
from raider_tui.net.errors import TableError
from raider_tui.net.event.tournament import store
from raider_tui.net.keys import Identity
from raider_tui.net.table import acts
from raider_tui.tui.tournament.venue import EventOptions, open_venue
from raider_tui.tui.web.phones import Phones

from .tavern import LOOPBACK, seated_at


async def test_the_owner_of_nine_is_offered_it_and_is_then_at_the_night(friends):
    host = await friends.host("Ann")
    for number in range(7):
        await host.add_guest(Identity(f"Guest {number}", bytes([number]) * 32))
    async with seated_at(host, size=(100, 30)) as ann:
        await ann.press("m")
        await ann.sees("Close the table")
        assert "Make it a night" not in ann.words
        await ann.press("escape")
        bo = await friends.join("Bo", host)
        await ann.sees("9 want to play. At a night nobody sits out. Press n")
        await ann.press("n")
        await ann.sees("Points start afresh")
        await ann.press("y")
        await ann.reaches("NightScreen")
        night = await Phones(bo, LOOPBACK).follow_to_night()
        friends.push_async_callback(night.leave)
        assert night.me == "Bo" and len(night.board.entrants) == 9
        assert ann.app.controller.venue.own_player.entry.me == "Ann"


@pytest.mark.parametrize("playing", [True, False])
async def test_another_laptop_follows_and_goes_on_playing_or_watching(friends, playing):
    bo = await friends.host()
    async with seated_at(seat := await friends.join("Ann", bo)) as ann:
        if not playing:
            seat.ask(acts.Sit(False))
            await ann.until(lambda: bo.view.table.names("watching"))
        await (phones := Phones(bo, LOOPBACK)).become_night()
        await bo.leave()
        venue = await open_venue(EventOptions.of(phones.night)._replace(web_port=0), LOOPBACK)
        friends.push_async_callback(venue.close)
        await ann.reaches("WaitingScreen")
        entered = [each.name for each in venue.organiser.board.entrants]
        assert entered == ["Bo", "Ann"][: 1 + playing]
        await ann.press("question_mark")  # someone who waits to play gets the rules of their game
        await ann.sees("House rules" if playing else "Pass the Cup")


async def test_a_night_that_cannot_be_had_leaves_the_table_as_it_was(friends):
    ann = await friends.host("Ann")
    bo = await friends.join("Bo", ann)
    lock = store.organiser_lock()
    with pytest.raises(TableError):
        await Phones(ann).become_night()
    lock.release()
    with pytest.raises(IllegalMove, match="Only the table's owner"):
        await Phones(bo).become_night()
    assert not ann.view.table.closed and not store.paths()
