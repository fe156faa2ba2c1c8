"""Who is at the table: arriving, leaving, dropping out, bots, and the owner's say over them."""

from raider_tui.engine.bots import BOT_NAMES, Level
from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.events import Resigned
from raider_tui.engine.rules import MAX_SEATS
from raider_tui.engine.text import NAME_LENGTH, clean, same_name

from .. import limits
from ..errors import NameTaken, TableError, TableFull
from .acts import Join
from .clock import waiting
from .game_flow import happen
from .state import Member, Presence, Role, Table

_EXTENSIONS = 2  # one drop and one return; a flapping link cannot hold the table for ever


def join(table: Table, name: str, act: Join) -> Table:
    known = table.with_key(act.key)
    if known and known.role == "removed":
        raise TableError("The owner removed you from this table: join another.")
    if known and known.name != name:
        raise NameTaken(f"You are {known.name} at this table: join with that name.")
    if known and known.at_table:
        reachable = known.reachable and known.addresses == act.addresses
        table = table.with_member(name, addresses=act.addresses, reachable=reachable, quit=False)
        return notice(table, name, "here")
    if not name or name != clean(name, NAME_LENGTH):
        raise TableError(f"A name needs 1 to {NAME_LENGTH} visible characters: choose another.")
    others = {n: m for n, m in table.members.items() if m is not known and _remembered(table, m)}
    if any(same_name(name, other) for other in others):
        raise NameTaken(f'The name "{name}" is taken at this table: choose another with --name.')
    if act.playing:
        _check_room(table)
    if len(others) >= limits.MEMBERS:
        raise TableFull("This table has had all the guests it can list: watch it, or host another.")
    serial = known.serial if known else 0
    role: Role = "queued" if act.playing else "watching"
    member = Member(name, act.key, role=role, addresses=act.addresses, serial=serial)
    return table.but(members={**others, name: member})


def leave(table: Table, name: str) -> Table:
    table = notice(table.with_member(name, quit=True), name, "dropped")
    if table.members[name].at_table and not table.in_game(name):
        table = table.with_member(name, role="left")
    return table


def sit(table: Table, name: str, playing: bool) -> Table:
    role = table.members[name].role
    if playing == (role != "watching"):
        raise IllegalMove("You are already down to play." if playing else "You have no seat.")
    if table.in_game(name):
        raise IllegalMove("You are in this game: finish it, or resign.")
    if playing:
        _check_room(table)
    return table.with_member(name, role="queued" if playing else "watching")


def resign(table: Table, name: str) -> Table:
    """T5. Where people come and go, it gives up the seat too."""
    if not table.game or not table.in_game(name) or table.lot:
        raise IllegalMove("You are not in a running game, so there is nothing to resign.")
    if table.game.open_seats:
        table = table.with_member(name, role="watching")
    return happen(table, Resigned(name))


def add_bot(table: Table, level: Level) -> Table:
    if not table.free_seats:
        raise TableFull(f"All {MAX_SEATS} seats are taken: remove someone first.")
    taken = {n.casefold() for n, m in table.members.items() if m.at_table or not m.level}
    free = [n for n in BOT_NAMES if n.casefold() not in taken and not table.in_game(n)]
    if not free:
        raise TableFull("Every bot's name is in use at this table: host another.")
    others = {name: member for name, member in table.members.items() if name != free[0]}
    return table.but(members={**others, free[0]: Member(free[0], level=level, role="queued")})


def remove(table: Table, owner: str, name: str) -> Table:
    found = [m for m in table.members.values() if m.at_table and same_name(m.name, name)]
    if not found:
        raise IllegalMove(f'Nobody here is called "{clean(name, 40)}": check the spelling.')
    if found[0].name == owner:
        raise IllegalMove("You cannot remove yourself: quit, or close the table.")
    return table.with_member(found[0].name, role="removed")


def notice(table: Table, name: str, presence: Presence) -> Table:
    """T2. Outside a game, a seat that is gone is given up."""
    member, wait = table.members[name], waiting(table)
    if member.presence == presence:
        return table
    table = table.with_member(name, presence=presence)
    if presence == "here":
        table = table.with_member(name, timeouts=0)
    elif presence == "gone" and member.at_table:
        table = table.with_member(name, role="left")
    if waiting(table) != wait and table.extensions < _EXTENSIONS:
        return table.but(wait=table.wait + 1, extensions=table.extensions + 1)
    return table


def pass_ownership(table: Table) -> Table:
    owner = table.members[table.owner]
    return table if owner.at_table and not owner.quit else table.but(owner=table.acting_owner)


def _check_room(table: Table) -> None:
    queue = limits.QUEUE - len(table.names("queued")) if table.running else table.free_seats
    if queue <= 0:
        raise TableFull(f'"{table.name}" is full: watch it, or host another table.')


def _remembered(table: Table, member: Member) -> bool:
    """Someone who left without playing frees their name."""
    played = any(member.name in accounts for accounts in table.accounts.values())
    return member.role != "left" or played or member.name in (*table.voters, table.owner)
