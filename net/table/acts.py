"""Everything that can be written in a table's log.

Stored logs depend on each tag and on the order of fields. A new field goes last, with a default.
"""

from typing import Annotated

from msgspec import Meta, Struct

from raider_tui.engine.bots import Level
from raider_tui.engine.games import AnyRules
from raider_tui.engine.moves import Move

from .. import limits
from ..keys import Key
from .state import Addresses, Count, Minutes, Presence, Table, Wish


class _Act(Struct, frozen=True, array_like=True):
    def __repr__(self) -> str:
        return type(self).__name__  # some acts carry secrets until they are confirmed


# What anyone at the table may do.


class Join(_Act, frozen=True, tag="join"):
    """Arrive, come back, or give new addresses."""

    key: Key
    addresses: Addresses
    playing: bool = True
    machine: Annotated[bytes, Meta(max_length=32)] = b""
    at: str = ""  # a guest names the member whose machine it is on
    vouch: bytes = b""  # and has that member's signature
    in_touch: bool = True  # whether a guest's phone is


class Leave(_Act, frozen=True, tag="leave"):
    """Close the app. A seat in a running game is kept, as for a dropped link."""


class Sit(_Act, frozen=True, tag="sit"):
    """Ask for a seat or a place in the queue, or with False give it up and watch."""

    playing: bool = True


class Say(_Act, frozen=True, tag="say"):
    text: str


class TopUp(_Act, frozen=True, tag="topup"):
    """Fill one's purse to the starting one (T4)."""


class Resign(_Act, frozen=True, tag="resign"):
    """Give up the running game (T5)."""


class Wake(_Act, frozen=True, tag="wake"):
    """T1: an away seat pressed a key."""


class Ask(_Act, frozen=True, tag="ask"):
    """Ask the owner to start or go on. It is done unless they refuse within `grace`."""

    wish: Wish


class SeatMoved(_Act, frozen=True, tag="seatmoved"):
    """A guest's seat is now in another browser."""


class Rename(_Act, frozen=True, tag="rename"):
    """Be shown under another name. Entries are still signed with the first."""

    name: str


class Play(_Act, frozen=True, tag="play"):
    step: Count
    move: Move
    key: bytes = b""  # with a move that takes a cup: what to seal it to


# What the owner may do.


class Start(_Act, frozen=True, tag="start"):
    """The first game, or a rematch."""


class Configure(_Act, frozen=True, tag="configure"):
    rules: AnyRules


class SetMinutes(_Act, frozen=True, tag="setminutes"):
    """Fit each game to so many minutes, or with 0 let it run its course."""

    minutes: Minutes


class AddBot(_Act, frozen=True, tag="addbot"):
    level: Level = "normal"


class Remove(_Act, frozen=True, tag="remove"):
    """A person or a bot goes, when the hand in play has ended."""

    name: str


class Pause(_Act, frozen=True, tag="pause"):
    """Anyone may lift the pause that follows `resume`."""

    on: bool = True


class CallLastHand(_Act, frozen=True, tag="calllasthand"):
    """The owner ends the game after this hand (T6)."""


class Refuse(_Act, frozen=True, tag="refuse"):
    """Turn down what someone has asked for."""


class Cancel(_Act, frozen=True, tag="cancel"):
    """Call off a game that has no move yet. Nobody wins or pays."""


class Readmit(_Act, frozen=True, tag="readmit"):
    """Let someone who was removed, and their machine, join again."""

    name: str


class Appoint(_Act, frozen=True, tag="appoint"):
    """Make someone else the owner."""

    name: str


class Skip(_Act, frozen=True, tag="skip"):
    """Stop waiting for someone who is absent. A fixed host may skip anyone."""

    name: str


class StandUp(_Act, frozen=True, tag="standup"):
    """Someone who is absent or away gives up their seat until they are back."""

    name: str


class GoOn(_Act, frozen=True, tag="goon"):
    """T8: stop waiting for the room."""


class Hold(_Act, frozen=True, tag="hold"):
    """T8 at an event's table, where the count is over the whole event."""

    on: bool = True


class Close(_Act, frozen=True, tag="close"):
    """End the evening. A call is settled, any other hand refunded, and the game ends as in T6."""

    moved_to: Addresses = ()
    night: Addresses = ()  # where the owner's laptop is about to open one, for everyone here


# What a seat's machine does by itself.


class Commit(_Act, frozen=True, tag="commit"):
    roll: Count
    commitments: tuple[Key, ...]


class OpenNonce(_Act, frozen=True, tag="opennonce"):
    roll: Count
    nonce: bytes


class Show(_Act, frozen=True, tag="show"):
    """The secrets of a called cup, in its order."""

    hand: Count
    secrets: tuple[bytes, ...]


class OpenCups(_Act, frozen=True, tag="opencups"):
    """With open_cups: the secrets of a finished hand, by position in its dice."""

    hand: Count
    secrets: tuple[tuple[Count, bytes], ...]


class HandOn(_Act, frozen=True, tag="handon"):
    step: Count
    sealed: bytes


class Accuse(_Act, frozen=True, tag="accuse"):
    """The cup that was handed on is wrong, as anyone can see with this key."""

    step: Count
    private: Key


# What a guest's machine says of the phone.


class OutOfTouch(_Act, frozen=True, tag="outoftouch"):
    """A phone has fallen silent, as its laptop reports (T7)."""

    silent: Annotated[float, Meta(ge=0, le=limits.PHONE_SILENCE)] = 0  # seconds, by then


class InTouch(_Act, frozen=True, tag="intouch"):
    """A phone has been heard from again (T7)."""


class Stranded(_Act, frozen=True, tag="stranded"):
    """T8: whether a phone is out of touch because its laptop's address has changed."""

    on: bool


class GoneHome(_Act, frozen=True, tag="gonehome"):
    """T9: it has been out of touch for five minutes."""


# What the host writes.


class Checkpoint(_Act, frozen=True, tag="checkpoint"):
    table: Table
    time: Count  # the host's calendar time in seconds, for history


class NewTerm(_Act, frozen=True, tag="newterm"):
    host: str
    votes: dict[str, bytes]
    lost: bool = False  # the bots' secrets are with the old host
    resumed: bool = False  # every machine that voted had stopped
    version: Count = 1  # whose rules this entry and the later ones follow
    restarted: tuple[str, ...] = ()  # the voters whose ballots say that they had stopped


class BotsBack(_Act, frozen=True, tag="botsback"):
    """The old host has handed over the bots' secrets."""


class TimeUp(_Act, frozen=True, tag="timeup"):
    """The table's present wait has run out."""


class MinutePassed(_Act, frozen=True, tag="minutepassed"):
    """Of a game that is timed."""


class TurnedAway(_Act, frozen=True, tag="turnedaway"):
    """A newcomer was refused, since the table can list nobody else."""


class Noticed(_Act, frozen=True, tag="noticed"):
    name: str
    presence: Presence


class Reached(_Act, frozen=True, tag="reached"):
    name: str


class Voters(_Act, frozen=True, tag="voters"):
    names: tuple[str, ...]


OwnerAct = (
    Start
    | Configure
    | SetMinutes
    | AddBot
    | Remove
    | Pause
    | CallLastHand
    | Close
    | Refuse
    | Cancel
    | Readmit
    | Appoint
    | Skip
    | StandUp
    | GoOn
    | Hold
)
# What a screen may ask for.
Request = Sit | Say | TopUp | Resign | Wake | Ask | SeatMoved | Rename | OwnerAct
Duty = Commit | OpenNonce | Show | OpenCups | HandOn | Accuse
PhoneNews = OutOfTouch | InTouch | Stranded | GoneHome
HostAct = (
    Checkpoint
    | NewTerm
    | BotsBack
    | TimeUp
    | MinutePassed
    | TurnedAway
    | Noticed
    | Reached
    | Voters
)
Act = Join | Leave | Play | Request | Duty | PhoneNews | HostAct
