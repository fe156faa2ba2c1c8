"""T1, T2, T7, C12: what the table waits for, for how long, and what happens if time runs out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from raider_tui.engine.events import (
    Cast,
    Forfeit,
    NeedCast,
    NeedHandOver,
    NeedMove,
    NeedRoll,
    NeedShow,
    Played,
)

from . import presence
from .dealing import end_show, unshown
from .game_flow import happen, new_roll
from .state import Roll, Table, per_table
from .terms import without_bots_cups

_DUTY = 10  # seconds for a connected machine's automatic answer, if `grace` is shorter
_BYSTANDER = 3  # seconds for a nonce that the roll can do without
_BOTS = 6  # seconds for an old host with no seat in the game to bring the bots' cups


class Wait(NamedTuple):
    kind: Literal["rest", "missing", "roll", "window", "turn", "hand-over", "show", "bots", "owner"]
    seats: tuple[str, ...]  # who is waited for
    seconds: float | None  # None: for as long as it takes
    absent: tuple[str, ...] = ()  # those of `seats` that have dropped, and so have `grace`
    held: bool = False  # T8: the clock is stopped until the room is back


@per_table
def waiting(table: Table) -> Wait | None:
    if table.petition:
        gone = table.members[table.owner].presence == "gone"
        asked = (table.acting_owner if gone else table.owner,)
        return Wait("owner", asked, table.rules.grace, _dropped(table, asked))
    wait = _for_the_game(table)
    if wait and presence.waits_for_room(table) and _costs_someone(table, wait):
        return wait._replace(seconds=None, held=True)
    return wait


def _costs_someone(table: Table, wait: Wait) -> bool:
    """Whether a seat would lose by a wait's running out."""
    if wait.kind == "rest":
        return bool(_seats_that_are(table, "gone"))
    if wait.kind == "roll" and table.roll:
        return not (table.lot or _can_spare(table, table.roll, wait.seats))
    return wait.kind != "window"


def _for_the_game(table: Table) -> Wait | None:
    if table.paused or not table.game or not table.running:
        return None
    rules = table.game.rules
    duty = max(rules.grace, _DUTY)
    if table.keeper:
        if not any(map(table.in_game, table.people_at(table.keeper))):
            return Wait("bots", (table.keeper,), _BOTS)
        seats: tuple[str, ...] = (table.keeper,)
        return Wait("bots", seats, max(rules.grace, _BOTS), _dropped(table, seats))
    if table.roll:
        seats = _late_for(table, table.roll)
        if table.lot or _can_spare(table, table.roll, seats):
            here = any(table.members[seat].link == "here" for seat in seats)
            return Wait("roll", seats, _BYSTANDER if here else 0)
        return Wait("roll", seats, _patience(table, seats, duty), _dropped(table, seats))
    match table.need:
        case NeedCast():
            rest = rules.pause if table.game.outcome else rules.pause / 4
            if dropped := _seats_that_are(table, "dropped"):
                return Wait("missing", dropped, max(rest, rules.grace), dropped)
            absent = _seats_that_are(table, "gone")
            if not table.game.can_cast(absent):
                return Wait("missing", absent, None)
            return Wait("rest", (), rest)
        case NeedMove(_, window) if table.window:
            return Wait("window", (), window)
        case NeedMove(seat) if table.members[seat].away:
            return Wait("turn", (seat,), min(rules.pause, 1))
        case NeedMove(seat) if table.members[seat].presence == "here":
            return Wait("turn", (seat,), rules.clock or None)
        case NeedMove(seat) if table.members[seat].link == "here":
            return Wait("turn", (seat,), max(rules.grace, rules.clock), (seat,))
        case NeedMove(seat):
            return Wait("turn", (seat,), rules.grace, (seat,))
        case NeedHandOver(giver):
            seats = (giver,)
            return Wait("hand-over", seats, _patience(table, seats, duty), _dropped(table, seats))
    seats = tuple(unshown(table))
    return Wait("show", seats, _patience(table, seats, duty), _dropped(table, seats))


def time_up(table: Table, wait: Wait) -> Table:
    assert table.game
    game, need = table.game, table.need
    excused = wait.kind == "roll" and not _needed(table, wait.seats)
    for seat in () if excused else wait.absent:
        table = presence.give_up(table, seat)
    if table.keeper:
        return without_bots_cups(table)
    if table.roll:
        return _roll_without(table, table.roll, wait.seats)
    match need:
        case NeedCast():
            gone = _seats_that_are(table, "gone")
            out = tuple(dict.fromkeys([*gone, *filter(table.in_game, table.benched)]))
            out = out if game.can_cast(out) else gone
            if not game.can_cast(out):
                return table
            return happen(presence.note_sat_out(table, gone).but(benched=()), Cast(out))
        case NeedMove() if table.window:
            return table.but(window=False, wait=table.wait + 1)
        case NeedMove(seat):
            table = presence.note_clocked(table, seat)
            table = table.but(hand=table.hand.but(giver=None))
            return happen(table, Played(seat, game.timeout_move()))
        case NeedHandOver(giver, taker):
            return happen(presence.note_sat_out(table, [giver]), Forfeit(giver, to=taker))
    assert isinstance(need, NeedShow)
    return end_show(presence.note_sat_out(table, wait.seats))


def _late_for(table: Table, roll: Roll) -> tuple[str, ...]:
    if not roll.committed:
        return tuple(seat for seat in roll.seats if seat not in roll.commitments)
    late = [seat for seat in roll.seats if seat not in roll.nonces]
    # The seats on the host's machine open last, so they are not late while anyone else is.
    return tuple([s for s in late if table.machine_of(s).name != table.host] or late)


def _needed(table: Table, seats: Sequence[str]) -> list[str]:
    """Those of `seats` that forfeit if they miss this roll."""
    need = table.need
    if not isinstance(need, NeedRoll) or not table.roll:
        return []
    bound = need.seats if need.fresh or table.roll.committed else need.places
    return [seat for seat in seats if seat in bound]


def _can_spare(table: Table, roll: Roll, late: Sequence[str]) -> bool:
    """Whether a roll can go on without these seats. No machine rolls its own dice alone."""
    if roll.committed or _needed(table, late):
        return False
    rolling = {table.machine_of(seat).name for seat in roll.places}
    others = {seat for seat in roll.seats if table.machine_of(seat).name not in rolling}
    return not others or not others.issubset(late)


def _roll_without(table: Table, roll: Roll, late: Sequence[str]) -> Table:
    if forfeiting := _needed(table, late):
        for seat in forfeiting:
            if isinstance(table.need, NeedRoll):
                table = happen(presence.note_sat_out(table, [seat]), Forfeit(seat))
        return table
    rest = tuple(seat for seat in roll.seats if seat not in late)
    if roll.committed or not rest:  # some nonces are known, so none can be used
        return new_roll(table, rest, roll.places)
    return table.but(roll=roll.but(seats=rest), wait=table.wait + 1)


def _patience(table: Table, seats: Sequence[str], connected: float) -> float:
    seconds = {"here": connected, "dropped": table.rules.grace, "gone": 0}
    return max((seconds[table.members[seat].link] for seat in seats), default=0)


def _dropped(table: Table, seats: Sequence[str]) -> tuple[str, ...]:
    return tuple(seat for seat in seats if table.members[seat].link == "dropped")


def _seats_that_are(table: Table, link: str) -> tuple[str, ...]:
    members = table.members
    return tuple(n for n in members if members[n].link == link and table.in_game(n))
