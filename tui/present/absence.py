"""T7 to T9 in words: who is out of touch, and what someone who comes back has missed."""

from collections import Counter

from raider_tui.engine.moves import Call, Fold, Move
from raider_tui.engine.text import counted, listed
from raider_tui.net.table import acts
from raider_tui.net.table.clock import waiting
from raider_tui.net.table.presence import absent
from raider_tui.net.table.state import Member, Table
from raider_tui.net.view import Change

from .games import presenter
from .words import amount, dice_count


def absent_text(table: Table, me: str | None = None) -> str:
    """`Cy and Di are out of touch.`, or nothing."""
    names = [name for name in absent(table) if name != me]
    return f"{listed(names)} {'are' if names[1:] else 'is'} out of touch." if names else ""


def awaited_absent(table: Table) -> tuple[str, ...]:
    """The absent seats that play cannot go on without just now."""
    wait = waiting(table)
    if not wait or wait.kind == "owner":
        return ()
    return wait.seats if wait.kind == "missing" else wait.absent


def is_back(change: Change, name: str | None) -> bool:
    """Whether an entry shows that someone who was absent or away is there again."""
    was = change.before.members.get(name or "") if change.before else None
    now = change.after.members.get(name or "")
    if not (was and now and was.at_table and _is_there(now)) or _is_there(was):
        return False
    if isinstance(change.act, acts.Join):
        return not now.at  # a laptop joins for its phones, whether or not they are there
    return change.author == name or isinstance(change.act, acts.Noticed)


def welcome_text(change: Change, me: str | None) -> str:
    """For the entry with which someone comes back, or from which a screen starts afresh."""
    if change.before and not is_back(change, me):
        return ""
    was = change.before and change.before.members[me or ""]
    stood_up = was and was.stood_up and change.before and not change.before.in_game(was.name)
    freed = "Your seat was freed meanwhile, so you have joined the line." if stood_up else ""
    return f"{missed_text(change.after, me)} {freed}".strip()


def missed_text(table: Table, me: str | None) -> str:
    """What the table has done in someone's place since their last move, and what that cost."""
    member, game = table.members.get(me or ""), table.game
    if not member or not _is_there(member) or not (member.clocked or member.sat_out):
        return ""
    facts = []
    if moves := Counter(map(_done, member.clocked)):
        facts.append(f"the clock {listed(f'{v} {_times(n)}' for v, n in moves.items())} for you")
    if member.sat_out:
        hands = counted(member.sat_out, game.hand_word if game else "hand")
        facts.append(f"{hands} went on without you")
    return f"While you were away, {', and '.join(facts)}. {_cost(table, member)}".rstrip()


def _is_there(member: Member) -> bool:
    return member.presence == "here" and not member.away


def _done(move: Move) -> str:
    return "folded" if isinstance(move, Fold) else "called" if isinstance(move, Call) else "bid"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _cost(table: Table, member: Member) -> str:
    game = table.game
    if not member.had or not game or member.name not in game.purses:
        return ""  # that game is no longer on the table
    dice, purse = member.had
    left = presenter(game).dice_left(member.name)
    lost = [dice_count(dice - left)] if left is not None and left < dice else []
    if table.rules.money and (spent := purse - game.purses[member.name]) > 0:
        lost.append(amount(spent, table.rules.money))
    return f"That cost you {listed(lost)}." if lost else "That has cost you nothing."
