"""A seeded evening at a big screen, whose menus and typed lines moderate ordinary tables."""

from collections import Counter
from random import Random

from raider_tui.net.event.watcher import Watcher
from raider_tui.tui.actions.command import Actor
from tests.tui.wall.puppet import Puppet

from .front_ends import TerminalMenu, leaves, typed_question

NAMES = ("Ann", "Bo", "Cy", "Di")


def effect(moderation):
    return frozenset(moderation.names), frozenset(moderation.muted), frozenset(moderation.left_out)


def switches(moderation, tables):
    """Each mute or table turned the other way."""
    yield from (moderation.muting(name, not moderation.is_muted(name)) for name in NAMES)
    yield from (moderation.leaving_out(id, id not in moderation.left_out) for id in tables)


async def test_a_wall_is_offered_each_change_that_it_can_make_and_none_that_is_idle(monkeypatch):
    rng, watcher, done = Random(1), Watcher(), []
    for seed, table in enumerate(("Snug", "Bar"), 1):
        watcher.follow(Puppet(names=NAMES, seed=seed, name=table, dice=1).start().finish())
    actor, tables = Actor(watcher=watcher), list(watcher.table_names())
    for _ in range(12):
        now, shown = watcher.moderation, set(watcher.people())
        with monkeypatch.context() as trial:
            trial.setattr(watcher, "moderate", lambda change, now=now: done.append(change(now)))
            menu, done[:] = TerminalMenu(lambda: actor, trial), []
            lines = [line async for line, _ in leaves(menu, lambda _: "Zed", ["about"])]
            from_menus, done[:] = list(done), []
            for line in lines:
                await typed_question(actor, f"{line} = Zed" if line.startswith("rename") else line)
        assert done == from_menus
        turned = [each for each in done if each.names == now.names]
        possible = [m for m in switches(now, tables) if shown or m.muted == now.muted]
        assert Counter(map(effect, turned)) == Counter(map(effect, possible))
        assert len(done) - len(turned) == 2 * len(shown)  # each may be renamed, or hidden
        chosen = rng.choice(turned)
        watcher.moderate(lambda _, chosen=chosen: chosen)
