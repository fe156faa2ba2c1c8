"""Which machines vote. A machine has one vote, under its own person's name."""

from collections.abc import Collection

from .state import Member, Table, per_table

_ENOUGH = 3  # the fewest voters that outlast the loss of any one


def machines(table: Table, absent: Collection[str] = ()) -> list[Member]:
    """Those that the table still counts on."""
    return [
        member
        for member in table.members.values()
        if not (member.level or member.at or member.quit or member.name in absent)
        and member.link != "gone"
        and (member.at_table or plays(table, member.name))
    ]


def plays(table: Table, machine: str) -> bool:
    """Whether a machine holds a person's seat in the game, or between games in the next."""
    seats = (table.members[name] for name in table.people_at(machine))
    return any(
        not seat.quit and (table.in_game(seat.name) if table.running else seat.role == "seated")
        for seat in seats
    )


def serves(table: Table, machine: str) -> bool:
    """Whether others depend on a machine: it has guests, or runs a version 2 tournament."""
    organises = table.fixed_host and machine == table.owner
    return organises or any(member.at == machine for member in table.people)


@per_table
def wanted(table: Table) -> list[str]:
    return _wanted_without(table, ())


def _wanted_without(table: Table, absent: Collection[str]) -> list[str]:
    host, present = table.host, machines(table, absent)
    playing = [member.name for member in present if plays(table, member.name)]
    stays = table.members[host] in present
    if stays and len(present) == 2 and serves(table, host):
        return [host]
    if stays and table.running and playing == [host]:
        return [host]  # those who are out could only hold it up
    chosen = list(dict.fromkeys([*([host] if stays else []), *playing]))
    spare = [member for member in present if member.name not in chosen]
    spare.sort(key=lambda member: (member.link != "here", member.name not in table.voters))
    short = (_ENOUGH if len(present) >= _ENOUGH else 1) - len(chosen)
    return list(dict.fromkeys([host, *chosen, *(m.name for m in spare[: max(short, 0)])]))


def dropped(table: Table) -> list[str]:
    return [member.name for member in machines(table) if member.link == "dropped"]


def waits_for(table: Table, voter: str) -> list[str] | None:
    """Whose grace must run out before a voter is let go. None if it is needed in any case."""
    if voter not in wanted(table):
        return []
    absent = dropped(table)
    if voter in absent:
        return [voter]
    return None if voter in _wanted_without(table, absent) else absent


def may_change(table: Table, name: str) -> bool:
    """Whether a name may be added to the voters, or taken from them."""
    if table.fixed_host and table.version > 2:
        return False
    if name not in table.voters:
        return name in wanted(table) or name in _wanted_without(table, dropped(table))
    return waits_for(table, name) is not None or (table.version < 3 and not table.running)
