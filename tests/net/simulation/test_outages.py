"""The quick set of games on poor Wi-Fi, and proof that they notice a planted fault."""

import pytest

from raider_tui.net.protocol import attendance, node, timekeeper
from raider_tui.net.table import clock

from .outages import run_outages

SEEDS = range(36)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_short_outage_costs_anything(seed):
    assert run_outages(seed)["outages"] > 0


def let_the_clock_run(monkeypatch):
    monkeypatch.setattr(attendance, "_BLINK", 1000)


def give_no_grace_of_its_own(monkeypatch):
    monkeypatch.setattr(timekeeper.Timekeeper, "grace_ends", lambda self, *_: self.began)


def keep_the_bots_cups(monkeypatch):
    monkeypatch.setattr(node.Node, "_return_bots_cups", lambda *_: None)
    monkeypatch.setattr(clock, "_BOTS", 3)


FAULTS = {
    let_the_clock_run: "a move was forced|took time from a clock",
    give_no_grace_of_its_own: "was forced|lost their vote|role was lost",
    keep_the_bots_cups: "cast again|cup was lost",
}


@pytest.mark.parametrize("plant", FAULTS)
def test_a_planted_fault_is_caught(plant, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=FAULTS[plant]):
        for seed in range(200):
            run_outages(seed)
