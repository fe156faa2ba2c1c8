"""Each player's record, from the dice that the table showed and nothing else."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Struct, structs

from raider_tui.engine.events import Played, Shown
from raider_tui.engine.moves import Claim

from ..table.state import Hand, Table
from ..view import Change


class Tally(Struct, array_like=True):
    games: int = 0  # that were finished, or lost before their end
    wins: int = 0
    bluffs: int = 0  # bids that the shown dice prove false
    bluffs_held: int = 0  # those that nobody called
    calls: int = 0  # that reached a verdict
    calls_right: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(structs.astuple(self), structs.astuple(other), strict=True)))


class PlayerRecord(NamedTuple):
    name: str
    bot: bool
    tally: Tally


def final_hands(changes: Iterable[Change]) -> dict[int, Hand]:
    """By number, each hand with every face that was shown in the end."""
    hands = {}
    for change in changes:
        for hand in (change.after.previous, change.after.hand):
            if hand:
                hands[hand.number] = hand
    return hands


def tally_game(changes: Sequence[Change]) -> dict[str, Tally]:
    """The record of everyone who had a seat in one game."""
    hands, game = final_hands(changes), changes[-1].after.game
    assert game
    table = changes[-1].after
    tallies = {
        seat: Tally(int(game.over or table.is_out(seat)), int(seat in game.winners))
        for seat in game.purses
    }
    standing: Table | None = None  # the table just after a bluff that has not been answered
    for change in changes:
        table, before = change.after, change.before
        if not before or (standing and standing.hand.number != table.hand.number):
            standing = None
        for event in table.events if before and table.game else ():
            assert table.game
            outcome = table.game.outcome
            if isinstance(event, Played) and isinstance(event.move, Claim):
                standing = table if _proved_false(table, hands[table.hand.number]) else None
                tallies[event.seat].bluffs += bool(standing)
                tallies[event.seat].bluffs_held += bool(standing)
            elif isinstance(event, Shown) and outcome and table.game.caller and table.game.bidder:
                tallies[table.game.bidder].bluffs_held -= bool(standing)
                tallies[table.game.caller].calls += outcome.true is not None
                tallies[table.game.caller].calls_right += outcome.true is False
    return tallies


def _proved_false(table: Table, shown: Hand) -> bool:
    """Whether the bid just made was false of the dice as they lay then."""
    game = table.game
    assert game and game.bid
    counted = (at for seat, cup in table.hand.cups.items() if game.cup_size(seat) for at in cup)
    known = tuple(face for at in counted if (face := shown.dice[at].face))
    return game.settled_by(known) and game.chance(game.bid, known) == 0
