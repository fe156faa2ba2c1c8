"""Moderation typed at `watch`, as the phones and a later screen see it."""

import json
from urllib.request import urlopen

import pytest

from raider_tui.engine.errors import RaiderError
from raider_tui.net.event.watcher import Watcher
from raider_tui.tui.actions.command import Actor
from tests.tui.typed import give
from tests.tui.wall.puppet import Puppet

from .processes import LOOPBACK, PATIENCE


def test_a_hidden_name_and_a_muted_person_stay_off_the_phones_after_a_restart(host, start):
    rude, address, _ = host(name="Rude")
    first = start("watch", address, "--plain", *LOOPBACK)
    first.sentence("Rude's table")
    first.send("hide rude\nmute player 1\nquit")
    first.sentence("Player 1 is muted.")
    assert first.status() == 0
    again = start("watch", address, "--json", "--web", "0", *LOOPBACK)
    with urlopen(again.line("web")["url"] + "events", timeout=PATIENCE) as phone:
        rude.send("say something\nadd bot")
        states = (json.loads(line[5:]) for line in phone if line.startswith(b"data:"))
        state = next(state for state in states if len(state["seats"]) == 2)
    assert (state["table_name"], state["seats"][0]) == ("Player 1's table", "Player 1")
    again.until(lambda line: len(line.get("seats", ())) == 2)
    assert "Rude" not in str([again.lines, state]) and "something" not in str(again.lines)


def moderate(watcher, line):
    return give(Actor(watcher=watcher), line)


@pytest.fixture
def watcher():
    watcher = Watcher()
    watcher.follow(Puppet(names=("Ann", "a = b", "Cy"), name="Snug"))
    return watcher


def test_each_line_and_its_undoing(watcher):
    for line in (
        "Rename a = b = Bo",
        "mute BO",
        "rename cy=Di",
        "rename Di = Cy",
        "leave out snug",
    ):
        assert moderate(watcher, line)
    assert (watcher.moderation.names, watcher.moderation.muted) == ({"a = b": "Bo"}, ("a = b",))
    assert watcher.source is None
    for line in ("let back Snug", "unmute a = b"):
        assert moderate(watcher, line)
    assert (watcher.people(), watcher.moderation.muted) == (["Ann", "Bo", "Cy"], ())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hide", "Nobody"),
        ("mute Zed", "Nobody"),
        ("rename Ann", "OLD = NEW"),
        ("rename Ann = CY", "Someone else"),
        ("rename Ann = You", "own sentences"),
        ("rename Ann = ", "A name needs"),
        ("leave out Cellar", "does not pick one table"),
    ],
)
def test_a_bad_line_changes_nothing(watcher, line, words):
    before = watcher.moderation
    with pytest.raises(RaiderError, match=words):
        moderate(watcher, line)
    assert watcher.moderation == before
