"""Seeded tournaments that are run only from menus."""

import asyncio
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from raider_tui.engine.errors import RaiderError
from raider_tui.tui.actions.command import Order
from raider_tui.tui.actions.moderation import MODERATION
from raider_tui.tui.actions.organiser import ORGANISER
from raider_tui.tui.actions.parse import read
from raider_tui.tui.tournament.venue import Venue

from .front_ends import TerminalMenu, leaves

NAMES = "Ann Bo Cy Di Ed"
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


@pytest.mark.parametrize("seed", [1, 2])
async def test_an_organisers_menus_hold_all_that_is_accepted_and_nothing_else(
    hall,
    monkeypatch,
    seed,
):
    rng, organiser = Random(seed), await hall.open(rounds=2, final=2, table_size=3)
    await hall.phones(NAMES, playing=False)
    actor = Venue(organiser).actor
    front_end, orders = TerminalMenu(actor, monkeypatch), {}

    async def note(order):
        if order.done:
            orders[order.done] = order

    for turn in range(25):
        if organiser.state.running and rng.random() < 0.3:
            (hall.lock if rng.random() < 0.6 else hall.unlock)(rng.choice(NAMES.split()))
            organiser.step()
        await asyncio.sleep(0.03)  # for the board, and the tables
        state, orders = organiser.state, {}
        with monkeypatch.context() as dry:
            dry.setattr(Order, "run", note)
            async for line, question in leaves(front_end, lambda line, s=state: text_for(line, s)):
                if question and line != "quit":
                    await front_end.agree()
        typed = accepted(actor())
        hidden = [line for line, order in typed.items() if order.done not in orders]
        assert [line for line in hidden if not changes_nothing(line, state)] == []
        start = typed.get("start") if turn % 3 == 0 else None
        await (start or rng.choice(list(orders.values()))).run()
    assert organiser.state.matches
