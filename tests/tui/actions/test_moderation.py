"""What is hidden, renamed or muted reaches every screen and phone that this machine serves."""

from contextlib import AsyncExitStack

import pytest

from raider_tui.engine.tournament.entrants import NameInUse
from raider_tui.net.crowd import CrowdScores, Guesser
from raider_tui.net.event.moderation import Moderation, stored_moderation
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.table import acts
from raider_tui.tui.actions.command import Actor
from raider_tui.tui.actions.parse import read
from raider_tui.tui.tournament.venue import RunningEvent
from raider_tui.tui.web.phones import Phones
from tests.tui.typed import give
from tests.tui.web.client import Client
from tests.tui.web.venue import LOOPBACK, party, until


@pytest.fixture
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


async def phone(stack, url, name):
    client = Client(url, LOOPBACK)
    stack.push_async_callback(client.close)
    return client, await (await client.enter(name)).read("/scenes")


async def serving(stack, tv):
    table = await stack.enter_async_context(party(names=("Rude", "Bo")))
    if tv:
        table.host.ask(acts.Sit(False))
        await until(lambda: table.host.view.table.names("watching"))
    phones = Phones(table.host, LOOPBACK, big_screen=True)
    stack.push_async_callback(phones.close)
    await phones.start(0)
    assert bool(phones.watcher) == tv
    return table, phones


@pytest.mark.parametrize("tv", [True, False])
async def test_a_second_terminal_hides_a_name_and_a_guesser_on_a_hosts_phones(stack, tv):
    table, phones = await serving(stack, tv)
    _, page = await phone(stack, phones.url, "O’Hara")
    crowd = Client(phones.url, LOOPBACK)
    stack.push_async_callback(crowd.close)
    assert (await crowd.post("/guess", json={"name": "Lout"}))[0] == 200
    await page.shows(lambda scene: "Rude's laptop" in scene["seat"]["trust"])
    watcher = await stack.enter_async_context(Watcher(table.host.addresses[0], None, LOOPBACK))
    table.host.ask(acts.Start())
    await until(lambda: watcher.source and watcher.source.view.table.in_hand)
    for line in ("hide rude", "rename O'Hara = Cy", "hide lout"):
        give(Actor(watcher=watcher), line)
    await page.shows(lambda scene: scene["seat"]["name"] == "Cy")
    await page.shows(lambda scene: "rude" not in str(scene).lower())
    assert "Cy" in [seat["name"] for seat in page.scene["table"]["seats"]]
    assert phones.table.view.me == "Player 1" and watcher.moderation.shown("Lout") == "Player 2"
    if tv:
        assert "Player 1" in phones.watcher.people()


async def test_chat_that_is_off_is_off_on_seated_phones(stack):
    table, phones = await serving(stack, tv=False)
    cy, page = await phone(stack, phones.url, "Cy")
    lines = await cy.read()
    table.players["Bo"].ask(acts.Say("first"))
    await page.shows(lambda scene: "first" in str(scene["talk"]))
    phones.server.chat = False
    await page.shows(lambda scene: "first" not in str(scene) and not scene["seat"]["chat"])
    table.players["Bo"].ask(acts.Say("Psst"))
    table.players["Bo"].ask(acts.Sit(False))
    await lines.wait(lambda state: "Bo" not in state["seats"])
    assert "Psst" not in str([lines.lines, page.scenes])


async def test_a_seat_is_given_back_whichever_apostrophe_is_typed(stack):
    _, phones = await serving(stack, tv=False)
    await phone(stack, phones.url, "O’Hara")
    for line in ("give back O'Hara", "link o’hara"):
        assert (await read(phones.actor(), line).run()).name == "O’Hara"


async def test_an_organisers_rename_reaches_a_game_in_play(stack, hall):
    venue = RunningEvent(await hall.open(start_at=4))
    stack.push_async_callback(venue.close)
    await venue.serve_phones(0)
    _, page = await phone(stack, venue.server.url, "Ann")
    await hall.phones("Rude Cy Di", playing=False)
    await hall.bidding()
    for old, new in (("Rude", "Bo"), ("Bo", "Bob"), ("Ann", "Annie")):
        give(venue.actor(), f"rename {old} = {new}")
        await page.shows(lambda s, new=new: new in [seat["name"] for seat in s["table"]["seats"]])
    assert "Rude" not in str(page.scene["table"])


@pytest.fixture
async def venue(stack, hall):
    venue = await stack.enter_async_context(RunningEvent(await hall.open(start_at=4)))
    await venue.watcher()
    await hall.phones("Ann Bo Cy Di", playing=False)
    return venue


@pytest.mark.parametrize("by_the_organiser_too", [False, True])
async def test_an_organiser_takes_back_what_another_window_chose(venue, by_the_organiser_too):
    wall, table = await venue.watcher(), venue.organiser.state.matches[0].id
    wall.moderate(lambda own: own.muting("Bo").renamed("Cy", "Player 9").leaving_out(table))
    for line in ("mute Bo", "leave out 1") * by_the_organiser_too:
        give(venue.actor(), line)
    for line in ("unmute Bo", "show 1", "rename Cy = Cy"):
        assert read(venue.actor(), line).listed
        give(venue.actor(), line)
    assert wall.moderation == stored_moderation() == Moderation()


async def test_an_entrant_and_a_guesser_are_never_hidden_under_one_name(venue):
    wall = await venue.watcher()
    venue.organiser.share_crowd("page", CrowdScores(best=(Guesser("Lout", 1, 1),)))
    for line in ("hide Ann", "hide Lout", "hide Bo"):
        give(venue.actor(), line)
    assert wall.people() == ["Cy", "Di", "Player 1", "Player 2", "Player 3"]


async def test_a_name_that_looks_like_an_entrants_is_refused_while_it_can_be_typed_again(venue):
    with pytest.raises(NameInUse):
        read(venue.actor(), "rename Ann = B\N{CYRILLIC SMALL LETTER O}")
