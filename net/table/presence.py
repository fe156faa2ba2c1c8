"""T7 to T9: who is out of touch, when the table waits for them, and how they come back."""

from collections.abc import Sequence

from raider_tui.engine.errors import IllegalMove

from .state import Member, Table, per_table

_REMEMBERED = 32  # of the clock's moves for one seat


def absent(table: Table) -> list[str]:
    """Those who are down to play, and out of touch."""
    wanting = (m for m in table.people if m.role in ("seated", "queued"))
    return [member.name for member in wanting if member.presence != "here"]


def enough_in_touch(in_touch: int, people: int, over_network: bool) -> bool:
    """T8: whether those who are absent can be taken to be absent by their own doing."""
    return in_touch == people or (2 * in_touch >= people and over_network)


@per_table
def waits_for_room(table: Table) -> bool:
    """T8: whether the clock is stopped, since the fault may be the room's or a serving laptop's."""
    if not table.running or table.version < 3:
        return False
    if table.fixed_host:
        return table.held
    counted = _counted(table)
    if not any(m.presence != "here" and table.in_game(m.name) for m in counted):
        return False
    if any(m.at and (m.link != "here" or m.stranded) and table.in_game(m.name) for m in counted):
        return True
    here = [member.name for member in counted if member.presence == "here"]
    return not enough_in_touch(len(here), len(counted), any(n != table.host for n in here))


def lose_sight_of(table: Table, name: str) -> Table:
    """A phone whose laptop has dropped or restarted is out of touch until it is heard from."""
    member = table.members[name]
    unheard = member.at and member.page == "here" and table.version > 2
    return table.with_member(name, page="dropped") if unheard else table


def give_up(table: Table, name: str) -> Table:
    """The table stops waiting for someone. A phone's laptop still rolls and shows for it."""
    member = table.members[name]
    if member.link != "here":
        return table.with_member(name, link="gone")
    if member.page != "here":
        return table.with_member(name, page="gone")
    return table.with_member(name, timeouts=max(member.timeouts, 2))


def go_on(table: Table) -> Table:
    if table.fixed_host or not waits_for_room(table):
        raise IllegalMove("The table is not waiting for anyone to come back.")
    for member in _counted(table):
        if member.presence != "here" and table.in_game(member.name):
            table = give_up(table, member.name)
    return table


def stand_up(table: Table, name: str) -> Table:
    """T9. A seat in a running game resigns when the hand has ended."""
    if table.members[name].role not in ("seated", "queued"):
        return table
    return table.with_member(name, role="watching", stood_up=not table.reserved)


def stand_up_the_away(table: Table) -> Table:
    """T9, as a game ends."""
    for member in () if table.reserved else table.people:
        if member.away:
            table = stand_up(table, member.name)
    return table


def come_back(table: Table, name: str) -> Table:
    """Someone has shown that they are there."""
    member = table.members[name]
    if member.stood_up and member.role == "watching" and member.presence == "here":
        role = "seated" if table.in_game(name) else "queued"
        return table.with_member(name, role=role, stood_up=False, timeouts=0)
    return table.with_member(name, timeouts=0) if member.timeouts else table


def phone_is_back(table: Table, name: str) -> Table:
    _check_phone(table, name, was=("dropped", "gone"))
    return come_back(table.with_member(name, page="here", stranded=False), name)


def phone_is_silent(table: Table, name: str) -> Table:
    _check_phone(table, name, was=("here",))
    return table.with_member(name, page="dropped")


def strand(table: Table, name: str, on: bool) -> Table:
    _check_phone(table, name, was=("dropped",))
    if table.members[name].stranded == on:
        raise IllegalMove("The table knows that already.")
    return table.with_member(name, stranded=on)


def phone_went_home(table: Table, name: str) -> Table:
    _check_phone(table, name, was=("dropped", "gone"))
    if not may_go_home(table, name):
        raise IllegalMove(f"{name} keeps their seat for now.")
    return stand_up(table.with_member(name, page="gone"), name)


def may_go_home(table: Table, name: str) -> bool:
    """T9: whether a long silence would change anything. A game that ends by itself keeps a seat."""
    member = table.members[name]
    if table.reserved or not member.at_table:
        return False
    if table.game and table.in_game(name):
        unheld = member.away and not waits_for_room(table)
        return table.game.open_seats and unheld and member.role == "seated"
    return member.page != "gone" or member.role != "watching"


def note_clocked(table: Table, name: str) -> Table:
    """Remembers the move that the clock is about to make, to tell the seat on its return."""
    assert table.game
    member = table.members[name]
    clocked = (*member.clocked, table.game.timeout_move())[-_REMEMBERED:]
    had = _had(table, name)
    return table.with_member(name, timeouts=member.timeouts + 1, clocked=clocked, had=had)


def note_sat_out(table: Table, names: Sequence[str]) -> Table:
    for name in names:
        sat_out = table.members[name].sat_out + 1
        table = table.with_member(name, sat_out=sat_out, had=_had(table, name))
    return table


def forget_absence(table: Table, name: str) -> Table:
    if not table.members[name].had:
        return table
    return table.with_member(name, clocked=(), sat_out=0, had=None)


def _had(table: Table, name: str) -> tuple[int, int]:
    assert table.game
    return table.members[name].had or (table.game.dice_left(name), table.game.purses[name])


def _counted(table: Table) -> list[Member]:
    """Someone who quit says nothing about the room, unless their laptop took them with it."""
    seated = (member for member in table.people if member.role == "seated" and not member.away)
    return [m for m in seated if not m.quit or (m.at and table.members[m.at].quit)]


def _check_phone(table: Table, name: str, was: tuple[str, ...]) -> None:
    member = table.members.get(name)
    if not member or not member.at or member.page not in was:
        raise IllegalMove("The table knows that already.")
