"""Checks commitments, nonces, hand-overs and shown secrets."""

from collections.abc import Sequence

from msgspec import structs

from raider_tui.engine import fair
from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.events import Done, Forfeit, NeedHandOver, NeedRoll, NeedShow, Shown

from ..sealing import sealing_key, unseal
from .acts import Accuse, Commit, HandOn, OpenCups, OpenNonce, Show
from .game_flow import happen, seat_opener
from .state import Die, Hand, Roll, Table

_LATE = "The table has moved on."


def opens(table: Table, die: Die, secret: bytes) -> bool:
    made = fair.commitment(table.id, die.roll, die.seat, die.place, secret)
    return len(secret) == fair.SECRET_SIZE and made == die.commitment


def commit(table: Table, seat: str, act: Commit) -> Table:
    roll = table.roll
    if not roll or roll.number != act.roll or seat not in roll.seats or seat in roll.commitments:
        raise IllegalMove(_LATE)
    if len(act.commitments) != 1 + len(roll.places.get(seat, ())):
        raise IllegalMove("A commitment needs one hash for the nonce and one for each die.")
    roll = roll.but(commitments={**roll.commitments, seat: act.commitments})
    return table.but(roll=roll, wait=table.wait + roll.committed)


def open_nonce(table: Table, seat: str, act: OpenNonce) -> Table:
    roll = table.roll
    if not roll or roll.number != act.roll or not roll.committed:
        raise IllegalMove(_LATE)
    if seat not in roll.seats or seat in roll.nonces:
        raise IllegalMove(_LATE)
    made = fair.commitment(table.id, roll.number, seat, fair.NONCE, act.nonce)
    if made != roll.commitments[seat][0]:
        raise IllegalMove("That nonce is not the one that was committed to.")
    roll = roll.but(nonces={**roll.nonces, seat: act.nonce})
    return _land(table, roll) if len(roll.nonces) == len(roll.seats) else table.but(roll=roll)


def _land(table: Table, roll: Roll) -> Table:
    assert table.game
    seed = fair.cast_roll(table.id, roll.number, (roll.nonces[seat] for seat in roll.seats))
    need = table.need
    if not isinstance(need, NeedRoll):
        return seat_opener(table, table.game.seats, fair.lot(seed, len(table.game.seats)))
    dice, cups, after = list(table.hand.dice), dict(table.hand.cups), len(table.game.history)
    for seat, places in roll.places.items():
        cocked = fair.times_cocked(seed, seat, len(places), need.cocked)
        cup = dict(enumerate(cups.get(seat, ()), start=1))
        for place, made in zip(places, roll.commitments[seat][1:], strict=True):
            cup[place] = len(dice)
            dice.append(Die(seat, roll.number, place, made, seed, cocked, after))
        cups[seat] = tuple(cup.values())
    return happen(table.but(hand=table.hand.but(dice=tuple(dice), cups=cups)), Done())


def show(table: Table, seat: str, act: Show) -> Table:
    """A wrong secret is taken into the log, where everyone can see that it is wrong (T3)."""
    hand = table.hand
    if act.hand != hand.number or seat not in unshown(table):
        raise IllegalMove(_LATE)
    cup = hand.cups[seat]
    right = _all_open(table, cup, act.secrets)
    if right:
        hand = _turn_up(hand, list(zip(cup, act.secrets, strict=True)))
    table = table.but(hand=hand.but(answered={**hand.answered, seat: right}))
    return table if unshown(table) else end_show(table)


def unshown(table: Table) -> list[str]:
    """The seats that a call is still waiting for."""
    need, hand = table.need, table.hand
    seats = need.seats if isinstance(need, NeedShow) else ()
    return [seat for seat in seats if seat not in hand.answered and seat not in hand.excused]


def end_show(table: Table) -> Table:
    hand, need = table.hand, table.need
    assert isinstance(need, NeedShow)
    cups = {seat: hand.faces(seat) for seat in need.seats if hand.answered.get(seat)}
    table = happen(table, Shown(cups, hand.excused))
    outcome = table.game.outcome if table.game else None
    if outcome and outcome.how != "void":
        return table
    losers = outcome.losers if outcome else ()
    return table.but(benched=tuple(seat for seat in hand.blamed if seat not in losers))


def finished_hands(table: Table) -> list[Hand]:
    """The hands whose secrets may be posted under open_cups."""
    if not table.game or not table.game.rules.open_cups:
        return []
    return [hand for hand in (table.previous, None if table.in_hand else table.hand) if hand]


def open_cups(table: Table, act: OpenCups) -> Table:
    hand = next((hand for hand in finished_hands(table) if hand.number == act.hand), None)
    if hand is None or not all(at < len(hand.dice) for at, _ in act.secrets):
        raise IllegalMove(_LATE)
    if all(hand.dice[at].face for at, _ in act.secrets):
        raise IllegalMove(_LATE)
    if not all(opens(table, hand.dice[at], secret) for at, secret in act.secrets):
        raise IllegalMove("That secret is not the one that was committed to.")
    shown = _turn_up(hand, act.secrets)
    return table.but(hand=shown) if hand is table.hand else table.but(previous=shown)


def binding(table: Table) -> bytes:
    """What a sealed cup is bound to: this table, this hand and this take."""
    return fair.digest("hand-over", table.id, table.hand.number, table.hand.take)


def hand_on(table: Table, seat: str, act: HandOn) -> Table:
    need, hand = table.need, table.hand
    if act.step != table.step or not isinstance(need, NeedHandOver) or seat != need.giver:
        raise IllegalMove(_LATE)
    cups = {(need.taker if holder == seat else holder): cup for holder, cup in hand.cups.items()}
    passed = {**hand.passed, seat: hand.cups[seat]}
    hand = hand.but(cups=cups, passed=passed, sealed=act.sealed, giver=seat)
    return happen(table.but(hand=hand), Done())


def taken_secrets(table: Table, taker: str, private: bytes) -> list[bytes] | None:
    """The secrets in the sealed cup, or None if it does not open or they do not match."""
    plain = unseal(private, binding(table), table.hand.sealed) or b""
    size = fair.SECRET_SIZE
    secrets = [plain[at : at + size] for at in range(0, len(plain), size)]
    return secrets if _all_open(table, table.hand.cups[taker], secrets) else None


def taker(table: Table) -> str | None:
    """The seat that has been handed a cup and has not yet moved."""
    if not table.hand.giver or not table.in_hand or not table.game:
        return None
    return table.game.history[table.hand.take].seat


def accuse(table: Table, seat: str, act: Accuse) -> Table:
    giver = table.hand.giver
    if act.step != table.step or seat != taker(table) or not giver:
        raise IllegalMove(_LATE)
    own_key = sealing_key(act.private) == table.hand.take_key
    if own_key and taken_secrets(table, seat, act.private) is None:
        return happen(table, Forfeit(giver, to=seat))
    return happen(table, Forfeit(seat, to=giver))


def _all_open(table: Table, cup: Sequence[int], secrets: Sequence[bytes]) -> bool:
    return len(cup) == len(secrets) and all(
        opens(table, table.hand.dice[at], secret) for at, secret in zip(cup, secrets, strict=True)
    )


def _turn_up(hand: Hand, secrets: Sequence[tuple[int, bytes]]) -> Hand:
    dice = list(hand.dice)
    for at, secret in secrets:
        dice[at] = structs.replace(dice[at], face=fair.face(dice[at].seed, dice[at].cocked, secret))
    return hand.but(dice=tuple(dice))
