"""An ordinary table becomes a night: its owner's laptop runs it, and the others follow."""

import asyncio
import time
from contextlib import suppress

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.events import NeedShow
from raider_tui.engine.games import game_of
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.plan import Plan, event_rules

from ...errors import TableError, Unreachable
from ...lan.dialer import probe
from ...lan.listing import Listing
from ...session.setup import new_table_id
from ...source import Source
from ...storage.paths import patiently
from ...table import acts
from ...table.state import Table
from . import store
from .arriving import attend
from .feed import EventFeed
from .ledger import Ledger

# Seconds.
_CLOSING = 20  # for a call to be settled, and then the table to close
_OPENING = 60  # for the night to answer
_REDIAL = 0.5


def night_plan(table: Table) -> Plan:
    """The table's game and house rules, with a night's own where the table has chosen none."""
    dropped = ("opener", "dice") if table.minutes else ("opener",)
    changes = {key: value for key, value in table.rules.changes().items() if key not in dropped}
    rules = event_rules(True, game_of(table.rules).key, None, changes)
    return Plan.usual(rules, night=True).but(title=table.name)


def store_night(table: Table, me: str, code: str | None) -> store.StoredEvent:
    """Stores a night that has not opened yet, so that nothing can fail once the table has closed.

    The table's laptops and this laptop's phones are entered. Raises a `RaiderError`.
    """
    plan = night_plan(table)
    plan.check()
    store.organiser_lock().release()  # only for what it raises
    stored = store.create_new(new_table_id(), plan, code)
    writer = store.Writer(stored)
    try:
        ledger = Ledger(stored.founding, stored.tournament, writer.append, time.monotonic)
        _enter_everyone(ledger, table, me)
    except BaseException:
        writer.close()
        discard(stored)
        raise
    writer.close()
    return stored


def discard(stored: store.StoredEvent) -> None:
    with suppress(OSError):
        patiently(stored.path.unlink)


async def close_for_night(seat: Source) -> None:
    """Raises a `RaiderError`, and the table then goes on."""
    refusals: list[str] = []
    stop = seat.subscribe(lambda update: refusals.extend(filter(None, [update.refusal])))
    try:
        await seat.until(lambda: not isinstance(seat.view.table.need, NeedShow), _CLOSING)
        seat.ask(acts.Close(night=seat.addresses))
        # Once it is sent it may still be confirmed, however late.
        await seat.until(lambda: refusals or seat.view.table.closed or seat.view.link == "ended")
    finally:
        stop()
    if not seat.view.table.night:
        raise IllegalMove(next(iter(refusals), "The table has ended, so it cannot be a night."))


async def follow_to_night(seat: Source, interface: str | None) -> EventFeed:
    """For a laptop whose table has become one. Raises a `RaiderError`."""
    table, member = seat.view.table, seat.view.table.members.get(seat.view.me or "")
    plays = member and (member.role != "watching" or member.stood_up)
    listing = await _once_open(table)
    return await attend(listing, seat.view.me if plays else None, seat.code, interface)


def _enter_everyone(ledger: Ledger, table: Table, me: str) -> None:
    people = [m for m in table.people if m.at == me or not m.at]
    sitting_out = [m for m in people if m.role == "watching" and not m.stood_up]
    entering = [m for m in people if m.at or m not in sitting_out]
    ledger.record(*(events.Entered(m.key, m.name, bool(m.at)) for m in entering))
    for member in sitting_out:
        if entrant := ledger.state.with_key(member.key):
            ledger.record(events.Rested(entrant.number, True))
    if table.members[me] in entering:
        ledger.record(events.PlaysHere(me))


async def _once_open(table: Table) -> Listing:
    """The night takes over the table's own port, which firewalls already admit."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_OPENING):
            while True:
                with suppress(TableError):
                    if (listing := await probe(table.night)).night:
                        return listing
                await asyncio.sleep(_REDIAL)
    raise Unreachable(f'"{table.name}" became a night that has not opened: run raider-tui join.')
