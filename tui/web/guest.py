"""One phone's seat, which lives on this laptop and may be carried from table to table."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import to_builtins

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.text import keyword
from raider_tui.net.event.moderated_source import ModeratedSource
from raider_tui.net.event.moderation import Moderation
from raider_tui.net.event.tournament.board import Board
from raider_tui.net.event.tournament.entry import Entry
from raider_tui.net.keys import Identity
from raider_tui.net.source import Source
from raider_tui.net.view import Update

from ..lines.json_output import JsonOutput
from ..lines.seat import LineSeat
from ..present.model import Action
from ..present.tournament import next_for, tournament_line
from . import limits
from .crowd_game import Record
from .guest_file import GuestFile
from .public_feed import PublicFeed
from .scene import table_scene
from .scene_stream import Scene, SceneStream
from .seat_scene import LEAVE, menu, seat_scene
from .story import Story
from .stream import EventStream, event
from .venues import Place

Line = dict[str, Any]

_TOLD = 30  # lines of the table's story in a scene
_WITHDRAW = Action("withdraw", "Withdraw", "withdraw", confirm="Give up your place for good?")


class Guest:
    """Its two streams hold its cup, so they go only to whoever has its token."""

    def __init__(self, file: GuestFile, feed: PublicFeed, trust: str) -> None:
        self.file = file
        self.identity = Identity(file.name, file.seed)
        self.place: Place | None = None
        self.source: ModeratedSource | None = None  # its seat, while it is at a table
        self.problem = ""  # why it could not be given its place back
        self.guesses = Record(lambda: self.entry.me if self.entry else file.name)
        self.lines = EventStream(self._new_lines, self._first_lines, limits.QUEUE)
        self.scenes = SceneStream(self._scene, limits.SEND_BUFFER)
        self._feed, self._trust = feed, trust
        self._moderation = Moderation()
        self._story = Story(None, None, _TOLD)
        self._output = JsonOutput(self._write)
        self._seat: LineSeat | None = None
        self._unsent: list[Line] = []
        self._answers: list[Line] = []
        self._tournament: Line | None = None  # as last sent
        self._board: Board | None = None  # as last looked at
        self._obeying = asyncio.Lock()
        self._waited_for = time.monotonic()
        self._leave_place: Callable[[], None] = lambda: None

    @property
    def entry(self) -> Entry | None:
        return self.place if isinstance(self.place, Entry) else None

    @property
    def name(self) -> str:
        """As the room is shown it."""
        at_table = self.source and self.source.view.me
        return at_table or (self.entry.me if self.entry else self._moderation.shown(self.file.name))

    @property
    def connected(self) -> bool:
        return bool(self.lines or self.scenes)

    @property
    def has_place(self) -> bool:
        if isinstance(self.place, Source):
            return self.place.view.link != "ended" and not self.place.view.table.closed
        return self.place is not None and not self.place.error

    def go_to(self, place: Place | None) -> None:
        self._leave_place()
        self.place, self._leave_place = place, lambda: None
        if isinstance(place, Entry):
            self._leave_place = place.subscribe(self._hear_entry)
            self._hear_entry()
        else:
            self._sit(place)

    def moderate(self, moderation: Moderation) -> None:
        self._moderation = moderation
        if self.source and self.source.moderation != moderation:
            self.source.moderation = moderation

    def hang_up(self, farewell: bytes = b"") -> None:
        self.lines.close()
        self.scenes.close(farewell)

    async def obey(self, text: str) -> list[Line] | None:
        """Returns the answers to a typed line, or None for `quit`. Raises a `RaiderError`."""
        async with self._obeying:
            self._waited_for, self._answers = time.monotonic(), []
            word = keyword(text.partition(" ")[2] if text.startswith("@") else text)
            if self.entry and word == "withdraw":
                self.entry.withdraw()
                if not self.entry.board.with_key(self.entry.key):  # in sign-up it is leaving
                    return None
            elif self._seat and self.source and self.has_place:
                table = self.source.view.table
                if not await self._seat.obey(text, (table.id, table.step)):
                    return None
            elif word in ("quit", "exit"):
                return None
            else:
                raise IllegalMove("You are not at a table just now: wait to be seated.")
            return self._answers

    def keep_table_moving(self) -> None:
        """With no clock, a phone that has gone is waited for as long as a dropped laptop is."""
        source, now = self.source, time.monotonic()
        view, wait = source and source.view, source and source.view.wait
        untimed = view and wait and wait.seconds is None and wait.seats == (view.me,)
        if self.connected or not (source and view and untimed and view.legal and view.table.game):
            self._waited_for = now
        elif now - self._waited_for > view.table.rules.grace:
            with suppress(RaiderError):
                source.play(view.table.game.timeout_move(), view.table.step)

    def _sit(self, seat: Source | None) -> None:
        if self.source and self._seat:
            self.source.detach()
            self._seat.close()
        self.source = ModeratedSource(seat, self._moderation) if seat else None
        self._seat = LineSeat(self.source, self._output) if self.source else None
        self._story = Story(self.source, self.source.view.me if self.source else None, _TOLD)
        if self.source:
            self.source.subscribe(self._hear)
            self._output.arrive(self.source)
        self.scenes.wake()

    def _hear_entry(self) -> None:
        entry = self.entry
        assert entry
        if entry.table is not (self.source and self.source.original):
            self._sit(entry.table)
        if self.lines and entry.board is not self._board:
            self._board = entry.board
            if (line := tournament_line(entry.board)) != self._tournament:
                self._tournament = line
                self._write(line)
        self.scenes.wake()

    def _hear(self, update: Update) -> None:
        if update.change and update.change.before is None:
            self._story = Story(self.source, update.view.me, _TOLD)
        elif update.change:
            self._story.note(update.change)
        if self.lines:
            self._output.hear(update)
        self.scenes.wake()

    def _write(self, line: Line) -> None:
        if line["type"] in ("answer", "standings") and self._obeying.locked():
            self._answers.append(line)
        if self.lines and line["type"] != "invite":  # which would give a table's code away
            self._unsent.append(line)
            self.lines.wake()

    def _new_lines(self) -> bytes:
        lines, self._unsent = self._unsent, []
        return b"".join(map(event, lines))

    def _first_lines(self) -> bytes:
        lines: list[Line] = []
        if self.entry:
            self._tournament = tournament_line(self.entry.board)
            lines.append(self._tournament)
        if self.source:
            JsonOutput(lines.append).answer("table", self.source.view)
        return b"".join(map(event, lines))

    def _scene(self) -> tuple[int, Scene]:
        view, entry = self.source and self.source.view, self.entry
        scene: Scene = {}
        own: Scene = {"name": self.name, "trust": self._trust}
        groups: dict[str, list[Action]] = {}
        if view:
            scene = {**table_scene(view, self._feed.starts_when_asked), **self._story.parts(view)}
        if view and self.has_place:
            own |= seat_scene(view, self._feed.starts_when_asked)
            groups = menu(view, may_leave=not entry)
        if not self.has_place:
            own["gone"] = (entry and entry.error) or self._why_gone(scene)
            groups = {"Your seat": [LEAVE]}
        elif entry:
            own["next"] = next_for(entry)
            if entry.board.phase != "over" and entry.entrant.status != "withdrawn":
                groups["The tournament"] = [_WITHDRAW]
        own["menu"] = [{"title": t, "actions": to_builtins(a)} for t, a in groups.items() if a]
        if view:
            return view.seq, {**scene, **self._feed.around(view.table), "seat": own}
        # Between its own games, a seat is in the crowd.
        on_show = self._feed.source and self._feed.source.view.table
        seq, scene = (
            self._feed.scene() if on_show and on_show.game else (0, self._feed.around(None))
        )
        return seq, {**scene, "seat": {**own, "may_guess": True}}

    def _why_gone(self, scene: Scene) -> str:
        return str(scene.get("table", {}).get("status") or self.problem or "Finding your table…")
