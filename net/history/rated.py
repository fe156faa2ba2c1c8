"""What a stored game gives to ratings: the people's places, or one person's against bots."""

from collections.abc import Sequence

from msgspec import Struct

from raider_tui.engine.bots import Level
from raider_tui.engine.bots.habits import sightings
from raider_tui.engine.events import Shown

from ..view import Change
from .scoring import GameRecord, stopped_early


class SoloGame(Struct, frozen=True):
    name: str
    place: int
    bots: tuple[tuple[Level, int], ...]  # each one's level and place
    sightings: tuple[tuple[int, float], ...]  # of the person's habits, in the cups that were shown


def rated_places(changes: Sequence[Change], partial: bool) -> tuple[dict[str, int], bool]:
    """The places of those who played a game that counts, and whether absence decided it.

    `changes` run up to the game's end.
    """
    table = changes[-1].after
    game, record = table.game, GameRecord(table.number)
    if not game or not game.over or not changes[-1].before:
        return {}, False
    for change in changes:
        record.see(change)
    winners = [table.members[seat] for seat in game.winners]
    if winners and all(winner.away for winner in winners):
        return {}, True
    places = game.places
    # Those who went out before a partial log begins were not seen to move.
    rated = {seat: places[seat] for seat in record.scores(table) if partial or seat in record.moved}
    return rated, not partial and len(record.moved) < 2


def solo_game(changes: Sequence[Change]) -> SoloGame | None:
    """A loss stands from the moment that the person is out, however the game is left."""
    table = changes[-1].after
    game = table.game
    assert game
    people = [seat for seat in game.purses if not table.members[seat].level]
    if len(people) != 1 or table.forked:
        return None
    name, places = people[0], game.places
    was_out = any(change.after.is_out(name) for change in (changes if game.over else changes[-1:]))
    if not game.over:  # someone who has resigned may still hold dice
        still_in = sum(map(game.in_game, game.seats))
        places = {s: 1 if game.in_game(s) else max(at, still_in + 1) for s, at in places.items()}
    if not was_out and (not game.over or stopped_early(game)):
        return None
    members = [table.members[seat] for seat in game.purses]
    if not was_out and any(member.role == "removed" for member in members):
        return None
    shown = (c.after for c in changes if any(isinstance(e, Shown) for e in c.after.events))
    seen = (seen for each in shown if each.game for seen in sightings(each.game, name))
    return SoloGame(
        name,
        places[name],
        tuple((member.level, places[member.name]) for member in members if member.level),
        tuple((habit, float(value)) for habit, value in seen),
    )
