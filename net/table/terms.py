"""What a change of host does to the table, and to the bots' cups that the old host held."""

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.events import NeedHandOver, NeedShow, Recast

from . import dealing, presence
from .acts import NewTerm
from .game_flow import happen, roll_again
from .state import Table
from .voters import plays


def new_term(table: Table, act: NewTerm) -> Table:
    if act.lost and not may_claim_lost(table, act.host, act.resumed):
        raise IllegalMove("The bots' cups cannot have been lost here.")
    keeper = table.keeper or table.host
    after = install(table, act)
    if not act.lost:
        return bots_back(after)
    if table.roll and not holds_a_cup(table) and (table.lot or not table.roll.committed):
        return roll_again(bots_back(after))  # nobody has seen a die of it
    # A rival must say so, since the old host may run a machine that only watches.
    rivals = (name for name in act.restarted if name != keeper and plays(table, name))
    blackout = act.resumed and keeper != act.host and any(rivals)
    blamed = () if blackout else tuple(filter(table.in_game, table.people_at(keeper)))
    return after.but(hand=after.hand.but(keeper=keeper, blamed=blamed))


def install(table: Table, act: NewTerm) -> Table:
    """The new host takes over. After a blackout the game waits for everyone."""
    table = table.but(begun=table.begun or table.version == 1)  # which did not record it
    keeps_clock = act.host == table.host and not act.resumed and table.version > 2
    table = table.but(host=act.host, wait=table.wait + (not keeps_clock), version=act.version)
    if not act.resumed or not (table.running or table.version > 2):
        return table
    for member in table.people:
        table = presence.lose_sight_of(table, member.name)
        if member.link == "here" and act.host not in (member.name, member.at):
            table = table.with_member(member.name, link="dropped")
    return table.but(paused=table.paused or "resume") if table.running else table


def may_claim_lost(table: Table, host: str, resumed: bool) -> bool:
    rolling = table.roll is not None and any(bot in table.roll.commitments for bot in table.bots)
    moved = host != table.host or resumed or bool(table.keeper)
    return table.in_hand and moved and (rolling or holds_a_cup(table))


def holds_a_cup(table: Table) -> bool:
    """Whether a bot has a cup, or is being handed one."""
    need = table.need
    holders = [*table.hand.cups, *([need.taker] if isinstance(need, NeedHandOver) else [])]
    return any(table.members[seat].level for seat in holders)


def bots_back(table: Table) -> Table:
    if not table.hand.keeper:
        return table
    return table.but(hand=table.hand.but(keeper="", blamed=()), wait=table.wait + 1)


def without_bots_cups(table: Table) -> Table:
    """A call is settled without them. Any other hand is cast again."""
    hand = table.hand.but(keeper="")
    if not isinstance(table.need, NeedShow):
        return happen(table, Recast()).but(benched=hand.blamed)
    lost = [seat for seat in dealing.unshown(table) if seat in table.bots]
    table = table.but(hand=hand.but(excused=(*hand.excused, *lost)), wait=table.wait + 1)
    return table if dealing.unshown(table) else dealing.end_show(table)
