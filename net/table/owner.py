"""What a table's owner may do, and what others may ask of them."""

from typing import assert_never

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.events import LastHand, NeedShow

from . import acts, dealing, game_flow, membership, presence
from .clock import time_up, waiting
from .state import Member, Petition, Table, Wish


def check_allowed(table: Table, name: str, act: acts.OwnerAct) -> None:
    """The limits on someone who stands in for an owner who is cut off."""
    target = membership.named(table, act.name) if isinstance(act, acts.Remove) else None
    if target and name != table.owner and table.owner in table.people_at(target.name):
        raise IllegalMove(f"This is {table.owner}'s table, so they cannot be removed.")
    if isinstance(act, acts.Appoint) and name != table.owner:
        raise IllegalMove(f"Only {table.owner} can give the table away.")
    harmless = isinstance(act, acts.Start | acts.Pause | acts.AddBot | acts.Refuse)
    if not (harmless or (target and target.level) or table.has_full_powers(name)):
        raise IllegalMove(f"{table.owner} owns the table and may be back in a moment: wait.")


def apply(table: Table, name: str, act: acts.OwnerAct) -> Table:
    match act:
        case acts.Start():
            return game_flow.start(table)
        case acts.Configure(rules):
            if table.running:
                raise IllegalMove("House rules are fixed during a game: change them after it.")
            return table.but(rules=rules, game=None, previous=None)
        case acts.SetMinutes(minutes):
            if table.running or table.reserved:
                raise IllegalMove("A game's length is fixed while it runs: change it afterwards.")
            return table.but(minutes=minutes)
        case acts.AddBot(level):
            return membership.add_bot(table, level)
        case acts.Remove(other):
            return membership.remove(table, name, other)
        case acts.Readmit(other):
            return membership.readmit(table, other)
        case acts.Appoint(other):
            heir = membership.named(table, other)
            if heir.level or heir.quit or table.fixed_host:
                raise IllegalMove(f"{heir.name} cannot own this table.")
            return table.but(owner=heir.name)
        case acts.Skip(other):
            return _skip(table, _absent(table, other))
        case acts.StandUp(other):
            member = _absent(table, other)
            return presence.stand_up(presence.give_up(table, member.name), member.name)
        case acts.GoOn():
            return presence.go_on(table)
        case acts.Hold(on):
            if not table.fixed_host or on == table.held:
                raise IllegalMove("The clock cannot be held or released here.")
            return table.but(held=on)
        case acts.Refuse():
            if not table.petition:
                raise IllegalMove("Nobody has asked for anything.")
            return table.but(petition=None)
        case acts.Close(_, night) if isinstance(table.need, NeedShow):
            if night:
                raise IllegalMove("The cups are being lifted: try again in a moment.")
            return _unpaused(table).but(closing=True)
        case acts.Close(moved_to, night):
            return end_now(table).but(closed=True, moved_to=moved_to, night=night, paused="")
        case acts.Cancel():
            if not table.running or table.begun:
                raise IllegalMove("Only a game with no move yet can be cancelled.")
            return game_flow.cancel(table)
        case acts.Pause(on):
            _check_running(table)
            if on == bool(table.paused):
                raise IllegalMove(f"The game is {'already' if on else 'not'} paused.")
            return table.but(paused="owner" if on else "", wait=table.wait + 1)
        case acts.CallLastHand():
            if table.running and not table.begun and (table.lot or not table.in_hand):
                return game_flow.cancel(table)  # or everyone would win a game that nobody played
            _check_running(table)
            return game_flow.happen(table, LastHand())
    assert_never(act)


def end_now(table: Table) -> Table:
    """End a running game. A call is settled by the cups that have been shown."""
    if isinstance(table.need, NeedShow):
        table = dealing.end_show(table)
    if not table.running:
        return table
    return game_flow.cut_short(table) if table.begun else game_flow.cancel(table)


def ask(table: Table, name: str, wish: Wish) -> Table:
    if table.fixed_host:
        raise IllegalMove("The organiser starts and pauses a tournament's games: wait for them.")
    if table.petition:
        raise IllegalMove(f"{table.petition.name} has asked already: wait for the answer.")
    grant(table, wish)  # raises if it could not be done
    return table.but(petition=Petition(name, wish), wait=table.wait + 1)


def grant(table: Table, wish: Wish) -> Table:
    go_on = acts.GoOn() if presence.waits_for_room(table) and not table.paused else None
    act = acts.Start() if wish == "start" else go_on or acts.Pause(False)
    return apply(table.but(petition=None), table.owner, act)


def tidy(table: Table) -> Table:
    """After each entry: a petition that is met or impossible lapses, and a closing table closes."""
    if table.closing and not isinstance(table.need, NeedShow):
        table = apply(table.but(closing=False), table.owner, acts.Close())
    if table.petition:
        try:
            grant(table, table.petition.wish)
        except IllegalMove:
            return table.but(petition=None)
    return table.but(petition=None) if table.closed else table


def _absent(table: Table, name: str) -> Member:
    member = membership.named(table, name)
    if member.level or member.role == "watching":
        raise IllegalMove(f"The table is not keeping a seat for {member.name}.")
    if member.presence == "here" and not (member.away or table.fixed_host):
        raise IllegalMove(f"{member.name} is in touch: wait for them, or remove them.")
    return member


def _skip(table: Table, member: Member) -> Table:
    name = member.name
    if not table.fixed_host and (member.away or not table.in_game(name)):
        raise IllegalMove(f"The game is not waiting for {name}: stand them up to free the seat.")
    wait = waiting(table)
    if wait and wait.seats == (name,) and wait.kind != "owner":
        table = time_up(table, wait)
    return presence.give_up(table, name)


def _unpaused(table: Table) -> Table:
    return table.but(paused="", wait=table.wait + 1) if table.paused else table


def _check_running(table: Table) -> None:
    if not table.running or table.lot:
        raise IllegalMove("No game is running: start one first.")
