"""What is common to games in which each seat has its own dice and loses them one by one."""

from collections.abc import Iterator
from typing import Any, Literal

from raider_tui.engine.game import Outcome
from raider_tui.engine.games.dudo import Dudo
from raider_tui.engine.games.raider import Raider
from raider_tui.engine.moves import Fold
from raider_tui.engine.text import listed

from ..model import Deed, Meaning, Phrase
from ..words import called, deed, dice_count, named
from .base import Presenter


class KnockoutPresenter(Presenter):
    missed_cast = "lose a die"
    costs_a_die = True

    game: Raider | Dudo

    @property
    def cup_size(self) -> int:
        return self.game.rules.dice

    @property
    def dice_in_play(self) -> int:
        """Between hands, the dice that are left."""
        return self.game.dice_in_play if self.game.before else sum(self.game.dice.values())

    @property
    def tension(self) -> Literal["", "last die", "duel"]:
        game = self.game
        dice = [game.dice[seat] for seat in game.alive]
        return "duel" if dice == [1, 1] else "last die" if 1 in dice else ""

    @property
    def out(self) -> tuple[str, ...]:
        return self.game.out

    def state_keys(self) -> dict[str, Any]:
        return {"dice": dict(self.game.dice), "dice_in_play": self.game.dice_in_play}

    def dice_left(self, seat: str) -> int:
        return self.game.dice[seat]

    def dice_under_cup(self, seat: str) -> int:
        return self.game.cups.get(seat, 0) if self.game.hand else self.game.dice[seat]

    def idle(self, seat: str) -> str:
        return "sitting out" if self.game.dice[seat] else "out"

    def meanings(self, seat: str) -> dict[str, Meaning]:
        return {
            "bid": Meaning(f"claim {self.bound} that", "risk a die"),
            "call": Meaning("call it a lie", "risk a die"),
        }

    def prompt(self, seat: str) -> Phrase:
        return Phrase("No bid is higher than that.", "notice")

    def result(self, seat: str, outcome: Outcome, me: str | None) -> Deed | None:
        if seat not in self._losers(outcome):
            return super().result(seat, outcome, me)
        brief = "-1 die" if self.game.dice[seat] else "out"
        what = "lost a die"
        if seat == self._walked_out(outcome):
            what = "resigned" if seat in self.game.cups else "dropped out"
        return Deed("You" if seat == me else seat, what, brief, "bad")

    def consequence(self, outcome: Outcome, me: str | None) -> Deed:
        if gone := self._walked_out(outcome):
            return deed(
                gone, "resign" if gone in self.game.cups else "drop out", me, "is out", "bad"
            )
        losers = self._losers(outcome)
        if len(losers) > 1:
            names = named(losers, me)
            return Deed(names, "each lose a die", "-1 die each", "bad")
        if not losers:
            return Deed("Nobody", "loses a die")
        if self.game.dice[losers[0]]:
            return deed(losers[0], "lose a die", me, "-1 die", "bad")
        whose = "your" if losers[0] == me else "their"
        return deed(losers[0], f"lose {whose} last die", me, "is out", "bad")

    def consequence_past(self, outcome: Outcome, me: str | None) -> str:
        if gone := self._walked_out(outcome):
            what = "resigned" if gone in self.game.cups else "dropped out during the cast"
            return f"{called(gone, me)} {what}"
        losers, how = self._losers(outcome), ""
        if outcome.how == "folds":
            how = " by folding" if losers[-1] in self.game.cups else " by missing the cast"
        if losers == [me] and not self.game.dice[losers[0]]:
            return f"you lost your last die{how}"
        losers.sort(key=lambda seat: seat != me)
        return f"{listed(called(seat, me) for seat in losers) or 'nobody'} lost a die{how}"

    def _walked_out(self, outcome: Outcome) -> str | None:
        """The seat that ended the hand by going out with no fold.

        With a cup, it resigned. With none, the position is the same whether it resigned during
        the cast or missed the cast with its last die, so the words must fit both.
        """
        game = self.game
        if outcome.how != "folds":
            return None
        folded = [played.seat for played in game.history if isinstance(played.move, Fold)]
        return next((s for s in outcome.losers if not game.dice[s] and s not in folded), None)

    def consequences(self, outcome: Outcome) -> Iterator[tuple[str, str]]:
        if outcome.how == "folds":
            yield outcome.winner or "", "are the last one left in the hand"
            return
        for seat in outcome.losers:
            left = self.game.dice[seat]
            yield seat, f"lose a die, with {left} left" if left else "lose a die"

    def _losers(self, outcome: Outcome) -> list[str]:
        """A hand that ends in folds has cost every seat that folded a die."""
        folded = [played.seat for played in self.game.history if isinstance(played.move, Fold)]
        return list(dict.fromkeys([*(folded if outcome.how == "folds" else ()), *outcome.losers]))

    def dropping_out(self, outcome: Outcome) -> str:
        if self._walked_out(outcome):
            return self.consequence(outcome, None).what
        return "folds" if outcome.losers[0] in self.game.cups else "misses the cast"

    def cast_remark(self) -> str:
        game = self.game
        if self.tension == "duel":
            return f"{listed(game.alive)}: one die each!"
        if last := [seat for seat in game.alive if game.dice[seat] == 1 < game.rules.dice]:
            return f"Last die for {listed(last) if len(last) < 3 else f'{len(last)} of them'}."
        return super().cast_remark()

    def verdict_remark(self, outcome: Outcome) -> str:
        if not outcome.losers:
            return super().verdict_remark(outcome)
        loser = outcome.losers[0]
        left = self.game.dice[loser]
        return f"{loser} is down to {dice_count(left)}." if left else f"{loser} is out."

    def victory_remark(self, winner: str) -> str:
        game = self.game
        if game.hand and game.dice[winner] == game.rules.dice > 1:
            return f"{winner} wins without losing a die!"
        if game.hand and game.dice[winner] == 1 < game.rules.dice:
            return f"{winner} wins on a last die!"
        return super().victory_remark(winner)
