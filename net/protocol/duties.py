"""What a seat's machine owes the table. Only a confirmed table is ever given to these."""

from raider_tui.engine.events import NeedHandOver, Played
from raider_tui.engine.moves import Move

from ..sealing import seal
from ..table import dealing
from ..table.acts import Accuse, Commit, Duty, HandOn, OpenCups, OpenNonce, Play, Show
from ..table.state import Hand, Table
from .vault import Vault


def owed(table: Table, seat: str, vault: Vault) -> Duty | None:
    if table.closed:
        return None
    # An open cup goes first, since it can be posted only until the next hand has ended.
    for hand in dealing.finished_hands(table):
        if posting := _open_cups(table, hand, seat, vault):
            return posting
    need = table.need
    if table.roll:
        return _roll(table, seat, vault)
    if seat in dealing.unshown(table) and (secrets := vault.secrets(table, seat)):
        return Show(table.hand.number, tuple(secrets))
    if isinstance(need, NeedHandOver) and need.giver == seat:
        secrets = vault.secrets(table, seat)
        if secrets:
            sealed = seal(table.hand.take_key, dealing.binding(table), b"".join(secrets))
            return HandOn(table.step, sealed)
    if seat == dealing.taker(table) and not vault.secrets(table, seat):
        private = vault.take_key(table, seat)
        return Accuse(table.step, private) if private else None
    return None


def playing(table: Table, seat: str, move: Move, step: int, vault: Vault) -> Play:
    """A move as an act, with a fresh key if it takes a cup."""
    if table.game and step == table.step and move in table.game.legal_moves(seat):
        need = table.game.apply(Played(seat, move)).need
        if isinstance(need, NeedHandOver):
            return Play(step, move, vault.new_take_key(table, seat))
    return Play(step, move)


def _roll(table: Table, seat: str, vault: Vault) -> Duty | None:
    roll = table.roll
    if not roll or seat not in roll.seats or seat in roll.nonces:
        return None
    if seat not in roll.commitments:
        return Commit(roll.number, vault.commitments(table, roll, seat))
    last = {*table.people_at(table.host), *table.bots}
    if not roll.committed or (seat in last and not last.issuperset({*roll.seats} - {*roll.nonces})):
        return None
    nonce = vault.nonce(table, roll, seat)
    return OpenNonce(roll.number, nonce) if nonce else None


def _open_cups(table: Table, hand: Hand, seat: str, vault: Vault) -> OpenCups | None:
    held = hand.cups.get(seat, ())
    hidden = (at for at, die in enumerate(hand.dice) if not die.face)
    mine = (at for at in hidden if hand.dice[at].seat == seat or at in held)
    secrets = tuple((at, secret) for at in mine if (secret := vault.secret(table, hand, at)))
    return OpenCups(hand.number, secrets) if secrets else None
