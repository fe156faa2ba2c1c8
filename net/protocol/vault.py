"""The secrets on this machine, and the cups that they open."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from raider_tui.engine import fair
from raider_tui.engine.events import NeedHandOver
from raider_tui.engine.moves import Faces

from ..keys import KEY_SIZE
from ..sealing import sealing_key
from ..table import dealing
from ..table.state import Hand, Roll, Table

Entropy = Callable[[int], bytes]
_Slot = tuple[int, int, int, str]  # hand, roll or take, place, seat
_TAKE = -1  # the "place" of a take's private key


class KeptSecret(Struct, frozen=True, array_like=True):
    slot: _Slot
    secret: bytes

    def __repr__(self) -> str:
        return "KeptSecret(...)"


class Vault:
    def __init__(self, entropy: Entropy, kept: Iterable[KeptSecret] = ()) -> None:
        self._entropy = entropy
        self._secrets = {each.slot: each.secret for each in kept}
        self.unsaved = False

    def everything(self) -> list[KeptSecret]:
        return [KeptSecret(slot, secret) for slot, secret in self._secrets.items()]

    def add(self, kept: Iterable[KeptSecret]) -> None:
        self._secrets |= {each.slot: each.secret for each in kept}
        self.unsaved = True

    def forget(self) -> None:
        self.unsaved |= bool(self._secrets)
        self._secrets = {}

    def adopt(self, table: Table, offered: Iterable[KeptSecret]) -> None:
        """Take only what completes a bot's hand. Anything else could plant or spoil a secret."""
        secrets = {each.slot: each for each in offered}
        for bot in table.bots:
            if not self.can_play(table, bot):
                kept = [secrets[slot] for slot in _staked_slots(table, bot) if slot in secrets]
                if Vault(self._entropy, kept).can_play(table, bot):
                    self.add(kept)

    def commitments(self, table: Table, roll: Roll, seat: str) -> tuple[bytes, ...]:
        """Asking again gives the same ones, so a commitment that is resent still opens."""
        return tuple(
            fair.commitment(
                table.id, roll.number, seat, slot[2], self._draw(slot, fair.SECRET_SIZE)
            )
            for slot in _roll_slots(table, roll, seat)
        )

    def nonce(self, table: Table, roll: Roll, seat: str) -> bytes | None:
        nonce = self._secrets.get((table.hand.number, roll.number, fair.NONCE, seat), b"")
        made = fair.commitment(table.id, roll.number, seat, fair.NONCE, nonce)
        return nonce if made == roll.commitments[seat][0] else None

    def new_take_key(self, table: Table, seat: str) -> bytes:
        """The public key for a move that takes a cup now."""
        assert table.game
        slot = (table.hand.number, len(table.game.history), _TAKE, seat)
        return sealing_key(self._draw(slot, KEY_SIZE))

    def take_key(self, table: Table, seat: str) -> bytes | None:
        """The private key of the hand's latest take, if this seat made it here."""
        private = self._secrets.get((table.hand.number, table.hand.take, _TAKE, seat), b"")
        mine = len(private) == KEY_SIZE and sealing_key(private) == table.hand.take_key
        return private if mine else None

    def secret(self, table: Table, hand: Hand, at: int) -> bytes | None:
        die = hand.dice[at]
        secret = self._secrets.get((hand.number, die.roll, die.place, die.seat))
        return secret if secret and dealing.opens(table, die, secret) else None

    def secrets(self, table: Table, seat: str) -> list[bytes] | None:
        """The secrets of a seat's cup, unsealing it first if it was handed on."""
        cup = table.hand.cups.get(seat, ())
        known = [secret for at in cup if (secret := self.secret(table, table.hand, at))]
        if len(known) == len(cup):
            return known or None
        private = self.take_key(table, seat)
        taken = dealing.taken_secrets(table, seat, private) if private else None
        if taken:
            self.add(map(KeptSecret, _die_slots(table, cup), taken))
        return taken

    def cup(self, table: Table, seat: str) -> Faces | None:
        return self._faces(table, table.hand.cups[seat]) if self.secrets(table, seat) else None

    def passed(self, table: Table, seat: str) -> Faces | None:
        return self._faces(table, table.hand.passed.get(seat, ()))

    def can_play(self, table: Table, seat: str) -> bool:
        """Whether every secret that a seat has staked on the hand in play is here."""
        roll, need = table.roll, table.need
        if roll and seat in roll.commitments and not self._can_open(table, roll, seat):
            return False
        if isinstance(need, NeedHandOver) and need.taker == seat:
            return self.take_key(table, seat) is not None
        return seat not in table.hand.cups or self.secrets(table, seat) is not None

    def for_heir(self, table: Table) -> list[KeptSecret]:
        """What another machine needs to play the bots' hands, and no cup that a person holds."""
        for bot in table.bots:
            self.secrets(table, bot)
        slots = (slot for bot in table.bots for slot in _staked_slots(table, bot))
        return [KeptSecret(slot, self._secrets[slot]) for slot in slots if slot in self._secrets]

    def _can_open(self, table: Table, roll: Roll, seat: str) -> bool:
        slots = _roll_slots(table, roll, seat)
        held = all(slot in self._secrets for slot in slots)
        return held and self.commitments(table, roll, seat) == roll.commitments[seat]

    def _faces(self, table: Table, cup: tuple[int, ...]) -> Faces | None:
        dice = [(table.hand.dice[at], self.secret(table, table.hand, at)) for at in cup]
        faces = tuple(fair.face(die.seed, die.cocked, secret) for die, secret in dice if secret)
        return faces if cup and len(faces) == len(cup) else None

    def _draw(self, slot: _Slot, size: int) -> bytes:
        if slot not in self._secrets:
            # A few hands stay, for open_cups and for screens that are still catching up.
            self._secrets = {s: kept for s, kept in self._secrets.items() if s[0] >= slot[0] - 2}
            self.add([KeptSecret(slot, self._entropy(size))])
        return self._secrets[slot]


def _staked_slots(table: Table, seat: str) -> list[_Slot]:
    slots = _die_slots(table, table.hand.cups.get(seat, ()))
    if table.roll and seat in table.roll.commitments:
        slots += _roll_slots(table, table.roll, seat)
    if isinstance(table.need, NeedHandOver) and table.need.taker == seat:
        slots.append((table.hand.number, table.hand.take, _TAKE, seat))
    return slots


def _roll_slots(table: Table, roll: Roll, seat: str) -> list[_Slot]:
    places = (fair.NONCE, *roll.places.get(seat, ()))
    return [(table.hand.number, roll.number, place, seat) for place in places]


def _die_slots(table: Table, cup: Iterable[int]) -> list[_Slot]:
    dice = (table.hand.dice[at] for at in cup)
    return [(table.hand.number, die.roll, die.place, die.seat) for die in dice]
