"""One short line for each moment of a game. It tells what has happened, and never what to do."""

from typing import assert_never

from raider_tui.engine.events import Cast, Played
from raider_tui.engine.game import Outcome
from raider_tui.engine.games import AnyGame
from raider_tui.engine.moves import Bid, Call, Calza, Claim, Fold, Reroll, Take, Total
from raider_tui.engine.text import counted, listed
from raider_tui.net.table.acts import Skip, TimeUp
from raider_tui.net.table.line import overflow
from raider_tui.net.table.state import Table
from raider_tui.net.view import Change

from .games import presenter
from .narration import narrate
from .words import amount, claim, dice_count

_LONG_SHOT = 0.15
_LONG_HAND = 8  # bids


def comment(change: Change) -> str | None:
    """None for chat, and for entries with no news. The same entry always gets the same line."""
    was, game, events = change.before and change.before.game, change.after.game, change.after.events
    if was and game and events:
        if game.outcome and (not was.outcome or Cast in map(type, events)):
            return verdict(game, game.outcome)
        if game.over and not was.over:
            return victory(game)
        for event in events:
            if isinstance(event, Played) and isinstance(change.act, TimeUp):
                return f"{event.seat} runs out of time."
            if isinstance(event, Played) and isinstance(change.act, Skip):
                return f"{event.seat} is skipped."
            if isinstance(event, Played):
                return _move(event, was, game, change.seq)
            if isinstance(event, Cast):
                return _cast(game)
    return next((line.text for line in narrate(change) if line.kind in ("table", "hand")), None)


def verdict(game: AnyGame, outcome: Outcome) -> str:
    shows = presenter(game)
    match outcome.how:
        case "void":
            return f"No cup from {listed(outcome.missing)}: the hand is void."
        case "folds" | "forfeit":
            gave_up = f"{listed(outcome.losers)} {shows.dropping_out(outcome)}"
            return f"{gave_up}. The {game.hand_word} is {outcome.winner}'s."
        case "calza" if outcome.true:
            return f"Spot on! {shows.verdict_remark(outcome)}"
        case "call" | "calza":
            lead = f"{_margin(game.bid, outcome)} " if game.bid else ""
            return lead + shows.verdict_remark(outcome)
    assert_never(outcome.how)


def _margin(bid: Claim, outcome: Outcome) -> str:
    spare = (outcome.found or 0) - claim(bid).number
    if outcome.true:
        return f"True, with {spare} to spare!" if spare else "On the nose!"
    if spare > 0:  # the bid had to be exact
        return "Over the mark!"
    return "One short!" if spare == -1 else "Caught out!" if outcome.found else "Not a one!"


def victory(game: AnyGame) -> str:
    if not game.winners:
        return "Nobody wins the game."
    if len(game.winners) > 1:
        return f"{listed(game.winners)} share the game."
    return presenter(game).victory_remark(game.winners[0])


def vacancy(table: Table) -> str:
    if (short := table.start_at - len(table.names("seated"))) > 0:
        return f"{short} more to start"
    free = table.free_seats
    if waiting := overflow(table):
        return f"Taking turns, {waiting} in line"
    return f"{counted(free, 'seat')} free" if free else "Seats full: join the line"


def _cast(game: AnyGame) -> str:
    if game.last_hand:
        return f"The last {game.hand_word} of the game!"
    return presenter(game).cast_remark()


def _move(played: Played, was: AnyGame, game: AnyGame, seq: int) -> str:
    seat, move, shows = played.seat, played.move, presenter(game)
    match move:
        case Bid() | Total():
            return _bid(seat, move, was, game, seq)
        case Call() if not was.bid:
            return f"{seat} calls."
        case Call() if seat != was.turn:
            return f"{seat} jumps in, risking {amount(was.pot, was.rules.money)}!"
        case Call() if shows.dice_left(seat) == 1:
            return f"{seat} risks a last die on it!"
        case Call():
            return _vary(
                seq,
                f"{seat} does not believe {was.bidder}!",
                f"{seat} has heard enough!",
                f"{seat} wants to see the dice!",
            )
        case Calza():
            return f"Calza! {seat} says that it is exact."
        case Fold():
            return f"{seat} folds, and {'pays a die' if game.in_game(seat) else 'is out'}."
        case Take():
            return _vary(seq, f"{seat} takes the cup.", f"No call. The cup goes to {seat}.")
        case Reroll(places):
            whole = len(places) in (0, shows.cup_size)
            return f"{seat} rerolls {'the whole cup' if whole else dice_count(len(places))}."
    assert_never(move)


def _bid(seat: str, bid: Claim, was: AnyGame, game: AnyGame, seq: int) -> str:
    if bid.bet and bid.bet > (presenter(was).bet or 0):
        return f"{seat} bids {bid.words} and bets {bid.bet}!"
    if was.bid is None:
        return f"{seat} opens with {bid.words}."
    if game.bid == was.bid:
        return f"{seat} echoes {bid.words}."
    if game.chance(bid) < _LONG_SHOT <= was.chance(was.bid):
        return f"{seat} goes out on a limb: {bid.words}!"
    if isinstance(bid, Bid) and _leaps(seat, bid, was):
        return f"{seat} leaps to {bid.words}!"
    if sum(isinstance(each.move, Claim) for each in game.history) == _LONG_HAND:
        return f"{_LONG_HAND} bids, and nobody has blinked."
    return _vary(
        seq,
        f"{seat} raises to {bid.words}.",
        f"{seat} makes it {bid.words}.",
        f"{bid.words.capitalize()}, says {seat}.",
    )


def _leaps(seat: str, bid: Bid, was: AnyGame) -> bool:
    """Whether the count has jumped, and further than the order of bids required."""
    jumped = was.bid is not None and bid.count > claim(was.bid).number + 1
    return jumped and Bid(bid.count - 1, bid.face) in was.legal_moves(seat)


def _vary(seq: int, *lines: str) -> str:
    return lines[seq % len(lines)]
