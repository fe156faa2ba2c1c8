"""Starts a game at a table, applies its events, and books its result."""

from collections.abc import Collection, Sequence

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.events import (
    BoughtIn,
    Cast,
    Event,
    Joined,
    LastHand,
    NeedMove,
    NeedRoll,
    Played,
    Recast,
    Resigned,
)
from raider_tui.engine.games import new_game
from raider_tui.engine.points import point_parts
from raider_tui.engine.rules import MAX_SEATS, MIN_SEATS
from raider_tui.engine.text import same_name

from . import ending, length, line, presence
from .state import Hand, Presence, Roll, Table


def start(table: Table) -> Table:
    """A seat whose link has dropped is dealt in, and waited for as in T2."""
    if table.running:
        raise IllegalMove("A game is running: finish it, or call the last hand.")
    if table.version > 2:
        table = line.swap_in_the_present(table)
    seats = table.names("seated")
    if len(seats) < MIN_SEATS:
        raise IllegalMove("A game needs two seats: wait for a friend, or add a bot.")
    if table.version > 2:
        table = line.fix_order(table).but(rules=length.next_rules(table), elapsed=0)
    for name in seats:
        if table.members[name].presence == "here":
            table = presence.forget_absence(table, name)
        table = table.with_member(name, timeouts=0).with_account(name, table.account(name))
        broke = table.rules.money and table.account(name).purse < max(table.rules.ante, 1)
        if broke and table.members[name].level:
            table = top_up(table, name)
    named = [at for at, seat in enumerate(seats) if same_name(seat, table.rules.opener)]
    table = seat_opener(table, seats, named[0] if named else 0)
    if not table.running:
        raise IllegalMove("Fewer than two seats can pay the ante: top up, or lower the ante.")
    table = table.but(number=table.number + 1, forked=False, start_at=0, previous=None)
    table = table.but(hand=Hand(table.hand.number + 1), begun=False, benched=())
    return table if named else new_roll(table.but(lot=True), seats, {})


def seat_opener(table: Table, seats: Sequence[str], at: int) -> Table:
    """R1: a fresh game, with the seats turned so that the opener is first."""
    seats = [*seats[at:], *seats[:at]]
    game = new_game(table.rules, seats, [table.account(seat).purse for seat in seats])
    return table.but(game=game, lot=False, roll=None, step=table.step + 1, wait=table.wait + 1)


def new_roll(table: Table, seats: Sequence[str], places: dict[str, tuple[int, ...]]) -> Table:
    """Everyone commits afresh. A host with no seat has no nonce: holding it back would be free."""
    roll = Roll(table.rolls + 1, tuple(seats) or (table.host,), places)
    return table.but(roll=roll, rolls=roll.number, wait=table.wait + 1)


def roll_again(table: Table) -> Table:
    need = table.need
    if not isinstance(need, NeedRoll):
        assert table.game
        return new_roll(table, table.game.seats, {})
    seats = [
        seat
        for seat in need.seats
        if need.fresh or seat in need.places or table.members[seat].link != "gone"
    ]
    return new_roll(table, seats, need.places)


def happen(table: Table, event: Event) -> Table:
    """Apply an event to the game, and set the table up for what the game needs next."""
    assert table.game
    before, game = table.game, table.game.apply(event)
    needed, need = before.need, game.need
    begun = table.begun or isinstance(event, Played) or game.outcome is not None
    table = table.but(game=game, events=(*table.events, event), begun=begun)
    if table.version > 2 and not table.reserved:  # an event has awards of its own
        table = ending.note_feats(table, before)
    if isinstance(event, Cast | Recast):
        previous = table.hand if game.rules.open_cups and table.hand.dice else None
        table = table.but(hand=Hand(table.hand.number + 1), previous=previous)
    if need == needed and isinstance(event, Joined | BoughtIn | Resigned | LastHand):
        return table  # nobody's turn or clock is disturbed
    window = isinstance(need, NeedMove) and need.window > 0
    table = table.but(step=table.step + 1, wait=table.wait + 1, window=window, roll=None)
    if isinstance(need, NeedRoll):
        return roll_again(table)
    return _book(table) if need is None else table


def top_up(table: Table, name: str) -> Table:
    """Fills a purse to the starting one, and books what was brought (T4)."""
    account = table.account(name)
    short = table.rules.purse - account.purse
    if short <= 0:
        raise IllegalMove("Your purse is full: only a purse below the starting one is topped up.")
    if table.game and table.running and name in table.game.purses:
        if table.in_hand:
            raise IllegalMove("Purses are not topped up while dice are out: try again after.")
        table = happen(table, BoughtIn(name))
    return table.with_account(
        name, account.but(purse=table.rules.purse, brought=account.brought + short)
    )


def cancel(table: Table) -> Table:
    """Drop a game that has not begun. Its stakes were never booked, so they return."""
    hand = Hand(table.hand.number + 1)
    return table.but(game=None, lot=False, roll=None, hand=hand, window=False, paused="")


def cut_short(table: Table) -> Table:
    """End a running game at once, and refund the hand in play."""
    if table.in_hand:
        table = happen(table, Recast())
    return happen(table, LastHand()) if table.running else table


def resign(table: Table, name: str) -> Table:
    """T5, T9. If only away seats would be left they go instead, so that none wins by it."""
    assert table.game
    member = table.members[name]
    rest = [table.members[s] for s in table.game.seats if s != name and table.in_game(s)]
    stays = member.role != "removed" and not member.away and table.version > 2
    if not (stays and rest and all(each.away for each in rest)):
        return happen(table, Resigned(name))
    for each in rest:
        if table.in_game(each.name):
            table = happen(presence.stand_up(table, each.name), Resigned(each.name))
    return table


def reseat(table: Table, ready: Collection[Presence] = ("here", "dropped")) -> Table:
    """Between hands, those who are going go, and the queue sits down where the game allows."""
    takes_turns = table.version > 2
    table = line.give_tickets(table) if takes_turns else table
    if table.in_hand or table.closed:
        return table
    comes_and_goes = table.game is None or table.game.open_seats or not table.running
    for member in () if table.keeps_seats else table.members.values():
        if member.quit and member.at_table and (comes_and_goes or not table.in_game(member.name)):
            table = table.with_member(member.name, role="left")
    table = line.make_way(table) if takes_turns and comes_and_goes and table.running else table
    for name, member in table.members.items():
        if member.role != "seated" and table.in_game(name):
            table = resign(table, name)
    if takes_turns and not table.running:  # perhaps through those resignations
        table = line.make_way(table)
    for name in line.queue(table):
        free = len(table.names("seated")) < MAX_SEATS and table.members[name].link in ready
        if free and not table.running:
            table = table.with_member(name, role="seated", ticket=0)
        elif free and comes_and_goes:  # C10
            table = table.with_member(name, role="seated", ticket=0)
            table = table.with_account(name, table.account(name))
            table = happen(table, Joined(name, table.account(name).purse))
    return table.but(rules=length.next_rules(table)) if table.minutes and not table.game else table


def call_time(table: Table) -> Table:
    """Makes the hand in play the last, once the game has had its minutes or the line its wait."""
    game = table.game
    if not game or not game.before or game.last_hand or table.version < 3:
        return table
    is_time = length.minutes_left(table) == 0 or line.has_waited_enough(table)
    return happen(table, LastHand()) if is_time else table


def _book(table: Table) -> Table:
    """Carry a finished game's purses over to the evening's accounts."""
    assert table.game
    game, money = table.game, table.rules.money
    earned = point_parts(game.places if table.version > 2 else game.places_by_score)
    for name, purse in game.purses.items():
        account = table.account(name)
        wins = account.wins + (name in game.winners)
        account = account.but(purse=purse, games=account.games + 1, wins=wins)
        table = table.with_account(name, account.but(score=account.score + earned[name]))
    table = presence.stand_up_the_away(line.count_game(table)) if table.version > 2 else table
    return table.but(rakes={**table.rakes, money: table.rakes.get(money, 0) + game.rake}, paused="")
