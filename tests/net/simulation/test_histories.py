"""The quick set of seeded histories, and proof that the referee notices a planted fault."""

import pytest

from raider_tui.engine.game import Game
from raider_tui.net.protocol import duties, election, hosting, player

from .history import run_history

RARE = (
    189,  # a machine asks for the log again, with the first answer still on its way
    492,  # a host with no links left
    2897,  # bots race ahead of a person who is out
    3607,  # and of a newcomer
    4550,  # a newcomer arrives as the table closes
)


@pytest.mark.parametrize("seed", [*range(56), *RARE])
def test_every_promise_holds(seed):
    assert run_history(seed)["entries"] > 0


def test_a_history_is_the_same_every_time():
    assert run_history(5) == run_history(5)


def confirm_without_a_quorum(monkeypatch):
    monkeypatch.setattr(hosting.Hosting, "_enough_receipts", lambda *_: {})
    monkeypatch.setattr("raider_tui.net.protocol.following.check_confirmation", lambda *_: None)


def elect_without_a_majority(monkeypatch):
    monkeypatch.setattr(election.Election, "_majority", lambda *_: True)
    monkeypatch.setattr("raider_tui.net.protocol.log._check_votes", lambda *_: None)


def show_at_an_unconfirmed_call(monkeypatch):
    def to_send(self, real=player.Player.to_send):
        head, vault = self._replica.log.head, self._replica.vault
        duty = self.member and duties.owed(head.table, self.member.name, vault)
        if isinstance(duty, duties.Show) and not self.awaits(duties.Show):
            self.add(duty)
        return real(self)

    monkeypatch.setattr(player.Player, "to_send", to_send)


def lose_the_rake(monkeypatch):
    real = Game._pay_out
    monkeypatch.setattr(Game, "_pay_out", lambda *args: real(*args)._with(rake=0))


FAULTS = {
    confirm_without_a_quorum: "confirmed entr",
    elect_without_a_majority: "two hosts|confirmed entr",
    show_at_an_unconfirmed_call: "shown before its call",
    lose_the_rake: "not conserved",
}


@pytest.mark.parametrize("plant", FAULTS)
def test_a_planted_fault_is_caught(plant, monkeypatch):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=FAULTS[plant]):
        for seed in range(56):
            run_history(seed)
