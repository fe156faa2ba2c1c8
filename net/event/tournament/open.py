"""Opening a tournament, or resuming one: its file, its listener and its announcement."""

import asyncio
import time
from contextlib import AsyncExitStack, aclosing, suppress

from raider_tui.engine.tournament.limits import MAX_ENTRANTS
from raider_tui.engine.tournament.plan import Plan

from ...awake import stay_awake
from ...errors import TableError
from ...lan.addresses import check_interface
from ...lan.code import new_code
from ...lan.listener import Listener
from ...lan.listing import Listing
from ...lan.mdns import Beacon, Heard
from ...session.setup import new_table_id
from . import store
from .hosted_tables import HostedTables
from .ledger import Ledger
from .nearby import tournaments_nearby
from .organiser import Organiser

_LOOK = 1.2  # seconds to listen for another organiser of the same tournament, before resuming
_LOOK_AGAIN = 2  # seconds between looks at this machine's addresses


async def open_tournament(
    plan: Plan, *, private: bool = False, interface: str | None = None, port: int | None = None
) -> Organiser:
    """Raises a `RaiderError`."""
    plan.check()
    check_interface(interface)
    async with AsyncExitStack() as stack:
        stack.callback(store.organiser_lock().release)
        stored = store.create_new(new_table_id(), plan, new_code() if private else None)
        return await _run(stored, stack, [], interface, port)


async def resume_tournament(
    wanted: str | None = None,
    *,
    night: bool = False,
    interface: str | None = None,
    port: int | None = None,
) -> Organiser:
    """Go on with the tournament that has this id, or else the latest. Raises a `RaiderError`."""
    check_interface(interface)
    async with AsyncExitStack() as stack:
        stack.callback(store.organiser_lock().release)
        stored = store.choose(wanted, night)
        if not stored:
            kind = "night" if night else "tournament"
            raise TableError(f"No {kind} has been run on this machine: leave out --resume.")
        kind = stored.founding.plan.kind
        if stored.founding.plan.night != night:
            raise TableError(f"That is a {kind}: go on with raider-tui {kind} --resume {wanted}.")
        await _refuse_if_running(stored.founding.id, interface)
        torn = f"A crash cut off the {kind}'s last record, which nobody had been shown."
        return await _run(stored, stack, [torn] if stored.torn else [], interface, port)


async def _refuse_if_running(own_id: str, interface: str | None) -> None:
    with suppress(TimeoutError):
        looking = tournaments_nearby(interface, lambda heard: heard.table != own_id)
        async with aclosing(looking) as rivals, asyncio.timeout(_LOOK):
            raise TableError(_warning_of(await anext(rivals), own_id))


async def _run(
    stored: store.StoredEvent,
    stack: AsyncExitStack,
    notices: list[str],
    interface: str | None,
    port: int | None,
) -> Organiser:
    """The organiser takes over what `stack` holds, unless this raises."""
    writer = store.Writer(stored)
    stack.callback(writer.close)
    stack.callback(stay_awake())
    ledger = Ledger(stored.founding, stored.tournament, writer.append, time.monotonic)
    listener = await stack.enter_async_context(Listener(ledger.identity, interface, port))
    beacon = Beacon(interface)
    stack.push_async_callback(beacon.close)
    organiser = Organiser(
        ledger, HostedTables(ledger.identity, listener, stored.founding.code), interface
    )
    organiser.addresses = listener.addresses()
    organiser.notices += filter(None, [*notices, beacon.mdns.problem])
    listener.rooms[stored.founding.id] = organiser.room
    listener.listing = lambda: _listing(organiser)
    organiser.at_end.push_async_exit(stack.pop_all())
    organiser.keep_running(lambda: _announce(organiser, listener, beacon))
    organiser.keep_running(lambda: _warn_of_rivals(organiser))
    return await organiser.open()


def _listing(organiser: Organiser) -> Listing:
    """It always has room, since an entrant who comes back must find it."""
    board, entered = organiser.board, len(organiser.state.playing)
    return Listing(
        board.id,
        board.title,
        board.rules,
        "lobby" if board.phase == "signup" else "over" if board.phase == "over" else "playing",
        host="",
        people=(),
        seats=entered,
        free=max(MAX_ENTRANTS - entered, 1),
        private=organiser.code is not None,
        hosting=True,
        tournament=True,
        night=board.night is not None,
        addresses=organiser.addresses,
    )


async def _announce(organiser: Organiser, listener: Listener, beacon: Beacon) -> None:
    while True:
        if (addresses := listener.addresses()) != organiser.addresses:
            organiser.addresses = addresses
            organiser.refresh_soon()
        await beacon.say(Heard(organiser.board.id, addresses))
        await asyncio.sleep(_LOOK_AGAIN)


async def _warn_of_rivals(organiser: Organiser) -> None:
    def is_ours(heard: Heard) -> bool:
        return not set(heard.addresses).isdisjoint(organiser.addresses)

    async with aclosing(tournaments_nearby(organiser.interface, is_ours)) as rivals:
        async for rival in rivals:
            organiser.notices.append(_warning_of(rival, organiser.board.id))
            organiser.publish()


def _warning_of(rival: Listing, own_id: str) -> str:
    where = rival.addresses[0]
    if rival.id == own_id:
        return (
            f'"{rival.name}" is already being run at {where}: use that organiser, or quit it first.'
        )
    return (
        f'Another organiser is running "{rival.name}" at {where}, so entrants will be asked which '
        "to join: quit one of the two if that is a mistake."
    )
