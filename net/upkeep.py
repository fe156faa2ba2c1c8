"""What a session on the network does by itself: announcing, finding its table again, merging."""

import asyncio
import math
from contextlib import suppress

from raider_tui.engine.errors import RaiderError

from .errors import SeveralTables, TableError, TableFull, Unreachable
from .finding import any_seat
from .lan.browser import Browser
from .lan.calling import fork_among, probe
from .lan.listing import Listing
from .lan.mdns import Beacon, Ear, Heard
from .machine import Machine
from .session import Session
from .table import acts
from .table.state import Table
from .view import Update, View

_LOOK_AGAIN = 2  # seconds between looks at this machine's addresses
_LOST = 2  # seconds without a host before zeroconf is asked where the table went
_MERGE_EVERY = 0.5


def keep_up(session: Session, interface: str | None) -> None:
    if session.seating.door:
        beacon = Beacon(interface)
        session.at_end += [session.seating.door.close, beacon.close]
        if beacon.mdns.problem and beacon.mdns.problem not in session.notices:
            session.publish(Update(session.view, notice=beacon.mdns.problem))
        session.chore(_announce(session, beacon))
        session.chore(_merge(session, interface))
        session.chore(_reunite(session))
    session.chore(_find_again(session, interface))
    session.chore(_follow_merges(session, interface))


async def _announce(session: Session, beacon: Beacon) -> None:
    while True:
        machine, addresses = session.machine, session.seating.addresses
        if addresses != machine.node.player.addresses:
            machine.node.player.addresses = session.addresses = addresses
            machine.poke()
        await beacon.say(Heard(machine.credentials.table, addresses, session.view.table.elected))
        await session.moved_from(machine, _LOOK_AGAIN)


async def _find_again(session: Session, interface: str | None) -> None:
    """The log's addresses are no help once every machine has moved to another network."""
    while True:
        await asyncio.sleep(_LOST)
        if not _lost(session):
            continue
        async with Ear(interface, lambda: None) as ear:
            while _lost(session):
                await asyncio.sleep(0.5)
                machine, own = session.machine, set(session.addresses)
                for addresses in ear.machines_at(machine.credentials.table):
                    if set(addresses) != own:
                        machine.dial(addresses)
                if session.seating.watching and machine.fork:
                    with suppress(TableError):
                        await session.carry_on()


def _lost(session: Session) -> bool:
    return session.view.link in ("seeking", "stalled")


async def _reunite(session: Session) -> None:
    """People who carry on in the same moment each make a fork. All go to the oldest."""
    while True:
        machine, table = session.machine, session.view.table
        awaited = [member for member in table.people if member.presence == "dropped"]
        alone = sum(member.presence == "here" for member in table.people) == 1
        if not (table.parent and alone and awaited and not table.hand.dice):
            await session.moved_from(machine)
            continue
        other = await fork_among(awaited, table.parent)
        if other and other.id < table.id:
            with suppress(RaiderError):
                session.swap(machine, await session.seating.arrive(other, session.code))
        await session.moved_from(machine, _MERGE_EVERY)


async def _merge(session: Session, interface: str | None) -> None:
    """The host of an elected lobby takes everyone to an older one, if it has room."""
    while True:
        if not _may_merge(session.machine):
            table = session.view.table
            pause = _MERGE_EVERY if _unstarted(table) else _LOOK_AGAIN
            await session.moved_from(session.machine, pause if table.elected else None)
            continue
        await _look_to_merge(session, interface)


async def _look_to_merge(session: Session, interface: str | None) -> None:
    machine, own = session.machine, session.view.table.id
    not_before: dict[str, float] = {}
    # Younger lobbies come to us, so they are not called: a roomful would all call each other.
    async with Browser(interface, lambda heard: heard.table < own or not heard.elected) as browser:
        while session.machine is machine and _may_merge(machine):
            tables = [each for each in browser.tables if not_before.get(each.id, 0) <= machine.now]
            target = _merge_target(session.view.table, tables)
            if not target:
                await asyncio.sleep(_MERGE_EVERY / 4)
                continue
            try:
                await _move(session, target)
            except (TableFull, Unreachable):  # the list is behind the times
                not_before[target.id] = machine.now + _LOOK_AGAIN
            except RaiderError:  # a name is taken, or we were removed from it
                not_before[target.id] = math.inf


def _unstarted(table: Table) -> bool:
    return table.elected and not (table.number or table.bots or table.closed)


def _may_merge(machine: Machine) -> bool:
    view = machine.node.view
    return bool(view and view.link == "ok" and view.owns and _unstarted(view.table))


def _merge_target(table: Table, listings: list[Listing]) -> Listing | None:
    names = {member.name.casefold() for member in table.people}
    fitting = [
        each
        for each in listings
        if each.phase == "lobby"
        and each.id != table.id
        and not (each.private or each.stalled)
        and each.free >= len(names)
        and names.isdisjoint(name.casefold() for name in each.people)
    ]
    hosted = [each for each in fitting if not each.elected]
    older = [each for each in fitting if each.elected and each.id < table.id]
    return hosted[0] if len(hosted) == 1 else next(iter(older), None)


async def _move(session: Session, target: Listing) -> None:
    old, seating = session.machine, session.seating
    new = await seating.arrive(target, None, _spectating(session.view))
    if _may_merge(old) and not session.leaving:  # nobody began a game meanwhile
        old.node.player.add(acts.Close(target.addresses))
        session.adopt(new)
    else:
        old = new
    try:
        await old.leave()
    finally:
        seating.give_up(old)


def _spectating(view: View) -> bool:
    return view.me is not None and view.table.members[view.me].role == "watching"


async def _follow_merges(session: Session, interface: str | None) -> None:
    while True:
        machine = session.machine
        await machine.until(lambda view: view.table.moved_to)
        view = machine.node.view
        if session.machine is not machine:
            continue
        if not view or not view.table.moved_to or session.leaving:
            return
        try:
            new = await _after_merge(session, view, interface)
        except RaiderError as error:
            return session.fail(error)
        session.swap(machine, new)


async def _after_merge(session: Session, view: View, interface: str | None) -> Machine:
    seating, spectate = session.seating, _spectating(view)
    try:
        return await seating.arrive(await probe(view.table.moved_to), None, spectate)
    except TableError:
        if seating.watching:
            raise
    async with Browser(interface) as browser:  # it filled up, or moved on in its turn
        try:
            return await any_seat(seating, browser, None, spectate, lambda _: None)
        except SeveralTables as several:
            return await seating.arrive(several.listings[0], None, spectate)
