"""An event's tables on the organiser's real disk and its one port."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ...errors import StorageError, Unreachable
from ...keys import Identity
from ...lan.listener import Listener
from ...protocol.node import Node
from ...session.session import Session
from ...session.setup import Setup
from ...storage.journal import make_journal, read_journal
from ...storage.paths import explained, read_whole
from ...storage.secrets import SeatFile, read_secrets
from ...storage.table_store import folder_of
from ...tasks import Owner
from ...view import Update
from .kept import KeptLog, kept_in

_OPENING = 3  # seconds


class HostedTables:
    def __init__(self, identity: Identity, listener: Listener, code: str | None) -> None:
        self.sessions: dict[str, Session] = {}
        self.on_news: Callable[[str], None] = lambda _table: None  # not for every move
        self.let_in: Callable[[bytes], bool] = lambda _key: False  # has given the event's code
        self._identity, self._listener, self._code = identity, listener, code
        self._making: dict[str, asyncio.Task[None]] = {}
        self._owner = Owner()

    def kept(self, table: str) -> KeptLog:
        folder = folder_of(table, self._identity.key)
        for path in (folder / "log", folder / "seat"):  # a file that cannot be read is not damaged
            with explained("read", path), suppress(FileNotFoundError):
                read_whole(path)
        has_seat = False
        with suppress(StorageError):
            has_seat = bool(read_secrets(folder / "seat", SeatFile))
        with suppress(StorageError):
            return kept_in(read_journal(folder / "log"), has_seat)
        return KeptLog()

    def open(self, table: str) -> Node | None:
        if table not in self._making:  # in threads, a round's tables wait for the disk together
            log = folder_of(table, self._identity.key) / "log"
            making = asyncio.to_thread(make_journal, log)
            self._making[table] = self._owner.spawn(making, StorageError, finish=True)
            self._making[table].add_done_callback(lambda _: self.on_news(table))
        if not self._making[table].done():
            return None
        self._making.pop(table).result()
        setup = Setup(self._identity, self._listener)
        runner = setup.runner(table, self._code, playing=False)
        runner.credentials = runner.credentials._replace(knows=self.let_in)
        setup.notices.clear()  # of a torn last record, which nobody had been shown
        self.sessions[table] = Session(setup, runner, partial(self._hear, table)).start()
        return runner.node

    def poke(self, table: str) -> None:
        self.sessions[table].runner.poke()

    def close(self, table: str) -> None:
        if session := self.sessions.pop(table, None):
            session.setup.give_up(session.runner)
            self._owner.spawn(session.close_soon(), finish=True)

    async def session(self, table: str) -> Session:
        session = self.sessions.get(table)
        if not session or not await session.runner.wait_for_view(
            lambda view: view.link == "ok", _OPENING
        ):
            raise Unreachable("That table is not open just now: wait a moment.")
        return session

    async def close_all(self) -> None:
        self.on_news = lambda _table: None
        for table in list(self.sessions):
            self.close(table)
        await self._owner.close()

    def _hear(self, table: str, update: Update) -> None:
        view = update.view
        if not view.table.running or view.table.paused or view.link != "ok":
            asyncio.get_running_loop().call_soon(lambda: self.on_news(table))
