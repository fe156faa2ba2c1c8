"""Opens, joins, watches or resumes a table. Each call returns once the view is current."""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from random import Random
from typing import TYPE_CHECKING

from raider_tui.engine.bots import Level
from raider_tui.engine.errors import BadSetting
from raider_tui.engine.games import AnyRules
from raider_tui.engine.rules import MAX_SEATS, MIN_SEATS
from raider_tui.engine.text import TABLE_NAME_LENGTH, clean, clean_name, listed

from .. import limits
from ..errors import StorageError, TableError
from ..keys import KEY_SIZE, Identity
from ..lan.code import new_code
from ..lan.listing import Listing
from ..source import Subscriber
from ..storage import catalog
from ..storage.secrets import identity_of
from ..storage.table_store import folder_of
from ..table import acts
from ..table.create import new_table
from ..table.game_flow import reseat
from ..table.membership import add_bot
from ..table.state import Table
from .runner import Runner
from .session import Session
from .setup import Setup, new_table_id

# The network's modules are imported where they are used: a game alone loads none of them.
if TYPE_CHECKING:
    from ..lan.browser import Browser

_RECENT = 10  # tables looked into for another name to resume under


async def solo(
    name: str,
    rules: AnyRules,
    *,
    bots: int = 3,
    level: Level = "normal",
    minutes: int = 0,
    seed: int | None = None,
    keep: bool = True,
    table_name: str = "Solo",
) -> Session:
    """With a `seed`, the same moves meet the same dice."""
    name, table_id = clean_name(name), new_table_id()
    if not 1 <= bots < MAX_SEATS:
        raise BadSetting(f"A game alone needs 1 to {MAX_SEATS - 1} bots: change --bots.")
    setup = Setup(Identity(name, os.urandom(KEY_SIZE)), keep=False)
    try:
        if keep:
            setup = Setup(identity_of(name))
    except StorageError as error:
        setup.notices.append(f"This game will not be kept. {error}")
    if seed is not None:
        setup.dice = Random(seed)
        table_id = setup.dice.randbytes(10).hex()  # the dice depend on it
        if setup.keep and folder_of(table_id, setup.identity.key).exists():
            setup.keep = False
            setup.notices.append("A game with this seed is kept already, so this one will not be.")
    table = _set_out(new_table(table_id, table_name, rules, setup.member), bots, level, minutes)
    async with setup.closed_on_error():
        session = Session(setup, await setup.found(table)).start()
    async with session.closed_on_error():
        session.ask(acts.Start())
        await session.runner.wait_for_view(lambda view: view.table.game)
    return session


async def host(
    name: str,
    rules: AnyRules,
    *,
    table_name: str | None = None,
    bots: int = 0,
    level: Level = "normal",
    minutes: int = 0,
    start_at: int = 0,
    port: int | None = None,
    private: bool = False,
    spectate: bool = False,
    interface: str | None = None,
) -> Session:
    if not 0 <= bots < MAX_SEATS + spectate:
        raise BadSetting(f"There is room for 0 to {MAX_SEATS + spectate - 1} bots: change --bots.")
    if start_at and not MIN_SEATS <= start_at <= MAX_SEATS:
        raise BadSetting(f"A game starts at {MIN_SEATS} to {MAX_SEATS} seats: change --start-at.")
    if table_name is not None:
        table_name = clean_name(table_name, TABLE_NAME_LENGTH)
    async with _listening(identity_of(clean_name(name)), interface, port) as setup:
        table = new_table(new_table_id(), table_name, rules, setup.member)
        table = table.with_member(table.owner, role="watching" if spectate else "seated")
        table = _set_out(table.but(private=private, start_at=start_at), bots, level, minutes)
        return _kept_up(setup, await setup.found(table, new_code() if private else None), interface)


async def join_at_event(
    identity: Identity,
    table_id: str,
    host: bytes,
    where: Callable[[], tuple[str, ...]],
    code: str | None,
) -> Session:
    """Take a reserved seat, or with no name watch. `where` gives the host's present addresses.

    Nobody else ever hosts there, so this machine does not listen.
    """
    from .background import stay_with_host

    async with Setup(identity, at_event=True).closed_on_error() as setup:
        session = Session(setup, await setup.arrive_at_event(table_id, host, where(), code)).start()
    session.addresses = where()
    session.keep_running(lambda: stay_with_host(session, host, where))
    return session


async def join(
    name: str,
    target: str | Listing | None = None,
    *,
    code: str | None = None,
    spectate: bool = False,
    interface: str | None = None,
    progress: Callable[[str], None] | None = None,
    browser: "Browser | None" = None,
) -> Session:
    """With no target: our own seat, the only table with room, a line for one, or a new lobby.

    A `browser` that is already looking saves time.
    """
    from ..lan.browser import Browser
    from .find import any_seat

    listing = None if target is None else await _find(target, interface)
    async with (
        _listening(identity_of(clean_name(name)), interface, None) as setup,
        AsyncExitStack() as on_error,
    ):
        if listing:
            return _kept_up(setup, await setup.arrive(listing, code, spectate), interface)
        # The session starts while the browser is open, so that they share zeroconf's sockets.
        async with nullcontext(browser) if browser else Browser(interface) as browser:
            runner = await any_seat(setup, browser, code, spectate, progress or (lambda _: None))
            session = on_error.push_async_exit(_kept_up(setup, runner, interface))
        on_error.pop_all()
        return session


async def watch(
    target: str | Listing,
    *,
    code: str | None = None,
    interface: str | None = None,
    since: int | None = None,
    subscriber: Subscriber | None = None,
) -> Session:
    """Shows the table from its latest checkpoint.

    With a `subscriber`, it then checks every entry from about `since`, and tells it each.
    """
    from .background import check_log

    listing = await _find(target, interface)
    setup = Setup(Identity("", os.urandom(KEY_SIZE)), keep=not subscriber)
    async with setup.closed_on_error():
        session = _kept_up(setup, await setup.arrive(listing, code), interface)
    if subscriber:
        setup.keep, setup.since = True, since
        session.keep_running(lambda: check_log(session, listing, subscriber))
    return session


async def resume(name: str, game: str | None = None, *, interface: str | None = None) -> Session:
    """Reopen a stored table. It stays stalled until enough of the others are back."""
    name = clean_name(name)
    stored = _to_resume(name, game)
    if stored.solo:
        async with Setup(identity_of(name)).closed_on_error() as setup:
            return Session(setup, await setup.reopen(stored.id)).start()
    async with _listening(identity_of(name), interface, None) as setup:
        runner = await setup.reopen(stored.id, playing=not catalog.was_watching(stored))
        return _kept_up(setup, runner, interface)


def _to_resume(name: str, game: str | None) -> catalog.StoredTable:
    typed = clean(game or "", 40).lower().partition("-")[0][:20]  # history adds to a table's id
    for stored in catalog.seats_of(name):
        if stored.id.startswith(typed):
            table = catalog.table_in(stored)
            if table and catalog.can_resume(table, name):
                return stored
    which = (
        f'"{typed}" is no unfinished game of {name}\'s'
        if game
        else f"{name} has no unfinished game"
    )
    others = [each for each in catalog.stored_tables()[:_RECENT] if each.id.startswith(typed)]
    names = dict.fromkeys(each.name for each in others if any(catalog.each_unfinished([each])))
    way = listed((f'--name "{other}"' for other in names), "or")
    way = f"go on with one by giving {way}" if way else "see raider-tui history"
    raise TableError(f"{which} on this machine: {way}.")


def _set_out(table: Table, bots: int, level: Level, minutes: int) -> Table:
    table.rules.check()
    if not 0 <= minutes <= limits.MINUTES:
        raise BadSetting(f"A game is given 1 to {limits.MINUTES} minutes: change --minutes.")
    for _ in range(bots):
        table = add_bot(table, level)
    return reseat(table.but(minutes=minutes))


@asynccontextmanager
async def _listening(
    identity: Identity, interface: str | None, port: int | None
) -> AsyncIterator[Setup]:
    """Starts the listener, and closes it if the block raises."""
    from ..lan.addresses import NEEDS_IPV4, check_interface, only_ipv6
    from ..lan.listener import Listener

    check_interface(interface)
    listener = Listener(identity, interface, port)
    async with Setup(identity, listener).closed_on_error() as setup:
        await setup.at_end.enter_async_context(listener)
        if not interface and only_ipv6():
            setup.notices.append(NEEDS_IPV4)
        yield setup


async def _find(target: str | Listing, interface: str | None) -> Listing:
    from ..lan.browser import Browser
    from .find import by_address, by_name

    if isinstance(target, Listing):
        return target
    if listing := await by_address(target):
        return listing
    async with Browser(interface) as browser:
        return await by_name(browser, target)


def _kept_up(setup: Setup, runner: Runner, interface: str | None) -> Session:
    from .background import keep_up

    session = Session(setup, runner).start()
    keep_up(session, interface)
    return session
