"""The route of the crowd's game, and who each guesser is."""

from collections.abc import Callable

from aiohttp import web
from msgspec import Struct

from raider_tui.engine.errors import BadSetting, IllegalMove
from raider_tui.engine.names import look_alike, new_name
from raider_tui.net.crowd import CrowdScores
from raider_tui.net.table.state import Table

from ..crowd.file import GuessScore
from ..crowd.game import CrowdGame, latest_bid, may_guess
from ..present.crowd import split_at
from . import limits
from .guards import HttpRefusal, Throttle, parse_json
from .guest import Guest
from .guest_book import Caller, digest
from .public_feed import PublicFeed
from .responses import json_response
from .scene_stream import Scene


class _Guess(Struct):
    bid: str | None = None
    truth: bool = False
    name: str | None = None


class GuessRoutes:
    def __init__(
        self, crowd: CrowdGame, feed: PublicFeed, players: Callable[[], list[str]]
    ) -> None:
        self._crowd, self._feed, self._players = crowd, feed, players
        self._guesses = Throttle(limits.GUESSES, "guesses")

    def guess(self, caller: Caller, body: str, guest: Guest | None) -> web.Response:
        """`guest` may have given up their seat: they are still the same guesser."""
        self._guesses.spend(caller.address)
        asked = parse_json(body, _Guess, '{"bid": "...", "truth": true}')
        source = guest.source if guest else None
        if source and not may_guess(source.view):
            raise IllegalMove("You are in this hand: guess when you are out of it.")
        who = guest.guesser if guest else digest(caller.token)
        if not guest and who not in self._crowd.people:
            self._check_room(caller.address)
        score = self._crowd.people.get(who) or GuessScore(address=caller.address)
        name = guest.own_name if guest else self._name(score, asked.name)
        if asked.bid is not None:
            self._crowd.guess(who, source or self._feed.source, asked.bid, asked.truth)
        self._crowd.add(who, score)
        self._crowd.name(who, name)
        return json_response({"name": name, "right": score.right, "guesses": score.guesses})

    def carry_over(self, token: str, was: Guest | None, guest: Guest) -> None:
        """Gives a seat the score that its browser had as a watcher, or in a seat that it left."""
        for old in (digest(token), was.guesser if was and was.file.left else None):
            if old:
                self._crowd.merge(old, guest.guesser, guest.own_name)

    def _check_room(self, address: str) -> None:
        people = self._crowd.people.values()
        from_there = sum(score.address == address for score in people)
        if from_there >= limits.GUESSERS_PER_ADDRESS or len(people) >= limits.GUESSERS:
            raise HttpRefusal(429, "The crowd's game has no room for you: you can still watch.")

    def _name(self, score: GuessScore, typed: str | None) -> str:
        """It is chosen only once, so that someone whose name was hidden cannot choose another."""
        if typed is None or score.name:
            return score.name
        try:
            name = new_name(typed)
        except BadSetting as error:
            raise HttpRefusal(400, str(error)) from None
        taken = [*(each.name for each in self._crowd.people.values()), *self._players()]
        if any(look_alike(name, other) for other in taken if other):
            raise IllegalMove(f'The name "{name}" is taken here: choose another.')
        return name


def split_scene(table: Table, scores: CrowdScores) -> Scene:
    """The part of a scene that tells how the crowd guessed, while the verdict is on show."""
    game, split = table.game, split_at(table, scores)
    if not (split and game and game.bid and game.outcome):
        return {}
    faces = tuple(face for cup in game.outcome.shown.values() for face in cup)
    called = {"bid": latest_bid(table), "right": bool(game.chance(game.bid, faces))}
    return {"split": {"truth": split.truth, "bluff": split.bluff, **called}}
