"""The moves that a viewer has just now, in words, each with its price."""

from typing import assert_never

from msgspec.structs import replace

from raider_tui.engine.bots.coach import opening_bid
from raider_tui.engine.games import AnyGame
from raider_tui.engine.moves import Bid, Call, Calza, Claim, Fold, Move, Reroll, Take, Total
from raider_tui.net.view import View

from .games import presenter
from .model import Action, Bidding, Offer, Phrase
from .status import status
from .table import awaited_seat
from .words import claim, deed


def offer(view: View) -> Offer:
    game, me = view.table.game, view.me
    if game and me and view.legal:
        return _moves(view, game, me)
    if not game or not me:
        return Offer(_waiting(view, game) if game else Phrase())
    actions = []
    for move, needs in presenter(game).beyond_means(me).items():
        actions += [replace(each, price=needs, enabled=False) for each in _actions(game, me, move)]
    finished = game.over or (me in game.seats and not game.in_game(me))
    return Offer(_waiting(view, game), tuple(actions), finished=finished)


def choices_text(view: View) -> str:
    """All that a seat with a move may do, and what it costs, as sentences."""
    game, me = view.table.game, view.me
    assert game and me
    shows, choices = presenter(game), []
    if bids := [move for move in view.legal if isinstance(move, Claim)]:
        choices.append(f"bid {shows.bids_text(bids)}")
    choices += [shows.choice(me, move) for move in view.legal if not isinstance(move, Claim)]
    for move in _held_back(view, game, me):
        choices.append(f"{shows.choice(me, move)} once the others have had time to call")
    *rest, last = choices
    text = f"You may {', '.join(rest)}, or {last}." if rest else f"You may {last}."
    return f"{text} {shows.costs(me, bool(bids))}".rstrip()


def _held_back(view: View, game: AnyGame, me: str) -> list[Move]:
    """C12: moves that become legal when the others have had time to call."""
    return [move for move in game.legal_moves(me) if game.waits(move)] if view.table.window else []


def _moves(view: View, game: AnyGame, me: str) -> Offer:
    shows = presenter(game)
    actions = [each for move in view.legal for each in _actions(game, me, move)]
    for move in _held_back(view, game, me):
        actions += [replace(each, enabled=False) for each in _actions(game, me, move)]
    actions.sort(key=lambda action: action.look != "main")
    bidding = _bidding(view, game, me)
    return Offer(
        Phrase() if bidding else shows.prompt(me),
        tuple(actions),
        bidding,
        _timeout(game) if awaited_seat(view) == me else "",
    )


def _actions(game: AnyGame, me: str, move: Move) -> list[Action]:
    """The button for a move. Bids have the picker instead."""
    if isinstance(move, Bid | Total):
        return []
    shows = presenter(game)
    name, price = str(move), shows.price(me, move)
    match move:
        case Call():
            return [Action(name, game.call_word, name, price, "risk")]
        case Calza():
            return [Action(name, "Calza!", name, price)]
        case Fold():
            last = ", and this is your last" if shows.dice_left(me) == 1 else ""
            question = f"A fold always costs a die{last}. Fold?" if shows.costs_a_die else ""
            return [Action(name, "Fold", name, price, confirm=question)]
        case Take():
            return [Action(name, "Take the cup", name, price, "main")]
        case Reroll():
            return [Action(name, "Reroll…", name, price, picks_dice=True)]
    assert_never(move)


def _bidding(view: View, game: AnyGame, me: str) -> Bidding | None:
    bids = [move for move in view.legal if isinstance(move, Claim)]
    if not bids or not view.sight:
        return None
    shows, start = presenter(game), opening_bid(view.sight)
    bets = shows.bets(me)
    return Bidding(
        tuple(map(claim, bids)),
        bids.index(start) if start and start in bids else 0,
        bids.index(game.bid) if game.bid and game.bid in bids else None,
        shows.price(me, bids[0]),
        bets[0],
        bets[-1],
    )


def _timeout(game: AnyGame) -> str:
    move = game.timeout_move()
    if isinstance(move, Claim):
        return f"bid {move.words}"
    costly = isinstance(move, Fold) and presenter(game).costs_a_die
    return f"{move}, losing a die" if costly else str(move)


def short_of_money(view: View) -> bool:
    """Whether now is the time to suggest topping up."""
    game = view.table.game
    return bool(game and view.me and (game.over or presenter(game).cannot_ante(view.me)))


def _waiting(view: View, game: AnyGame) -> Phrase:
    table, me = view.table, view.me
    if why := status(view):
        return Phrase(why, "notice")
    if game.over and table.reserved:
        return Phrase("The organiser seats the next round.")
    if game.over and me in table.names("seated") and me not in game.purses:
        return Phrase("You are in the next game.", "good")
    if game.over and not view.owns:
        return Phrase(f"{table.acting_owner} can start a rematch.")
    if game.over:
        return Phrase("Another game? Purses carry over." if table.rules.money else "Another game?")
    if me and not game.in_game(me):
        return Phrase("You are out, and watching." if me in game.seats else "You are watching.")
    if game.outcome:
        first = deed(game.turn, presenter(game).opens, me)
        return Phrase(f"{first} the next {game.hand_word}.", "muted")
    if (turn := awaited_seat(view)) and turn != me:
        return Phrase(f"Waiting for {turn}…", "muted")
    return Phrase()
