"""The route of the crowd's game, and who each guesser is."""

import secrets
from collections import Counter
from collections.abc import Callable

from aiohttp import web
from msgspec import Struct

from raider_tui.engine.errors import BadSetting, IllegalMove
from raider_tui.engine.names import look_alike, new_name

from . import limits
from .crowd_game import CrowdGame, Record, may_guess
from .guards import Refusal, Throttle, read_json
from .guest import Guest
from .public_feed import PublicFeed
from .responses import cookies, json_response, set_cookie


class _Guess(Struct):
    bid: str | None = None
    truth: bool = False
    name: str | None = None


class GuessRoutes:
    def __init__(
        self,
        crowd: CrowdGame,
        feed: PublicFeed,
        port: int,
        players: Callable[[], list[str]],
        renamed: Callable[[], None],
    ) -> None:
        self._crowd, self._feed, self._port = crowd, feed, port
        self._players, self._renamed = players, renamed
        self._records: dict[str, Record] = {}  # by token
        self._from_address: Counter[str] = Counter()
        self._guesses = Throttle(limits.GUESSES, "guesses")

    async def guess(self, request: web.Request, guest: Guest | None) -> web.Response:
        self._guesses.spend(request.remote or "")
        asked = await read_json(request, _Guess, '{"bid": "...", "truth": true}')
        token = next((t for t in cookies(request, "crowd") if t in self._records), None)
        if guest:
            record, source = guest.guesses, guest.source
        else:
            record, source = self._records[token] if token else self._new(request), None
        if source and not may_guess(source.view):
            raise IllegalMove("You are in this hand: guess when you are out of it.")
        if asked.name is not None and not guest:
            self._name(record, asked.name)
        if asked.bid is not None:
            self._crowd.guess(record, source or self._feed.source, asked.bid, asked.truth)
        facts = {"name": record.name(), "right": record.right, "guesses": record.guesses}
        response = json_response(facts)
        if not guest and not token:
            token = secrets.token_urlsafe(16)
            self._records[token] = record
            self._from_address[request.remote or ""] += 1
            set_cookie(response, "crowd", self._port, token)
        return response

    def _new(self, request: web.Request) -> Record:
        crowded = self._from_address[request.remote or ""] >= limits.GUESSERS_PER_ADDRESS
        if crowded or len(self._records) >= limits.GUESSERS:
            raise Refusal(429, "The crowd's game has no room for you: you can still watch.")
        return Record()

    def _name(self, record: Record, typed: str) -> None:
        """Only once, so that someone whose name was hidden cannot choose another."""
        try:
            name = new_name(typed)
        except BadSetting as error:
            raise Refusal(400, str(error)) from None
        if record.name():
            return
        taken = [*(each.name() for each in self._records.values()), *self._players()]
        if any(look_alike(name, other) for other in taken if other):
            raise IllegalMove(f'The name "{name}" is taken here: choose another.')
        record.name = lambda: name
        self._renamed()
