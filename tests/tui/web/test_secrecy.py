"""Every byte that the server sends is read, and holds no cup but the reader's own."""

import random
import re

import pytest

from raider_tui.engine.games import GAMES
from raider_tui.net.table import acts

from .venue import party, serving, until


def dice_in(value, path=()):
    """Every list of two or more faces, whether as numbers or as a scene's dice, with its path."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from dice_in(each, (*path, key))
    elif isinstance(value, list):
        drawn = [each["face"] for each in value if isinstance(each, dict) and "face" in each]
        faces = drawn if path[-1] != "runs" and drawn else value
        if len(faces) > 1 and all(face in range(1, 7) for face in faces):
            yield path, sorted(faces)
        for at, each in enumerate(value):
            yield from dice_in(each, (*path, at))
    elif isinstance(value, str) and "reroll" not in value:  # which names places
        for found in re.findall(r"\b[1-6](?:,? [1-6]\b){2,}", value):
            yield path, sorted(map(int, re.findall(r"\d", found)))


@pytest.mark.parametrize("game", GAMES)
async def test_nobody_is_sent_a_cup_but_their_own_before_it_is_shown(phone, game):
    choice = random.Random(1)
    async with party(game, ["Ann"], dice=5) as table, serving(table.host) as phones:
        clients = {name: await phone(phones.url).sit(name) for name in ("Bo", "Cy")}
        seats = {name: await client.read() for name, client in clients.items()}
        pages = {name: await client.read("/scenes") for name, client in clients.items()}
        onlooker = phone(phones.url)
        readers = [*seats.items(), *pages.items()]
        readers += [(None, await onlooker.read(path)) for path in ("/events", "/scenes")]
        shown_at, answers = {}, []  # the entry that first showed each cup

        def note(update):
            outcome = update.view.table.game and update.view.table.game.outcome
            for faces in outcome.shown.values() if outcome else ():
                shown_at.setdefault(tuple(sorted(faces)), update.view.seq)

        def moves():
            """Those of the seat whose turn it is. It has none while a call is being settled."""
            view, name = table.host.view, table.game.turn
            if name == "Ann":
                return list(map(str, view.legal))
            state = seats[name].state if name else {}
            return state.get("step") == view.table.step and state["legal"]

        table.host.subscribe(note)
        await table.start()
        for turn in range(16):
            legal, name = await until(moves), table.game.turn
            if name != "Ann":
                answers += [(name, await clients[name].post("/seat/line", data="hint"))]
            eager = [
                move for move in ("reroll", "call" if turn % 5 == 4 else "take") if move in legal
            ]
            move = (eager or [choice.choice(legal[:2])])[0]
            await (table.play(move) if name == "Ann" else clients[name].do(move))
        table.host.ask(acts.Say("the end"))
        await until(lambda: all(b"the end" in r.raw for r in (*pages.values(), readers[-1][1])))

    assert shown_at
    seen = 0
    for name, reader in readers:
        lines = [line for line in reader.lines if line["type"] == "state"]
        own = [(s["seq"], s["cup"]) for s in seats[name].lines if s.get("cup")] if name else []
        assert all(line["name"] == name for line in lines)
        for seq, sent in [(line["seq"], line) for line in lines] + reader.scenes:
            held = [sorted(cup) for since, cup in own if since <= seq]
            for path, faces in dice_in(sent):
                harmless = {"rerolled", "steps", "tally", "numbers", "bets"} & set(path)
                shown = shown_at.get(tuple(faces), seq + 1) <= seq
                assert harmless or shown or faces in held, (name, seq, path)
                seen += faces in held
    assert seen  # the search does find cups where there are some
    assert (
        len({tuple(state["cup"]) for r in seats.values() for state in r.lines if state.get("cup")})
        > 1
    )
    for name, (_, answer) in answers:
        own = [sorted(line["cup"]) for line in seats[name].lines if line.get("cup")]
        assert all(faces in own for _, faces in dice_in(answer))
