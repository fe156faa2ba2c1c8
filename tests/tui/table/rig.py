"""A table whose every seat, and whose clock, a test can move. The rules and dice are real."""

from contextlib import ExitStack, asynccontextmanager
from random import Random
from unittest.mock import AsyncMock, patch

from msgspec import structs

from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import Call, Claim, Fold, parse_move
from raider_tui.net.limits import VERSION
from raider_tui.net.protocol import duties
from raider_tui.net.protocol.vault import Vault
from raider_tui.net.source import Source
from raider_tui.net.table import acts, reducer
from raider_tui.net.table.clock import waiting
from raider_tui.net.table.state import Member, Table
from raider_tui.net.view import Change, Update, View
from raider_tui.tui.settings import Settings
from raider_tui.tui.table.screen import TableScreen
from raider_tui.tui.table.seat_dice import dice_of
from raider_tui.tui.terminal.base_app import BaseApp
from tests.screenshots.camera import text_of

FOUR = ("Ann", "Bo", "Cy", "Di")
EIGHT = (*FOUR, "Eve", "Flo", "Gus", "Hal")
AWKWARD = (
    "Ann",
    "[/]Bob",
    "Zoë",
    "骰子",
    "骰" * 16,
    "W" * 16,
    "[@click=app.quit",
    "q\u0301❤\ufe0f",
)


class Rig(Source):
    """The first seat owns the table and opens, unless the rules name another."""

    def __init__(self, game="raider", seats=FOUR, me="Ann", seed=1, phones=(), **rules):
        super().__init__()
        rng = Random(seed)
        self.me, self.now, self._since = me, 1000.0, 1000.0
        self.vaults = {seat: Vault(rng.randbytes) for seat in seats}
        members = {seat: Member(seat, rng.randbytes(32)) for seat in seats}
        members |= {seat: members[seat].but(at=seats[0]) for seat in phones}
        rules = make_rules(game, changes={"opener": seats[0], **rules})
        self.table = Table(
            "0" * 20, "The Blacktop", rules, members, seats[0], seats[0], seats[:1], version=VERSION
        )
        self.view = View(0, self.table, me)
        self.act(seats[0], acts.Start())

    @property
    def game(self):
        return self.table.game

    def act(self, author, act):
        self._write(author, act)
        while owed := self._owed():
            self._write(*owed)
        return self

    def time_up(self):
        return self.act(reducer.HOST, acts.TimeUp())

    def moves(self, *typed):
        """`cast`, `wait` for the clock to run out, a move by the seat to move, or `Cy: call`."""
        for text in typed:
            if text in ("cast", "wait"):
                self.time_up()
                continue
            seat, _, move = text.rpartition(": ")
            self._move(seat or self.game.turn, parse_move(move), self.table.step)
        return self

    def play_out(self, winner):
        """To the end of a game of Raider Dice, each hand lost by somebody else."""
        while not self.game.over:
            self.time_up()
            while not self.game.outcome:
                self._move(self.game.turn, self._obliging(winner), self.table.step)
        return self

    def _obliging(self, winner):
        """The winner bids the truth, and the rest call it or else tell a lie."""
        game, seat = self.game, self.game.turn
        dice = tuple(face for each in game.cups for face in self.cup(each))
        bids = [move for move in game.legal_moves(seat) if isinstance(move, Claim)]
        if seat == winner:
            return Call() if game.bid else next(bid for bid in bids if game.chance(bid, dice))
        lies = [bid for bid in bids if not game.chance(bid, dice)]
        return Call() if game.bid else next(iter(lies), Fold())

    def arrive(self, name):
        self.vaults[name] = Vault(Random(name).randbytes)
        return self.act(name, acts.Join(Random(name).randbytes(32), ()))

    def drop(self, name):
        return self.act(reducer.HOST, acts.Noticed(name, "dropped"))

    def lock(self, *phones):
        for name in phones:
            self.act(name, acts.OutOfTouch())
        return self

    def cup(self, seat):
        return self.vaults[seat].cup(self.table, seat) if seat in self.table.hand.cups else None

    def link(self, link, **more):
        self.publish(Update(structs.replace(self.view, link=link, **more)))

    def play(self, move, step):
        if not self.me:
            super().play(move, step)
        self._move(self.me, move, step)

    def ask(self, request):
        if not self.me:
            super().ask(request)
        self.act(self.me, request)

    def _move(self, seat, move, step):
        self.act(seat, duties.playing(self.table, seat, move, step, self.vaults[seat]))

    def _owed(self):
        for seat, vault in self.vaults.items():
            here = seat in self.table.members and self.table.members[seat].link == "here"
            if here and (duty := duties.owed(self.table, seat, vault)):
                return seat, duty
        return None

    def _write(self, author, act):
        before, table = self.table, reducer.apply(self.table, author, act)
        self.table, seq, me = table, self.view.seq + 1, self.me
        self._since = self._since if table.wait == before.wait else self.now
        wait, seated = waiting(table), me in table.members
        view = View(
            seq,
            table,
            me if seated else None,
            cup=self.cup(me) if seated else None,
            passed=self.vaults[me].passed(table, me) if seated else None,
            legal=tuple(table.legal_moves(me)) if seated else (),
            deadline=self._since + wait.seconds if wait and wait.seconds is not None else None,
        )
        self.publish(Update(view, Change(seq, author, act, before, table)))


class Tavern(BaseApp):
    """Shows one screen, and notes what that asks of the app."""

    def __init__(self, first, **settings):
        super().__init__(Settings(**settings))
        self.first, self.asked, self.bells = first, [], 0

    def on_mount(self):
        if self.first:
            self.push_screen(self.first)

    def bell(self):
        self.bells += 1

    def action_rules(self):
        self.asked.append("rules")

    def action_table_menu(self):
        self.asked.append("menu")

    def action_leave_table(self):
        self.asked.append("leave")


class Seat:
    """A player at the screen."""

    def __init__(self, pilot, source):
        self.pilot, self.app, self.source = pilot, pilot.app, source
        self.screen = pilot.app.screen

    @property
    def text(self):
        return text_of(self.app)

    @property
    def note(self):
        note = self.screen.table.scene.note
        return note[0] if note else ""

    @property
    def seats(self):
        """From the one at the bottom."""
        return tuple(seat.name for seat in self.screen.table.scene.seats)

    @property
    def dice(self):
        scene = self.screen.table.scene
        return {seat.name: dice_of(scene, seat) for seat in scene.seats}

    async def wait(self, seconds=0.0):
        """Let the rig's time pass, from the moment that the table was drawn."""
        self.screen.table.draw()
        self.source.now += seconds
        self.screen.table.draw()
        await settle(self.pilot)

    async def press(self, *keys, after=0.5):
        for key in keys:
            await self.wait(after)
            await self.pilot.press(key)
            await settle(self.pilot)
        await self.wait()

    async def type(self, key, text):
        await self.press(key)
        self.screen.query_one("Input").value = text
        await self.press("enter")

    def place(self, what):
        """An action's place on the screen, or else the last place where some words are."""
        canvas = self.screen.table.board.canvas
        named = (what, f"press('{what}')")
        places = [(area.x + 1, area.y) for area, action in canvas.spots if action in named]
        rows = enumerate(str(canvas).splitlines())
        return (places or [(row.index(what), y) for y, row in rows if what in row])[-1]

    async def click(self, what):
        await self.wait(0.5)
        await self.pilot.click(offset=self.place(what))
        await settle(self.pilot)
        await self.wait()


async def settle(pilot):
    """Until the last key has been round every widget that it bubbles through."""
    for _ in range(4):
        await pilot.pause(0)


def hurried():
    """While this is entered, the pilot does not wait for an idle processor after each key."""
    stack = ExitStack()
    for module in ("pilot", "app"):
        stack.enter_context(patch(f"textual.{module}.wait_for_idle", AsyncMock()))
    return stack


def rig_time(rig):
    """While this is entered, the screen tells the time by the rig."""
    stack = ExitStack()
    for module in ("input_state", "follower", "view", "screen"):
        stack.enter_context(patch(f"raider_tui.tui.table.{module}.monotonic", lambda: rig.now))
    return stack


@asynccontextmanager
async def seated(rig, size=(80, 24), screen=None, **settings):
    with rig_time(rig), hurried():
        async with Tavern(screen or TableScreen(rig), **settings).run_test(size=size) as pilot:
            await settle(pilot)
            seat = Seat(pilot, rig)
            await seat.wait()
            yield seat
