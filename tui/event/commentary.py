"""One short line for each moment of a game. It tells what has happened, and never what to do."""

from raider_tui.engine.cup import Cup
from raider_tui.engine.events import Cast, Played
from raider_tui.engine.game import Outcome
from raider_tui.engine.games import AnyGame
from raider_tui.engine.moves import Bid, Call, Claim, Fold, Reroll, Take
from raider_tui.engine.raider import Raider
from raider_tui.engine.text import counted, listed
from raider_tui.net.table.acts import TimeUp
from raider_tui.net.table.state import Table
from raider_tui.net.view import Change

from ..narration import amount, dice_count, how_long, narrate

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
            if isinstance(event, Played):
                return _move(event, was, game, change.seq)
            if isinstance(event, Cast):
                return _cast(game)
    return next((line.text for line in narrate(change) if line.kind in ("table", "hand")), None)


def verdict(game: AnyGame, outcome: Outcome) -> str:
    if outcome.how == "void":
        return f"No cup from {listed(outcome.missing)}: the hand is void."
    if outcome.how != "call" or not game.bid:
        gave_up = "folds" if isinstance(game, Raider) else "drops out"
        return f"{listed(outcome.losers)} {gave_up}. The {game.hand_word} is {outcome.winner}'s."
    spare = (outcome.found or 0) - (game.bid.count if isinstance(game.bid, Bid) else game.bid.total)
    if outcome.true:
        lead = f"True, with {spare} to spare!" if spare else "On the nose!"
    elif spare > 0:  # an exact duel
        lead = "Over the mark!"
    else:
        lead = "One short!" if spare == -1 else "Caught out!" if outcome.found else "Not a one!"
    if isinstance(game, Cup):
        return f"{lead} {outcome.winner} takes {amount(outcome.won, game.rules.money)}."
    loser = outcome.losers[0]
    left = game.dice[loser]
    return f"{lead} {loser} {f'is down to {dice_count(left)}' if left else 'is out'}."


def victory(game: AnyGame) -> str:
    if not game.winners:
        return "Nobody wins the game."
    if len(game.winners) > 1:
        return f"{listed(game.winners)} share the game."
    winner = game.winners[0]
    if isinstance(game, Raider) and game.hand:
        if game.dice[winner] == game.rules.dice > 1:
            return f"{winner} wins without losing a die!"
        if game.dice[winner] == 1 < game.rules.dice:
            return f"{winner} wins on a last die!"
    return f"{winner} wins {how_long(game)}."


def vacancy(table: Table) -> str:
    if (short := table.start_at - len(table.names("seated"))) > 0:
        return f"{short} more to start"
    free = table.free_seats
    return f"{counted(free, 'seat')} free" if free else "Every seat is taken"


def _cast(game: AnyGame) -> str:
    if game.last_hand:
        return f"The last {game.hand_word} of the game!"
    if isinstance(game, Cup):
        return f"{game.dealer} deals round {game.hand}."
    if game.duel:
        return f"{listed(game.alive)}: one die each!"
    if last := [seat for seat in game.alive if game.dice[seat] == 1 < game.rules.dice]:
        return f"Last die for {listed(last) if len(last) < 3 else f'{len(last)} of them'}."
    return f"{game.dice_in_play} dice under the cups. {game.turn} opens."


def _move(played: Played, was: AnyGame, game: AnyGame, seq: int) -> str:
    seat, move = played.seat, played.move
    match move:
        case Call() if seat != was.turn:
            return f"{seat} jumps in, risking {amount(was.pot, was.rules.money)}!"
        case Call() if isinstance(game, Raider) and game.dice[seat] == 1:
            return f"{seat} stakes a last die on it!"
        case Call():
            return _vary(
                seq,
                f"{seat} does not believe {was.bidder}!",
                f"{seat} has heard enough!",
                f"{seat} wants to see the dice!",
            )
        case Fold():
            return f"{seat} folds, and {'pays a die' if game.in_game(seat) else 'is out'}."
        case Take():
            return _vary(seq, f"{seat} takes the cup.", f"No call. The cup goes to {seat}.")
        case Reroll(places):
            whole = len(places) in (0, game.rules.dice)
            return f"{seat} rerolls {'the whole cup' if whole else dice_count(len(places))}."
    return _bid(seat, move, was, game, seq)


def _bid(seat: str, bid: Claim, was: AnyGame, game: AnyGame, seq: int) -> str:
    if isinstance(was, Raider) and isinstance(game, Raider) and game.bet > was.bet:
        return f"{seat} bids {bid.words} and bets {game.bet}!"
    if was.bid is None:
        return f"{seat} opens with {bid.words}."
    if game.bid == was.bid:
        return f"{seat} echoes {bid.words}."
    if game.chance(bid) < _LONG_SHOT <= was.chance(was.bid):
        return f"{seat} goes out on a limb: {bid.words}!"
    if isinstance(bid, Bid) and isinstance(was.bid, Bid) and bid.count > was.bid.count + 1:
        return f"{seat} leaps to {bid.words}!"
    if sum(isinstance(each.move, Claim) for each in game.history) == _LONG_HAND:
        return f"{_LONG_HAND} bids, and nobody has blinked."
    return _vary(
        seq,
        f"{seat} raises to {bid.words}.",
        f"{seat} makes it {bid.words}.",
        f"{bid.words.capitalize()}, says {seat}.",
    )


def _vary(seq: int, *lines: str) -> str:
    return lines[seq % len(lines)]
