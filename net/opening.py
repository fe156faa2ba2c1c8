"""The ways to a table. Each returns once the view is current."""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from random import Random
from typing import TYPE_CHECKING

from raider_tui.engine.bots import Level
from raider_tui.engine.errors import BadSetting
from raider_tui.engine.games import AnyRules
from raider_tui.engine.rules import MAX_SEATS, MIN_SEATS
from raider_tui.engine.text import TABLE_NAME_LENGTH, clean, clean_name

from .errors import StorageError, TableError
from .keys import KEY_SIZE, Identity
from .lan.code import new_code
from .lan.listing import Listing
from .machine import Machine
from .seating import Seating, new_table_id
from .session import Session
from .storage import shelf
from .storage.folder import folder_of
from .storage.secrets import SeatFile, identity_of, read_secrets
from .table import acts
from .table.company import add_bot
from .table.course import reseat
from .table.founding import new_table
from .table.state import Table

# The network's modules are imported where they are used: a game alone loads none of them.
if TYPE_CHECKING:
    from .lan.browser import Browser


async def solo(
    name: str,
    rules: AnyRules,
    *,
    bots: int = 3,
    level: Level = "normal",
    seed: int | None = None,
    start: bool = True,
    keep: bool = True,
) -> Session:
    """With a `seed`, the same moves meet the same dice."""
    name, table_id = clean_name(name), new_table_id()
    if not 1 <= bots < MAX_SEATS:
        raise BadSetting(f"A game alone needs 1 to {MAX_SEATS - 1} bots: change --bots.")
    seating = Seating(Identity(name, os.urandom(KEY_SIZE)), keep=False)
    try:
        if keep:
            seating = Seating(identity_of(name))
    except StorageError as error:
        seating.notices.append(f"This game will not be kept. {error}")
    if seed is not None:
        seating.dice = Random(seed)
        table_id = seating.dice.randbytes(10).hex()  # the dice depend on it
        if seating.keep and folder_of(table_id, seating.identity.key).exists():
            seating.keep = False
            seating.notices.append(
                "A game with this seed is kept already, so this one will not be."
            )
    table = _with_bots(new_table(table_id, "Solo", rules, seating.member), bots, level)
    session = Session(seating, await seating.found(table))
    if start:
        try:
            session.ask(acts.Start())
        except BaseException:
            await session.leave()
            raise
        await session.machine.until(lambda view: view.table.game)
    return session


async def host(
    name: str,
    rules: AnyRules,
    *,
    table_name: str | None = None,
    bots: int = 0,
    level: Level = "normal",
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
    async with _at_the_door(name, interface, port) as seating:
        table = new_table(new_table_id(), table_name, rules, seating.member)
        table = table.with_member(table.owner, role="watching" if spectate else "seated")
        table = _with_bots(table.but(private=private, start_at=start_at), bots, level)
        return _kept_up(
            seating, await seating.found(table, new_code() if private else None), interface
        )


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
    """With no target: our own seat, the only table with room, or an elected lobby.

    A `browser` that is already looking saves time.
    """
    from .finding import any_seat
    from .lan.browser import Browser

    if target is not None:
        listing = await _find(target, interface)
        async with _at_the_door(name, interface, None) as seating:
            return _kept_up(seating, await seating.arrive(listing, code, spectate), interface)
    looking = nullcontext(browser) if browser else Browser(interface)
    async with looking as browser, _at_the_door(name, interface, None) as seating:
        machine = await any_seat(seating, browser, code, spectate, progress or (lambda _: None))
        return _kept_up(seating, machine, interface)


async def watch(
    target: str | Listing,
    *,
    code: str | None = None,
    interface: str | None = None,
    keep: bool = True,
) -> Session:
    listing = await _find(target, interface)
    seating = Seating(Identity("", os.urandom(KEY_SIZE)), keep=keep)
    return _kept_up(seating, await seating.arrive(listing, code), interface)


async def resume(name: str, game: str | None = None, *, interface: str | None = None) -> Session:
    """Reopen a stored table. It stays stalled until enough of the others are back."""
    name = clean_name(name)
    stored = _to_resume(name, game)
    if read_secrets(stored.log.with_name("seat"), SeatFile).solo:
        seating = Seating(identity_of(name))
        return Session(seating, await _reopened(seating, stored.id))
    async with _at_the_door(name, interface, None) as seating:
        return _kept_up(seating, await _reopened(seating, stored.id), interface)


def _to_resume(name: str, game: str | None) -> shelf.Stored:
    typed = clean(game or "", 40).lower().partition("-")[0]  # history adds the game's number
    for stored in shelf.seats_of(name):
        if stored.id.startswith(typed):
            table = shelf.table_in(stored)
            if table and shelf.can_resume(table, name):
                return stored
    which = (
        f'"{typed}" is no unfinished game of {name}\'s'
        if game
        else f"{name} has no unfinished game"
    )
    raise TableError(f"{which} on this machine: see raider-tui history, or give another --name.")


async def _reopened(seating: Seating, table_id: str) -> Machine:
    machine = seating.reopen(table_id)
    if not await machine.until(lambda _: True):
        raise machine.node.error or TableError("That table has closed: host or join another.")
    await machine.until(lambda view: view.link == "ok", 0.3)
    return machine


def _with_bots(table: Table, bots: int, level: Level) -> Table:
    table.rules.check()
    for _ in range(bots):
        table = add_bot(table, level)
    return reseat(table)


@asynccontextmanager
async def _at_the_door(
    name: str, interface: str | None, port: int | None
) -> AsyncIterator[Seating]:
    """The door stays open unless the block fails."""
    from .lan.addresses import check_interface
    from .lan.door import Door

    check_interface(interface)
    identity = identity_of(clean_name(name))
    door = Door(identity, interface, port)
    try:
        yield Seating(identity, door)
    except BaseException:
        await door.close()
        raise


async def _find(target: str | Listing, interface: str | None) -> Listing:
    from .finding import by_address, by_name
    from .lan.browser import Browser

    if isinstance(target, Listing):
        return target
    if listing := await by_address(target):
        return listing
    async with Browser(interface) as browser:
        return await by_name(browser, target)


def _kept_up(seating: Seating, machine: Machine, interface: str | None) -> Session:
    from .upkeep import keep_up

    session = Session(seating, machine)
    keep_up(session, interface)
    return session
