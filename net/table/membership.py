"""Who is at the table: arriving, leaving, dropping out, bots, and the owner's say over them."""

from raider_tui.engine.bots import BOT_NAMES, Level
from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.names import look_alike, new_name
from raider_tui.engine.rules import MAX_SEATS
from raider_tui.engine.text import NAME_LENGTH, RENAMES, clean, same_name

from .. import limits
from ..errors import NameTaken, TableError, TableFull
from . import game_flow, presence
from .acts import Join
from .state import Addresses, Member, Presence, Role, Table


def join(table: Table, name: str, act: Join) -> Table:
    known = table.with_key(act.key)
    if known and known.role == "removed":
        raise TableError("The owner removed you from this table: join another.")
    if known and known.name != name:
        raise NameTaken(f"You are {known.name} at this table: join with that name.")
    _check_guest(table, name, act, known)
    if known and known.at_table:
        reachable = known.reachable and known.addresses == act.addresses
        table = table.with_member(name, addresses=act.addresses, reachable=reachable, quit=False)
        table = table.with_member(name, at=act.at, machine=act.machine)
        if act.in_touch:
            table = table.with_member(name, page="here")
        return notice(table if act.in_touch else presence.lose_sight_of(table, name), name, "here")
    if table.reserved and name != table.owner and table.reserved.get(name) != act.key:
        raise TableError("The seats at this table are reserved: enter its tournament, or watch.")
    if not name or name != clean(name, NAME_LENGTH):
        raise TableError(f"A name needs 1 to {NAME_LENGTH} visible characters: choose another.")
    others = {n: m for n, m in table.members.items() if m is not known and _remembered(table, m)}
    if any(_has_had(other, name) for other in others.values()):
        raise NameTaken(f'The name "{name}" is taken at this table: choose another with --name.')
    gone_home = known is not None and not act.in_touch
    if act.playing and not gone_home:
        _check_room(table)
    if len(others) >= limits.MEMBERS:
        raise TableFull(f'"{table.name}" is full: watch it, or ask its owner to make it a night.')
    serial = known.serial if known else 0
    role: Role = "queued" if act.playing else "watching"
    member = Member(name, act.key, role=role, addresses=act.addresses, serial=serial)
    if known:
        ticket = 0 if known.quit or not act.playing else known.ticket  # an outage costs no place
        member = member.but(renamed=known.renamed, ticket=ticket)
        member = member.but(streak=known.streak, place=known.place)
    if gone_home:  # only its laptop is back
        member = member.but(role="watching", page="gone", stood_up=act.playing)
    elif not act.in_touch:
        member = member.but(page="dropped")
    return table.but(members={**others, name: member.but(at=act.at, machine=act.machine)})


def check_new_name(table: Table, author: str, name: str) -> None:
    """Only the host asks this: it follows Unicode's tables, which differ between machines."""
    new_name(name)
    if twin := _twin(table, author, name):
        how = " with --name" if name == author else ""
        raise NameTaken(f'"{name}" looks like "{twin}", who is here: choose another{how}.')


def rename(table: Table, name: str, new: str) -> Table:
    member = table.members[name]
    if table.reserved:
        raise IllegalMove("Names here are the event's: change yours as an entrant.")
    if not new or new != clean(new, NAME_LENGTH):
        raise IllegalMove(f"A name needs 1 to {NAME_LENGTH} visible characters: choose another.")
    if new == member.names[-1]:
        raise IllegalMove(f"You are {new} already.")
    if len(member.renamed) >= RENAMES:
        raise IllegalMove(f"A name can be changed only {RENAMES} times at one table.")
    holders = [m for m in table.members.values() if m is not member and _has_had(m, new)]
    if any(holder.level or _remembered(table, holder) for holder in holders):
        raise IllegalMove(f'The name "{new}" is taken at this table: choose another.')
    kept = {n: m for n, m in table.members.items() if m not in holders}
    return table.but(members=kept).with_member(name, renamed=(*member.renamed, new))


def check_not_barred(table: Table, act: Join) -> None:
    """A machine that the owner removed someone from sends nobody new, unless it is the owner's."""
    known, removed = table.with_key(act.key), map(table.members.__getitem__, table.names("removed"))
    if (known and known.at_table) or _same_machine(table.members[table.owner], act):
        return
    if any(_same_machine(member, act) for member in removed):
        raise TableError("The owner removed this machine from the table: ask to be let back.")


def leave(table: Table, name: str) -> Table:
    table = notice(table.with_member(name, quit=True), name, "dropped")
    if table.members[name].at_table and not (table.in_game(name) or table.keeps_seats):
        table = table.with_member(name, role="left")
    return table


def sit(table: Table, name: str, playing: bool) -> Table:
    if table.keeps_seats:
        raise IllegalMove("The organiser seats people here: resign to give up this game.")
    role = table.members[name].role
    if table.members[name].stood_up:
        return presence.come_back(table.with_member(name, stood_up=playing), name)
    if playing == (role != "watching"):
        raise IllegalMove("You are already down to play." if playing else "You have no seat.")
    if table.in_game(name):
        raise IllegalMove("You are in this game: finish it, or resign.")
    if playing:
        _check_room(table)
    return table.with_member(name, role="queued" if playing else "watching", ticket=0)


def resign(table: Table, name: str) -> Table:
    """T5. Where people come and go, it gives up the seat too."""
    if not table.game or not table.in_game(name) or table.lot:
        raise IllegalMove("You are not in a running game, so there is nothing to resign.")
    if table.game.open_seats:
        table = table.with_member(name, role="watching")
    return game_flow.resign(table, name)


def add_bot(table: Table, level: Level) -> Table:
    if table.reserved:
        raise IllegalMove("No bots sit at a tournament's table.")
    if not table.free_seats:
        raise TableFull(f"All {MAX_SEATS} seats are taken: remove someone first.")
    taken = {n.casefold() for n, m in table.members.items() if m.at_table or not m.level}
    taken |= {n.casefold() for m in table.members.values() for n in m.renamed}
    free = [n for n in BOT_NAMES if n.casefold() not in taken and not table.in_game(n)]
    if not free:
        raise TableFull("Every bot's name is in use at this table: host another.")
    others = {name: member for name, member in table.members.items() if name != free[0]}
    return table.but(members={**others, free[0]: Member(free[0], level=level, role="queued")})


def named(table: Table, name: str, removed: bool = False) -> Member:
    """Someone at the table, or someone who was removed from it, by a typed name."""
    for member in table.members.values():
        if (member.role == "removed" if removed else member.at_table) and same_name(
            member.name, name
        ):
            return member
    who = "who was removed" if removed else "here"
    raise IllegalMove(f'Nobody {who} is called "{clean(name, 40)}": check the spelling.')


def remove(table: Table, by: str, name: str) -> Table:
    """A machine's guests go with it."""
    going = table.people_at(named(table, name).name)
    if by in going:
        raise IllegalMove("You cannot remove yourself: quit, or close the table.")
    for each in going:
        table = table.with_member(each, role="removed")
    return table


def readmit(table: Table, name: str) -> Table:
    for each in table.people_at(named(table, name, removed=True).name):
        if table.members[each].role == "removed":
            table = table.with_member(each, role="seated" if table.in_game(each) else "left")
    return table


def notice(table: Table, name: str, link: Presence) -> Table:
    """T2. Outside a game, a seat whose machine is gone is given up."""
    member = table.members[name]
    if member.link == link:
        return table
    table = table.with_member(name, link=link)
    if link == "here":
        return presence.come_back(table, name)
    table = presence.lose_sight_of(table, name)
    leaves = link == "gone" and member.at_table and not table.keeps_seats
    return table.with_member(name, role="left") if leaves else table


def pass_ownership(table: Table) -> Table:
    """Only by quitting. An owner who is cut off has the table back on returning."""
    return table.but(owner=table.acting_owner) if table.members[table.owner].quit else table


def _twin(table: Table, author: str, name: str) -> str | None:
    others = (n for member in table.members.values() if member.name != author for n in member.names)
    return next((other for other in others if look_alike(other, name)), None)


def _has_had(member: Member, name: str) -> bool:
    return any(same_name(name, each) for each in member.names)


def _same_machine(member: Member, act: Join) -> bool:
    def ips(addresses: Addresses) -> set[str]:
        return {each.partition(":")[0] for each in addresses if not each.startswith("127.")}

    known = ips(member.addresses)
    return (b"" != member.machine == act.machine) or (set() != known == ips(act.addresses))


def _check_guest(table: Table, name: str, act: Join, known: Member | None) -> None:
    if known and bool(known.at) != bool(act.at):
        raise NameTaken(f"{name} joined this table another way: choose another name.")
    machine = table.members.get(act.at)
    if act.at and not (machine and machine.key and machine.at_table and not machine.at):
        raise TableError("That laptop is not at this table: try again when it is.")


def _check_room(table: Table) -> None:
    """From version 3 there is always a place in the line."""
    queue = limits.QUEUE - len(table.names("queued")) if table.running else table.free_seats
    if queue <= 0 and table.version < 3:
        raise TableFull(f'"{table.name}" is full: watch it, or host another table.')


def _remembered(table: Table, member: Member) -> bool:
    """Someone who left without playing frees their name."""
    played = any(member.name in accounts for accounts in table.accounts.values())
    needed = (
        *table.voters,
        table.owner,
        table.hand.keeper,
        *(m.at for m in table.members.values()),
    )
    asked = table.petition is not None and table.petition.name == member.name
    return member.role != "left" or played or asked or member.name in needed
