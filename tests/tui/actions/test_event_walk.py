"""Seeded tournaments and nights that are run from the laptop's menus, a remote's and entrants'."""

import asyncio
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from raider_tui.engine.errors import RaiderError
from raider_tui.tui.actions.command import Actor, Order
from raider_tui.tui.actions.moderation import MODERATION
from raider_tui.tui.actions.organiser import ORGANISER
from raider_tui.tui.actions.parse import read
from raider_tui.tui.tournament.venue import RunningEvent
from tests.net.lan.room import LOOPBACK, until
from tests.tui.web.client import Client

from .front_ends import RemoteMenu, TerminalMenu, leaves

NAMES = "Ann Bo Cy Di Ed"
TOURNAMENT = {"rounds": 2, "final": 2, "table_size": 3}
LAPTOPS_OWN = ("quit", "play", "season")
_numbers = count()


def accepted(actor):
    """Every line that can be typed and would be accepted, by what it says when it is done."""
    state = actor.organiser.state
    people = [f"#{number}" for number in state.entrants]
    rests = ["", *people, *(f"{one} = {other}" for one in people for other in people)]
    rests += [f"{match.round} {match.number}" for match in state.matches]
    found = {}
    for command in (*ORGANISER.commands, *MODERATION.commands):
        for line in (f"{command.words} {rest}".strip() for rest in rests):
            with suppress(RaiderError):
                if command.id not in ("announce", "rename"):  # which take any text
                    found[line] = read(actor, line)
    return found


def changes_nothing(line, state):
    word, _, number = line.partition(" #")
    if word in ("mute", "unmute"):
        return state.entrants[int(number)].muted == (word == "mute")
    if line.startswith(("leave out", "show")):
        return state.match_at(*map(int, line.split()[-2:])).left_out != line.startswith("show")
    return (line == "close entries" and not state.rounds_left) or (
        state.phase == "over" and line == "pause"
    )


def text_for(line, state):
    if line.startswith("rules"):
        return "dice=1"
    if not line.startswith("result"):
        return f"Zed {next(_numbers)}"
    match = state.match_at(*map(int, line.split()[1:]))
    return ", ".join(f"#{number}" for number in reversed(match.entrants))


async def walk(front_end, state, monkeypatch):
    """The order at the end of each branch, by what it says when done, and each line's question."""
    orders, questions = {}, {}

    async def note(order):
        orders[order.done] = order

    with monkeypatch.context() as dry:
        dry.setattr(Order, "run", note)
        async for line, question in leaves(front_end, lambda line: text_for(line, state)):
            questions[line] = question
            if question and line != "quit":
                await front_end.agree()
    return orders, questions


@pytest.mark.parametrize(("seed", "plan"), [(2, TOURNAMENT), (1, {"night": True})])
async def test_an_events_menus_hold_all_that_is_accepted_and_nothing_else(
    hall, monkeypatch, seed, plan
):
    rng, organiser = Random(seed), await hall.open(**plan)
    await hall.phones(NAMES, playing=False)
    venue = RunningEvent(organiser)
    hall.push_async_callback(venue.close)
    server = await venue.serve_phones(0)
    boss = Client(server.url, LOOPBACK)
    hall.push_async_callback(boss.close)
    await boss.ask("seat/link", {"secret": server.remote.link().rpartition("=")[2], "tapped": True})
    laptop, phone = (
        TerminalMenu(venue.actor, monkeypatch),
        RemoteMenu(server.remote, boss.page_token),
    )
    for turn in range(10):
        if organiser.state.running and rng.random() < 0.3:
            (hall.lock if rng.random() < 0.6 else hall.unlock)(rng.choice(NAMES.split()))
            organiser.step()
        await asyncio.sleep(0.03)  # for the board, and the tables
        state = organiser.state
        orders, questions = await walk(laptop, state, monkeypatch)
        _, on_the_phone = await walk(phone, state, monkeypatch)
        assert on_the_phone == {k: v for k, v in questions.items() if k not in LAPTOPS_OWN}
        typed = accepted(venue.actor())
        hidden = [line for line, order in typed.items() if order.done not in orders]
        assert [line for line in hidden if not changes_nothing(line, state)] == []

        entry = hall.players[rng.choice(NAMES.split())].entry
        entrant = Actor(entry.table, entry, entry)
        own = [
            line for line in TerminalMenu(lambda e=entrant: e, monkeypatch).top() if line != "name"
        ]
        choices = [order for done, order in orders.items() if done and "remote" not in done]
        choices += [read(entrant, line) for line in own if not entry.error]
        start = typed.get("start") if turn % 3 == 0 else None
        await (start or rng.choice(choices)).run()
    assert organiser.state.phase != "signup"


async def test_all_that_a_nights_first_phone_is_offered_is_accepted_and_everyday(hall, monkeypatch):
    venue = RunningEvent(organiser := await hall.open(night=True))
    hall.push_async_callback(venue.close)
    server = await venue.serve_phones(0)
    first = Client(server.url, LOOPBACK)
    hall.push_async_callback(first.close)
    await (await first.enter("Bo")).read("/scenes")
    await hall.phones("Cy Di Ed", playing=False)
    await until(lambda: server.remote.holder)
    phone = RemoteMenu(server.remote, first.page_token)
    _, before = await walk(phone, organiser.state, monkeypatch)
    await phone.step("start")
    await hall.bidding()
    hall.lock("Cy")
    await until(lambda: "Cy" in hall.board.absent)
    _, during = await walk(phone, organiser.state, monkeypatch)
    assert {line.split()[0] for line in before} == {"start", "game", "rules", "end"}
    assert {line.split()[0] for line in during} == {"skip", "last", "game", "rules", "end"}
