"""Where version 1's rules differ from today's. Stored logs are still judged by them."""

from collections.abc import Callable

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.events import NeedRoll, NeedShow

from . import acts, game_flow, membership, terms
from .clock import waiting
from .state import Table

_MEMBERS = acts.Join | acts.Leave | acts.Sit | acts.Say | acts.TopUp | acts.Resign | acts.Wake
_OWNERS = acts.Start | acts.Configure | acts.AddBot | acts.Remove | acts.Pause | acts.CallLastHand
_SEATS = acts.Play | acts.Commit | acts.OpenNonce | acts.Show | acts.OpenCups | acts.HandOn
_HOSTS = acts.Checkpoint | acts.NewTerm | acts.TimeUp | acts.Noticed | acts.Reached | acts.Voters
ACTS = _MEMBERS | _OWNERS | acts.Close | _SEATS | acts.Accuse | _HOSTS


def apply(table: Table, author: str, act: acts.Act, today: Callable[[Table], Table]) -> Table:
    """`today` applies the act to a table by today's rules, without their limits on who may act."""
    if isinstance(act, acts.Join) and act.at:
        raise IllegalMove("Version 1 has no guests.")
    before = table
    if isinstance(act, acts.Start):  # a seat that had dropped missed the game
        for name in table.names("seated"):
            if table.members[name].presence != "here":
                table = table.with_member(name, role="queued")
    wait = waiting(table) if isinstance(act, acts.TimeUp) else None
    if wait and wait.kind == "turn" and table.members[wait.seats[0]].presence == "dropped":
        table = table.with_member(wait.seats[0], link="gone")  # an idle seat had no grace
    if isinstance(act, acts.NewTerm) and not author and act.host in table.voters:
        table = _new_term(table, act)
    elif isinstance(act, acts.Close) and author == table.acting_owner:
        table = table.but(game=None, lot=False, roll=None) if table.lot else table
        table = game_flow.cut_short(table).but(closed=True, moved_to=act.moved_to, paused="")
        table = table.with_member(author, timeouts=0)
    else:
        table = today(table.but(begun=True))  # any game could be won
    return _with_the_host(before, table, act)


def tidy(table: Table) -> Table:
    """Someone who had dropped stayed in the queue, and an owner who was gone lost the table."""
    table = game_flow.reseat(table, ready={"here"})
    if table.members[table.owner].at_table:
        return membership.pass_ownership(table)
    return table.but(owner=table.acting_owner)


def _new_term(before: Table, act: acts.NewTerm) -> Table:
    """Bots' cups were given up at once, on the new host's word."""
    table = terms.install(before, act)
    if act.lost and table.in_hand:
        if isinstance(table.need, NeedShow) or terms.holds_a_cup(table):
            return terms.without_bots_cups(table)
    elif before.host == act.host or table.in_game(before.host):
        return table
    return game_flow.roll_again(table) if table.roll else table


def _with_the_host(before: Table, table: Table, act: acts.Act) -> Table:
    """The host had a nonce in every roll, and a reroll left out those who had dropped."""
    roll, need = table.roll, table.need
    if not roll or table.rolls == before.rolls:
        return table
    seats = roll.seats
    retried = isinstance(act, acts.TimeUp) and table.step == before.step
    if isinstance(need, NeedRoll) and not need.fresh and not retried:
        seats = tuple(s for s in seats if s in need.places or table.members[s].presence == "here")
    return table.but(roll=roll.but(seats=tuple(dict.fromkeys([*seats, table.host]))))
