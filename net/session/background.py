"""What a session on the network does by itself: announcing, finding its table again, merging."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress

from msgspec import structs

from raider_tui.engine.errors import RaiderError

from ..awake import stay_awake
from ..errors import TableError, TableFull, Unreachable
from ..lan.browser import Browser
from ..lan.dialer import fork_among, probe
from ..lan.listing import Listing, SeveralTables
from ..lan.mdns import Beacon, Ear, Heard
from ..source import Subscriber
from ..table.state import Table
from ..view import Update, View
from .find import any_seat
from .runner import Runner
from .session import Session

_LOOK_AGAIN = 2  # seconds between looks at this machine's addresses
_LOST = 2  # seconds without a host before zeroconf is asked where the table went
_MERGE_EVERY = 0.5
_REDIAL = 0.5  # seconds between calls to an event's lost host


def keep_up(session: Session, interface: str | None) -> None:
    if session.setup.listener:
        session.setup.listener.listing = lambda: session.runner.listing()
        beacon = Beacon(interface)
        session.setup.at_end.push_async_callback(beacon.close)
        if beacon.mdns.problem and beacon.mdns.problem not in session.notices:
            session.publish(Update(session.view, notice=beacon.mdns.problem))
        session.keep_running(lambda: _announce(session, beacon))
        session.keep_running(lambda: _merge(session, interface))
        session.keep_running(lambda: _reunite(session))
        if not session.view.table.fixed_host:  # its organiser stays awake between tables too
            session.keep_running(lambda: _stay_awake_while_hosting(session))
    session.keep_running(lambda: _find_again(session, interface))
    session.keep_running(lambda: _follow_merges(session, interface))


async def _stay_awake_while_hosting(session: Session) -> None:
    def hosting() -> bool:
        return session.view.table.host == session.view.me

    while True:
        while not hosting():
            await asyncio.sleep(_LOOK_AGAIN)
        release = stay_awake()
        try:
            while hosting():
                await asyncio.sleep(_LOOK_AGAIN)
        finally:
            release()


async def _announce(session: Session, beacon: Beacon) -> None:
    while True:
        runner, addresses = session.runner, session.setup.addresses
        if addresses != runner.node.player.arrival.addresses:
            session.addresses = addresses
            runner.node.set_addresses(addresses)
            runner.poke()
        await beacon.say(Heard(runner.credentials.table, addresses, session.view.table.elected))
        await session.moved_from(runner, _LOOK_AGAIN)


async def _find_again(session: Session, interface: str | None) -> None:
    """The log's addresses are no help once every machine has moved to another network."""
    while True:
        await asyncio.sleep(_LOST)
        if not _lost(session):
            continue
        async with Ear(interface, lambda: None) as ear:
            while _lost(session):
                await asyncio.sleep(0.5)
                runner, own = session.runner, set(session.addresses)
                for addresses in ear.machines_at(runner.credentials.table):
                    if set(addresses) != own:
                        runner.dial(addresses)
                if session.setup.watching and runner.fork:
                    with suppress(TableError):
                        await session.carry_on()


async def check_log(session: Session, listing: Listing, subscriber: Subscriber) -> None:
    """A long log takes seconds to check, so a second connection reads it and then takes over."""
    shown = session.runner
    while session.runner is shown:
        try:
            checked = await session.setup.arrive(listing, session.code)
        except TableError:
            await session.moved_from(shown, _LOST)
            table = session.view.table
            listing = structs.replace(listing, addresses=table.members[table.host].addresses)
            continue
        await checked.wait_for_view(lambda view: view.seq >= session.view.seq)
        for update in checked.backlog:
            subscriber(update)
        checked.backlog[:] = [each for each in checked.backlog if each.view.seq > session.view.seq]
        session.subscribe(subscriber)
        return session.swap(shown, checked)
    session.subscribe(subscriber)


async def stay_with_host(
    session: Session, host: bytes, where: Callable[[], tuple[str, ...]]
) -> None:
    """At an event's table, whose host may come back at an address that is not in the log."""
    while True:
        await asyncio.sleep(_REDIAL)
        if _lost(session) and not session.runner.node.following:
            session.runner.dial(where(), host)


def _lost(session: Session) -> bool:
    return session.view.link in ("seeking", "stalled")


async def _reunite(session: Session) -> None:
    """People who carry on in the same moment each make a fork. All go to the oldest."""
    while True:
        runner, table = session.runner, session.view.table
        awaited = [member for member in table.people if member.presence == "dropped"]
        alone = sum(member.presence == "here" and not member.at for member in table.people) == 1
        if not (table.parent and alone and awaited and not table.hand.dice):
            await session.moved_from(runner)
            continue
        other = await fork_among(awaited, table.parent)
        if other and other.id < table.id:
            with suppress(RaiderError):
                session.swap(runner, await session.setup.arrive(other, session.code))
        await session.moved_from(runner, _MERGE_EVERY)


async def _merge(session: Session, interface: str | None) -> None:
    """The host of an elected lobby takes everyone to an older one, or to a hosted table."""
    while True:
        if not _may_merge(session.runner):
            table = session.view.table
            pause = _MERGE_EVERY if _unstarted(table) else _LOOK_AGAIN
            await session.moved_from(session.runner, pause if table.elected else None)
            continue
        await _look_to_merge(session, interface)


async def _look_to_merge(session: Session, interface: str | None) -> None:
    runner, own = session.runner, session.view.table.id
    not_before: dict[str, float] = {}
    # Younger lobbies come to us, so they are not called: a roomful would all call each other.
    async with Browser(interface, lambda heard: heard.table < own or not heard.elected) as browser:
        while session.runner is runner and _may_merge(runner):
            tables = [each for each in browser.tables if not_before.get(each.id, 0) <= runner.now]
            target = _merge_target(session.view.table, tables)
            if not target:
                await asyncio.sleep(_MERGE_EVERY / 4)
                continue
            try:
                await _move(session, target)
            except (TableFull, Unreachable):  # the list is behind the times
                not_before[target.id] = runner.now + _LOOK_AGAIN
            except RaiderError:  # a name is taken, or we were removed from it
                not_before[target.id] = math.inf


def _unstarted(table: Table) -> bool:
    return table.elected and not (table.number or table.bots or table.closed)


def _may_merge(runner: Runner) -> bool:
    view = runner.node.view
    if not view or view.link != "ok":
        return False
    return view.table.has_full_powers(view.me or "") and _unstarted(view.table)


def _merge_target(table: Table, listings: list[Listing]) -> Listing | None:
    names = {member.name.casefold() for member in table.people}
    fitting = [
        each
        for each in listings
        if each.phase == "lobby"
        and each.id != table.id
        and not (each.private or each.stalled or each.tournament)
        and names.isdisjoint(name.casefold() for name in each.people)
    ]
    hosted = [each for each in fitting if not each.elected]
    # Only someone alone gives up a lobby for the line at a table that they did not choose.
    hosted = [each for each in hosted if each.free >= len(names)] or hosted * (len(names) == 1)
    older = [each for each in fitting if each.elected and each.id < table.id]
    return hosted[0] if len(hosted) == 1 else next(iter(older), None)


async def _move(session: Session, target: Listing) -> None:
    old, setup = session.runner, session.setup
    new = await setup.arrive(target, None, _spectating(session.view))
    if _may_merge(old) and not session.leaving:  # nobody began a game meanwhile
        old.node.merge_into(target.addresses)
        session.adopt(new)
    else:
        old = new
    try:
        await old.leave()
    finally:
        setup.give_up(old)


def _spectating(view: View) -> bool:
    return view.me is not None and view.table.members[view.me].role == "watching"


async def _follow_merges(session: Session, interface: str | None) -> None:
    while True:
        runner = session.runner
        await runner.wait_for_view(lambda view: view.table.moved_to)
        view = runner.node.view
        if session.runner is not runner:
            continue
        if not view or not view.table.moved_to or session.leaving:
            return
        try:
            new = await _after_merge(session, view, interface)
        except RaiderError as error:
            return session.fail(error)
        session.swap(runner, new)


async def _after_merge(session: Session, view: View, interface: str | None) -> Runner:
    setup, spectate = session.setup, _spectating(view)
    try:
        return await setup.arrive(await probe(view.table.moved_to), None, spectate)
    except TableError:
        if setup.watching:
            raise
    async with Browser(interface) as browser:  # it filled up, or moved on in its turn
        try:
            return await any_seat(setup, browser, None, spectate, lambda _: None)
        except SeveralTables as several:
            return await setup.arrive(several.listings[0], None, spectate)
