"""One phone's seat, which lives on this laptop and may be carried from table to table."""

import asyncio
import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import to_builtins

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.games import AnyRules
from raider_tui.engine.moves import Move
from raider_tui.engine.names import look_alike
from raider_tui.engine.text import keyword
from raider_tui.net.event.moderated_source import ModeratedSource, moderated_as, shown_name
from raider_tui.net.event.moderation import Moderation
from raider_tui.net.event.tournament.board import EventBoard
from raider_tui.net.event.tournament.entry import Participation
from raider_tui.net.event.tournament.table_in_view import TableInView
from raider_tui.net.keys import Identity
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Update, View

from ..actions.buttons import button
from ..actions.command import Actor, Order
from ..actions.menu import submenu
from ..actions.parse import NOT_AT_A_TABLE, read
from ..lines.interpreter import Interpreter, unpinned
from ..lines.json_output import JsonOutput
from ..lines.tournament_news import EventNarrator
from ..present.countdown import could_start
from ..present.tournament import event_line, line_differs, next_for
from . import limits
from .cup_scene import PaddedScenes, cup_scene
from .guest_file import GuestFile
from .practice import Practice
from .public_feed import PublicFeed
from .scene import table_scene
from .scene_stream import Scene
from .seat_scene import may_start, seat_scene
from .signs import SignsOfLife
from .story import Story
from .stream import EventStream, event
from .venues import Place, Venue
from .waiting import awaited_rules, wait_scene

Line = dict[str, Any]

_ANSWERS = ("answer", "standings")
_FOR_THE_MENU = ("answer", "question", "notice", "give_back")
_TOLD = 30  # lines of the table's story in a scene


class Guest:
    """Its two streams hold its cup, so they go only to whoever has its token."""

    def __init__(self, file: GuestFile, feed: PublicFeed, venue: Venue) -> None:
        self.file = file
        self.identity = Identity(file.name, file.seed)
        self.place: Place | None = None
        self._in_view = TableInView()
        self.problem = ""  # why it could not be given its place back
        self.rating = ""  # what its latest game did to it
        self.signs = SignsOfLife()
        self.is_page = False  # rather than a program, as far as is known
        self.guesser = self.identity.key.hex()  # who they are in the crowd's game
        self.behind_since = 0.0  # when news of the room came that its page has not been sent
        self.announced = False  # whether a table has been told of the seat's latest move
        self.lines = EventStream(self._new_lines, self._first_lines, limits.QUEUE)
        self.scenes = PaddedScenes(self.scene, limits.SEND_BUFFER)
        self.practice = Practice(self._awaited_rules, self.scenes.wake)
        self._question: Scene | None = None  # another phone's request for a seat back
        self._feed, self._venue = feed, venue
        self._moderation = Moderation()
        self._story = Story(None, None, _TOLD)
        self._output = JsonOutput(self._write)
        self._interpreter = Interpreter(self._output, self.actor)
        self._from_menu = False  # of the line that is being obeyed
        self._unsent: list[Line] = []
        self._answers: list[Line] = []
        self._board: EventBoard | None = None  # as last looked at
        self._obeying = asyncio.Lock()
        self._announcing: Source | None = None  # the seat at which that has been asked
        self._leave_place: Callable[[], None] = lambda: None

    @property
    def source(self) -> ModeratedSource | None:
        """Its seat, while it is at a table."""
        return self._in_view.source

    @property
    def view(self) -> View | None:
        return self.source.view if self.source else None

    @property
    def entry(self) -> Participation | None:
        return self.place if isinstance(self.place, Participation) else None

    @property
    def names(self) -> tuple[str, ...]:
        """Those that it has chosen and still holds, latest last."""
        if self.entry:
            return (self.entry.me,)
        seat = self.source and self.source.original
        member = seat and seat.view.table.with_key(self.identity.key)
        return member.names if member else self.file.names

    @property
    def name(self) -> str:
        """As the room is shown it."""
        if self.view and self.view.me:
            return self.view.me
        return self.entry.me if self.entry else shown_name(self.names, self._moderation)

    @property
    def own_name(self) -> str:
        """The name to which this laptop's moderation applies."""
        return moderated_as(self.names, self._moderation)

    @property
    def connected(self) -> bool:
        return self.signs.pulse.in_touch(time.monotonic())

    @property
    def has_place(self) -> bool:
        if isinstance(self.place, Source):
            return self.place.view.link != "ended" and not self.place.view.table.closed
        return self.place is not None and not self.place.error

    def is_called(self, name: str, formerly: tuple[str, ...] = ()) -> bool:
        return any(look_alike(name, own) for own in (self.name, *self.names, *formerly))

    def go_to(self, place: Place | None) -> None:
        self._leave_place()
        self.place, self._leave_place = place, lambda: None
        if isinstance(place, Participation):
            self._leave_place = place.subscribe(self._hear_entry)
            self._hear_entry()
        elif self._in_view.show(place, self._moderation):
            self._arrive()

    def turn_away(self, problem: str) -> None:
        """Its place could not be given back."""
        if problem != self.problem:
            self.problem = problem
            self._output.error(problem)
            self.scenes.wake()

    def moderate(self, moderation: Moderation) -> None:
        self._moderation = moderation
        if self.source:
            self.source.moderation = moderation

    def hear_of_the_room(self) -> None:
        """At an event's table that can wait for `catch_up`: 128 scenes at once would stall play."""
        if self.source and self.entry and self.entry.assigned:
            self.behind_since = self.behind_since or time.monotonic()
        else:
            self.scenes.wake()

    def catch_up(self) -> None:
        self.behind_since = 0
        self.scenes.wake()

    def hang_up(self, farewell: bytes = b"") -> None:
        self.practice.stop()
        self.lines.close()
        self.scenes.close(farewell)

    def actor(self) -> Actor:
        if not self.has_place:
            return Actor()
        lent, powers = self._venue.loan(self.file.token, self.identity.key)
        return Actor(self.source, feed=self.entry, entry=self.entry, lent=lent, powers=powers)

    async def obey(self, text: str) -> list[Line] | None:
        """Returns the answers to a typed line, or None for `quit`. Raises a `RaiderError`.

        The page's menu sends `menu LINE`, and is told what to ask next. `menu! LINE` is whole.
        """
        async with self._obeying:
            self._answers, actor, entry = [], self.actor(), self.entry
            word, _, line = text.partition(" ")
            self._from_menu = word in ("menu", "menu!")
            line = line if self._from_menu else text
            if not self.has_place and keyword(unpinned(line)[0]) not in ("quit", "exit"):
                raise IllegalMove(self.lost or NOT_AT_A_TABLE)
            if word == "menu" and (more := submenu(actor, line)):
                return [{"type": "menu", **to_builtins(more)}]
            seen = (actor.view.table.id, actor.view.table.step) if actor.table else None
            topic = await self._interpreter.obey(line, seen, asking=self._from_menu)
            if entry and actor.entry and not entry.board.with_key(entry.key):
                return None  # to withdraw during sign-up is to leave
            if entry and (topic != "standings" or not actor.table):
                EventNarrator(entry, self._output, in_full=False).answer(topic)
            return None if topic == "quit" else self._answers

    def reading_of(self, text: str) -> Order | Move | None:
        """What kind of line it is, for the rate limits. `obey` says what is wrong with it."""
        with suppress(RaiderError):
            return read(self.actor(), unpinned(re.sub("^menu!? ", "", text))[0])
        return None

    def look_at_streams(self, now: float) -> None:
        """A page's stream says nothing about its person: the page speaks for itself."""
        self.signs.tick(now, self.lines.last_taken(now))

    def hear_line(self, tab: str | None, now: float) -> None:
        """`tab` is None for a program."""
        if tab is None:
            self.look_at_streams(now)
            self.signs.program_line(now, self._grace)
        else:
            self.signs.page_shown(tab, now)

    def move(self, now: float, farewell: bytes) -> None:
        """The seat is now another browser's."""
        self.hang_up(farewell)
        self.signs.arrive(now)
        self.announced, self._announcing = False, None
        self.announce_move()

    def announce_move(self) -> None:
        """Tells the table. An entrant who is between tables tells the next."""
        seat = self.source
        if seat and self.file.unannounced and not self.announced and self._announcing is not seat:
            with suppress(RaiderError):
                seat.ask(acts.SeatMoved())
                self._announcing = seat

    def put_question(self, question: Scene | None) -> None:
        if question != self._question:
            self._question = question
            self.scenes.wake()

    @property
    def lost(self) -> str | None:
        """Why it has no place, if that is known."""
        return self.entry.error if self.entry else None if self.place else self.problem

    @property
    def _grace(self) -> float:
        if self.source:
            return self.source.view.table.rules.grace
        return self.entry.board.rules.grace if self.entry else 0

    def _arrive(self) -> None:
        """Its seat is now another, or none."""
        self._story = Story(self.source, self.view.me if self.view else None, _TOLD)
        if self.source:
            self.source.subscribe(self._hear)
            self._output.arrive(self.source)
        self.practice.give_way()
        self.scenes.wake()

    def _hear_entry(self) -> None:
        entry = self.entry
        assert entry
        if self._in_view.follow(entry, self._moderation):
            self._arrive()
        if self.lines and line_differs(self._board, entry.board):
            self._write(event_line(entry.board, entry.seconds_left(entry.board.deadline)))
        own_news = not self._board or self._board.with_key(entry.key) != entry.entrant
        self._board = entry.board
        self.practice.give_way()
        if own_news:
            self.scenes.wake()
        else:
            self.hear_of_the_room()

    def _hear(self, update: Update) -> None:
        if update.change and update.change.before is None:
            self._story = Story(self.source, update.view.me, _TOLD)
        elif update.change:
            self._story.note(update.change)
            if self._announcing and isinstance(update.change.act, acts.SeatMoved):
                self.announced |= update.change.author == update.view.me
        if self.lines:
            self._output.hear(update)
        self.practice.give_way()
        self.catch_up()

    def _write(self, line: Line) -> None:
        kind = line["type"]
        if self._obeying.locked() and kind in (_FOR_THE_MENU if self._from_menu else _ANSWERS):
            self._answers.append(line)
        # An invitation would give a table's code away.
        if self.lines and kind != "invite" and (kind != "chat" or self._feed.chat):
            self._unsent.append(line)
            self.lines.wake()

    def _new_lines(self) -> bytes:
        lines, self._unsent = self._unsent, []
        return b"".join(map(event, lines))

    def _first_lines(self) -> bytes:
        lines: list[Line] = []
        if entry := self.entry:
            lines.append(event_line(entry.board, entry.seconds_left(entry.board.deadline)))
        if self.lost:
            JsonOutput(lines.append).error(self.lost)
        if self.source:
            JsonOutput(lines.append).answer("table", self.source.view)
        return b"".join(map(event, lines))

    def _awaited_rules(self) -> AnyRules | None:
        return awaited_rules(self.view, self.entry) if self.has_place else None

    def scene(self) -> tuple[int, Scene]:
        view = self.view
        seq, scene = self._public_parts(view)
        scene |= {"seat": self._seat_part(view, scene), "cup": cup_scene(view) if view else {}}
        if self.has_place:
            scene |= wait_scene(view, self.entry, scene.get("event", {}), may_start(scene["seat"]))
        if scene["seat"]["remote"] and view and "lobby" in scene and could_start(view.table):
            scene["lobby"] = {**scene["lobby"], "starter": "Start when all are here"}
        return seq, self.practice.around(scene)

    def _public_parts(self, view: View | None) -> tuple[int, Scene]:
        """Between its own games, a seat is in the crowd."""
        feed = self._feed
        if view:
            table = table_scene(view, feed.starts_when_asked) | self._story.parts(view, feed.chat)
            return view.seq, table | feed.around(view.table)
        on_show = feed.source and feed.source.view.table.game
        return feed.scene() if on_show else (0, feed.around(None))

    def _seat_part(self, view: View | None, scene: Scene) -> Scene:
        actor, entry = self.actor(), self.entry
        own: Scene = {
            "name": self.name,
            "trust": self._venue.trust,
            "code": self.file.code,
            "chat": self._feed.chat,
            "rating": self.rating,
            "name_fixed": bool(entry and not entry.entrant.may_choose_name),
            "may_guess": not view,
            "remote": bool(actor.lent),
            "remote_holder": self._venue.remote_holder,
        }
        if self._question:
            own["asked"] = self._question
        if view and actor.table:
            own |= seat_scene(view, actor, self._feed.starts_when_asked)
        elif actor.lent and (start := button(actor, "start")):
            own["offer"] = {"actions": [{**to_builtins(start), "look": "main"}]}
        if not self.has_place:
            status = view and scene["table"]["status"]
            own["gone"] = (entry and entry.error) or status or self.problem or "Finding your table…"
        elif entry:
            starts = actor.lent and not view and "offer" in own and entry.board.phase == "signup"
            own["next"] = "You are in. Start when everyone is here." if starts else next_for(entry)
        return own
