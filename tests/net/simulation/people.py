"""Setup pretend people at a table, and having them play."""

from contextlib import suppress

from raider_tui.engine import Call, Fold, RaiderError, make_rules
from raider_tui.engine.games import GAMES
from raider_tui.net.table import acts
from raider_tui.net.table.create import new_table
from raider_tui.net.table.game_flow import reseat
from raider_tui.net.table.membership import add_bot

from .world import TABLE

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")


def gather(world, rules, people, bots=0, spectators=0, firewalled=(), in_order=False):
    """A lobby with everyone in it and voting. The first laptop hosts."""
    laptops = [world.add(name) for name in (*NAMES[:people], *[""] * spectators)]
    for laptop in laptops:  # a spectator never listens
        laptop.firewalled = laptop.name in firewalled or not laptop.name
    host = laptops[0]
    table = new_table(TABLE, None, rules, host.member)
    for _ in range(bots):
        table = add_bot(table, "easy")
    host.start()
    host.node.open(reseat(table))
    for laptop in laptops[1:]:
        laptop.start(host.addresses)
        world.run(0.2 if in_order else 0)

    def ready():
        return all(each.view and len(each.view.table.voters) == people for each in laptops)

    assert world.run(30, ready), "the lobby never filled"
    return laptops


def play_by_themselves(world, thinking=0.3):
    """Each person moves soon after they can, and now and then calls out of turn."""
    rng, thinkers = world.rng, set()

    def observe(laptop, output):
        view = output.updates[-1].view if output.updates else None
        if view and view.legal and (laptop, view.table.step) not in thinkers:
            on_turn = view.table.game.turn == view.me
            if on_turn or (output.updates[-1].change and rng.random() < 0.05):
                thinkers.add((laptop, view.table.step))
                world.at(world.now + rng.uniform(0, 2 * thinking), move, laptop, view.table.step)

    def move(laptop, step):
        thinkers.discard((laptop, step))
        make_a_move(laptop, step, rng)

    world.observers.append(observe)


def make_a_move(person, step, rng):
    legal = person.view.legal if person.view else ()
    if legal:
        bold = [each for each in legal if not isinstance(each, Fold | Call)] or legal
        chosen = rng.choice(
            [*bold[:2], rng.choice(legal), legal[-1], *[Call()] * (Call() in legal)]
        )
        with suppress(RaiderError):  # the table has moved on
            person.play(chosen, step)


def short_game(seed, seats, **changes):
    """Each registered game in turn, with few dice or coins."""
    key = [*GAMES][seed % len(GAMES)]
    settings = GAMES[key].rules_type.settings()
    short = {"purse": 6} if GAMES[key].open_seats else {"dice": 1 + (seats < 4), "purse": 20}
    return make_rules(key, changes={k: v for k, v in (short | changes).items() if k in settings})


def try_to(laptop, request: acts.Request):
    if laptop.view:
        with suppress(RaiderError):
            laptop.ask(request)
