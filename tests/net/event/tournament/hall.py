"""A real organiser and real entrants on loopback, with programs at the seats."""

import asyncio
import math
import time
from contextlib import AsyncExitStack, suppress
from random import Random

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import Bid, Call
from raider_tui.engine.tournament.events import LastHandCalled
from raider_tui.engine.tournament.plan import Plan
from raider_tui.net.event.tournament import open as opening
from raider_tui.net.event.tournament.laptop_entry import enter_tournament
from raider_tui.net.lan.dialer import probe
from raider_tui.net.pulse import Pulse
from raider_tui.net.session.session import Session
from tests.net.lan.room import LOOPBACK, new_identity, until

QUICK = {"pause": 0, "clock": 0, "dice": 1, "grace": 600}


def quick_plan(game="raider", rules=(), **plan):
    return Plan(rules=make_rules(game, changes={**QUICK, **dict(rules)}), title="Friday", **plan)


class Screen(Pulse):
    """A phone that is in touch for as long as it is unlocked."""

    def unlock(self):
        self.hear(time.monotonic())
        self.expires = math.inf

    def lock(self):
        self.lose(time.monotonic())


class Player:
    """Moves for an entrant at each table that they are taken to, while `playing`."""

    def __init__(self, entry, playing=True):
        self.entry, self.playing = entry, playing
        self.tables = []
        self._rng = Random(entry.me)
        self._answered = None
        entry.subscribe(self._follow)
        self._follow()

    def play_on(self):
        self.playing = True
        self._move()

    def _follow(self):
        table = self.entry.table
        if table and table not in self.tables:
            self.tables.append(table)
            table.subscribe(lambda _: asyncio.get_running_loop().call_soon(self._move))
            self._move()

    def _move(self):
        table = self.entry.table
        view = table.view if table else None
        if not (self.playing and view and view.legal and view.table.game.turn == view.me):
            return
        if (view.table.id, view.table.step, view.seq) != self._answered:
            self._answered = (view.table.id, view.table.step, view.seq)
            calls = [move for move in view.legal if isinstance(move, Call)]
            move = calls[0] if calls and self._rng.random() < 0.7 else view.legal[0]
            with suppress(RaiderError):
                table.play(move, view.table.step)


class Hall(AsyncExitStack):
    def __init__(self, monkeypatch):
        super().__init__()
        monkeypatch.setattr(opening, "_LOOK", 0.3)
        self.organiser = None
        self.players = {}
        self.identities = {}  # of the phones
        self.screens = {}

    async def __aexit__(self, *fault):
        await asyncio.gather(*(player.entry.leave() for player in self.players.values()))
        await super().__aexit__(*fault)

    @property
    def board(self):
        return self.organiser.board

    @property
    def notices(self):
        """But for those about entries from one address, as all of these are."""
        return [each for each in self.organiser.notices if "from one address" not in each]

    async def open(self, private=False, **plan):
        return self._keep(
            await opening.open_tournament(
                quick_plan(**plan), private=private, interface=LOOPBACK, port=0
            )
        )

    async def crash(self):
        """The organiser stops without a word to any table."""
        self.organiser.store_clock = lambda: None
        for session in self.organiser.hosted.sessions.values():
            session.runner.stop()
        await self.organiser.leave()

    async def resume(self, locked=False, new_port=False, night=False):
        """With its phones, which do not play until told to."""
        same = self.organiser and not new_port
        port = int(self.organiser.addresses[0].rpartition(":")[2]) if same else 0
        self._keep(await opening.resume_tournament(night=night, interface=LOOPBACK, port=port))
        for name in self.identities:
            await self.phone(name, playing=False, locked=locked)
        return self.organiser

    def _keep(self, organiser):
        self.organiser = organiser
        self.push_async_callback(organiser.leave)
        return organiser

    async def listing(self):
        return await probe(self.organiser.addresses)

    async def laptop(self, name, playing=True, code=None):
        entry = await enter_tournament(name, await self.listing(), code=code, interface=LOOPBACK)
        self.players[name] = Player(entry, playing)
        return self.players[name]

    async def phone(self, name, playing=True, locked=False):
        pulse = self.screens[name] = Screen()
        if not locked:
            pulse.unlock()
        identity = self.identities.get(name) or new_identity(name)
        self.players[name] = Player(await self.organiser.add_guest(identity, pulse), playing)
        self.identities[name] = identity
        return self.players[name]

    async def phones(self, names, playing=True):
        return [await self.phone(name, playing) for name in names.split()]

    async def vanish(self, name):
        """A laptop goes without a word, as if its cable were pulled for good."""
        entry = self.players[name].entry
        await entry.detach()
        if isinstance(entry.table, Session):
            entry.table.runner.stop()
        entry._follower._link.abort()
        await entry._follower.leave()

    def go_on(self):
        self.organiser.give_up_on(self.organiser.missing_from_room())

    def skip(self, name):
        self.organiser.give_up_on(self.organiser.missing_from_table(self.number(name)))

    def call_last_hand(self):
        self.organiser.record(*(LastHandCalled(each.id) for each in self.organiser.state.running))

    def lock(self, names):
        for name in names.split():
            self.screens[name].lock()

    def unlock(self, names):
        for name in names.split():
            self.screens[name].unlock()

    async def steps(self, count):
        """Until the organiser has looked at the time so often."""
        ledger = self.organiser.ledger
        for _ in range(count):
            await until(lambda last=ledger._counted_at: ledger._counted_at != last)

    async def move(self, kind=object):
        """Whoever's turn it is makes their first move of a kind. Returns their name."""
        seat = await until(self.to_move)
        step = seat.view.table.step
        seat.play(next(move for move in seat.view.legal if isinstance(move, kind)), step)
        await until(lambda: seat.view.table.step != step)
        return seat.view.me

    async def hand(self):
        """One bid and one call."""
        number = self.view().table.game.hand
        await self.move(Bid)
        await self.move(Call)
        await until(lambda: self.view().table.game.hand > number and self.view().phase == "bidding")

    def play_on(self):
        for player in self.players.values():
            player.play_on()

    async def phase(self, phase, round_=None):
        await until(lambda: self.board.phase == phase and round_ in (None, self.board.round))

    async def bidding(self):
        """Until every table of the round waits for a move."""

        def waits(table):
            view = self.organiser.keepers[table.id].view
            return table.state != "seating" and view and view.phase == "bidding"

        await until(lambda: self.board.tables and all(map(waits, self.board.current)))

    def view(self, number=1):
        return self.organiser.keepers[self.board.current[number - 1].id].view

    def number(self, name):
        return next(e.number for e in self.organiser.state.entrants.values() if e.name == name)

    def to_move(self):
        """A seat whose turn it is, if there is one."""
        seats = filter(None, (player.entry.table for player in self.players.values()))
        return next(
            (s for s in seats if s.view.legal and s.view.table.game.turn == s.view.me), None
        )
