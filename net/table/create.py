"""A table's first state: a new lobby, or a fork of a table that has stalled."""

from collections.abc import Collection, Sequence

from raider_tui.engine.events import Recast, Resigned
from raider_tui.engine.games import AnyRules
from raider_tui.engine.text import TABLE_NAME_LENGTH, clean

from .. import limits
from .game_flow import happen, reseat
from .membership import pass_ownership
from .presence import lose_sight_of
from .state import Hand, Member, Table


def new_table(table_id: str, name: str | None, rules: AnyRules, owner: Member) -> Table:
    name = name or clean(f"{owner.name}'s table", TABLE_NAME_LENGTH)
    table = Table(table_id, name, rules, {owner.name: owner}, owner.name, owner.name, (owner.name,))
    return table.but(version=limits.VERSION)


def event_table(
    table_id: str,
    name: str,
    rules: AnyRules,
    owner: Member,
    seats: Sequence[tuple[str, bytes, bool]],
) -> Table:
    """Each seat is a name, a key and whether it is a phone. All start seated, and out of touch."""
    table = new_table(table_id, name, rules, owner.but(role="watching"))
    seated = {
        who: Member(who, key, at=owner.name, page="dropped")
        if phone
        else Member(who, key, link="dropped")
        for who, key, phone in seats
    }
    reserved = {who: key for who, key, _ in seats}
    return table.but(members=table.members | seated, fixed_host=True, reserved=reserved)


def fork(parent: Table, table_id: str, host: str, absent: Collection[str]) -> Table:
    """From before the hand's antes, with none of its dice. The others present may follow."""
    table = parent.but(host=host, voters=(host,), paused="", version=limits.VERSION)
    table = table.but(
        petition=None, closing=False, benched=(), begun=parent.begun or parent.version == 1
    )
    if table.lot:
        table = table.but(game=None, lot=False)
    elif table.in_hand:
        table = happen(table, Recast())
    for member in table.people:
        table = lose_sight_of(table, member.name)
        if member.name == host:
            table = table.with_member(host, link="here", quit=False, timeouts=0)
        elif member.name in absent or member.at in absent:
            table = table.with_member(member.name, role="left", link="gone")
            if table.in_game(member.name):
                table = happen(table, Resigned(member.name))
        elif member.link == "here":
            table = table.with_member(member.name, link="dropped")
    if not table.members[table.owner].at_table:
        table = table.but(owner=host)
    return pass_ownership(reseat(table)).but(
        id=table_id,
        parent=parent.id,
        elected=False,
        forked=parent.running,
        hand=Hand(parent.hand.number + 1),
        previous=None,
        roll=None,
        events=(),
    )
