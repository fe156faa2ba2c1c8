"""What a command is: its words, who may give it, what a menu asks for it, and what it does."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from inspect import isawaitable
from itertools import takewhile
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.table.state import Member
from raider_tui.net.view import View

if TYPE_CHECKING:
    from raider_tui.net.event.tournament.entry import Participation
    from raider_tui.net.event.tournament.feed import EventFeed
    from raider_tui.net.event.tournament.organiser import Organiser
    from raider_tui.net.event.watcher import Watcher

    from ..crowd.terminal import Guessing


class Power(IntEnum):
    """What a phone must have been lent to give a command in its laptop's name."""

    OWN = 0  # it concerns the person who gives it, and is never lent
    EVERYDAY = 1
    ALL = 2


class Server(Protocol):
    """What commands need of the web server."""

    @property
    def url(self) -> str: ...

    @property
    def other_addresses(self) -> Sequence[tuple[str, str]]:
        """Those that the link could give, each with its kind."""

    @property
    def seat_request(self) -> tuple[int, str, str] | None:
        """The number of a phone that asks for a seat back, whose it is, and the question."""

    @property
    def guests(self) -> Sequence[tuple[str, bool]]:
        """Each one's name, and whether they are in touch."""

    def follow(
        self,
        link: Callable[[str], object],
        notice: Callable[[str], object],
        request: Callable[[tuple[int, str, str] | None], object],
    ) -> None: ...

    def use_address(self, ip: str) -> None: ...

    def answer(self, request: int, granted: bool) -> None: ...

    def give_back(self, name: str) -> str: ...

    def still_gives_back(self, link: str) -> bool: ...


class StoredNight(NamedTuple):
    """One that a table has become. It takes over the table's ports, where people will look."""

    id: str
    port: int
    web_port: int | None


class Switch(Protocol):
    """Turns the web server at one table on and off."""

    async def start(self) -> None: ...

    async def stop(self) -> None: ...

    async def become_night(self) -> None: ...


class RemoteControl(Protocol):
    """What commands need of `web.remote.Remote`."""

    @property
    def most(self) -> Power: ...

    @property
    def holder(self) -> str: ...

    @property
    def heirs(self) -> list[str]: ...

    def link(self) -> str: ...

    def take_back(self) -> None: ...

    def hand_to(self, name: str) -> None: ...


class LaptopPlayer(Protocol):
    """Whoever plays, or may play, at the laptop that runs a night."""

    name: str

    async def enter(self, name: str) -> None: ...


@dataclass(frozen=True)
class Actor:
    """Whoever gives commands, as all that is within their reach."""

    table: Source | None = None  # their seat, or the table that they watch
    feed: "EventFeed | None" = None  # the event that they follow
    entry: "Participation | None" = None
    organiser: "Organiser | None" = None
    watcher: "Watcher | None" = None
    server: Server | None = None
    switch: Switch | None = None
    remote: RemoteControl | None = None
    own_player: LaptopPlayer | None = None
    lent: "Actor | None" = None  # the laptop in whose name a phone may act
    powers: Power = Power.OWN  # how much of that
    guessing: "Guessing | None" = None

    @classmethod
    def seeing(cls, view: View) -> "Actor":
        """For asking what would be accepted, with no table to give it to."""
        source = Source()
        source.view = view
        return cls(source)

    @property
    def source(self) -> Source:
        assert self.table
        return self.table

    @property
    def view(self) -> View:
        return self.source.view

    @property
    def member(self) -> Member | None:
        return self.view.table.members.get(self.view.me or "") if self.table else None

    @property
    def phones(self) -> list[str]:
        return [name for name, _ in self.server.guests] if self.server else []


class PhoneLink(NamedTuple):
    """A link for one phone to open, once."""

    kind: str  # the type of its JSON line
    name: str
    url: str
    text: str


class Order(NamedTuple):
    """A command that has been read and would be accepted. Nothing changes until it is run."""

    do: Callable[[], object] = lambda: None  # it may raise a `RaiderError`, and be awaitable
    done: str = ""
    question: str = ""  # a person is asked this first
    warning: str = ""  # what it costs or changes, which every front end says first
    label: str = ""  # in place of the command's
    request: acts.Request | None = None  # what `do` asks of the actor's own table
    topic: str = ""  # "quit", or something to show, which is up to the front end
    key: str = ""  # in place of the command's
    rest: str = ""  # for a menu's line, so that a late tap cannot act on what has come since
    listed: object = True  # false if a menu would gain nothing by offering it now

    @property
    def confirm(self) -> str:
        return f"{self.warning} {self.question}".strip()

    async def run(self) -> PhoneLink | str:
        """Returns what to show afterwards."""
        result = self.do()
        result = await result if isawaitable(result) else result
        return result if isinstance(result, PhoneLink | str) else self.done


class Option(NamedTuple):
    rest: str  # what follows the command's words
    label: str
    about: str = ""
    key: str = ""


class FollowUp(NamedTuple):
    """What a menu must ask before a line is whole: one of `options`, or else a text."""

    text: str
    options: Iterable[Option] | None = None  # those that would be refused are left out later
    start: str = ""  # what comes between the command's words and the text
    value: str = ""  # the text to begin with


Prepare = Callable[[Actor, str], Order]  # given the rest of the line; raises a `RaiderError`
_P = TypeVar("_P", bound=Prepare)
_Reach = TypeVar("_Reach")
Asks = Callable[[Actor, str], FollowUp | None]  # None if the line is whole


@dataclass(frozen=True)
class Command:
    prepare: Prepare
    usage: str  # "remove NAME"
    label: str  # with none, it is in no menu
    key: str = ""  # in a terminal's menu
    power: Power = Power.OWN
    aliases: tuple[str, ...] = ()
    asks: Asks = lambda actor, rest: None
    subject: Literal["", "person", "table", "phones"] = ""  # in whose own menu it appears

    @property
    def id(self) -> str:
        return self.prepare.__name__.rstrip("_")

    @property
    def about(self) -> str:
        return " ".join((self.prepare.__doc__ or "").split())

    @cached_property
    def gist(self) -> str:
        """The first sentence of its help, for a menu."""
        return self.about.partition(". ")[0].rstrip(".") + "."

    @cached_property
    def words(self) -> str:
        return " ".join(takewhile(str.islower, self.usage.split()))

    @property
    def takes_more(self) -> bool:
        return self.words != self.usage


@dataclass(frozen=True, eq=False)
class Section(Generic[_Reach]):
    """Commands for one role. Calling it makes a decorator that adds one."""

    title: str  # in a phone's menu
    who: str  # in the manual
    applies: Callable[[Actor], _Reach | None]  # what its commands act on, if that is in reach
    elsewhere: str = ""  # what anyone else is told
    power: Power = Power.OWN  # of each command, unless it says otherwise
    commands: list[Command] = field(default_factory=list)

    def __call__(
        self, usage: str, label: str = "", key: str = "", **options: Any
    ) -> Callable[[_P], _P]:
        """Takes `Command`'s fields. The function's docstring is the command's help."""
        options.setdefault("power", self.power)

        def add(prepare: _P) -> _P:
            self.commands.append(Command(prepare, usage, label, key, **options))
            return prepare

        return add

    def question(self, topic: str, about: str, *aliases: str) -> None:
        """Adds a command that only asks the front end to show something."""

        def prepare(actor: Actor, _: str) -> Order:
            return Order(topic=topic)

        prepare.__name__, prepare.__doc__ = topic, about
        self(topic, aliases=aliases)(prepare)

    def of(self, actor: Actor) -> _Reach:
        """For its own commands, which are read only where it applies."""
        found = self.applies(actor)
        assert found
        return found
