"""The quick set of seeded nights, and proof that their books notice a planted fault."""

from collections import Counter

import pytest

from raider_tui.engine.tournament import night
from raider_tui.net.event.tournament.turnout import Turnout

from .in_a_night import NightEvening
from .test_evenings import TROUBLES, play_on_without_the_room


def test_every_promise_holds_through_every_trouble():
    counts = Counter()
    for seed in range(16):
        try:
            counts += NightEvening.play(seed)
        except AssertionError as error:
            raise AssertionError(f"seed {seed}: {error}") from error
    assert set(counts) >= TROUBLES | {"rests", "changes of game", "merges", "awards"}


def bank_a_game_twice(monkeypatch):
    def tidy(state, keep=0, real=night.tidy):
        return real(state, 0).but(matches=state.matches)

    monkeypatch.setattr(night, "tidy", tidy)


def seat_the_absent(monkeypatch):
    def look(self, now):
        self.present = set(self.pulses)

    monkeypatch.setattr(Turnout, "look", look)


@pytest.mark.parametrize(
    ("plant", "troubles", "message"),
    [
        (bank_a_game_twice, "phone_locks", "2: .* points, not"),
        (seat_the_absent, "goes_home", "1: .* seated while absent"),
        (play_on_without_the_room, "wifi_fails", "1: "),
    ],
)
def test_a_planted_fault_is_caught(plant, troubles, message, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=f"^{message}"):
        for seed in range(40):
            NightEvening.play(seed, troubles.split())
