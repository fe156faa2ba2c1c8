"""What the page draws of one table, from public facts alone. page.js has a part for each key."""

from typing import Any

from raider_tui.engine.cup import Cup
from raider_tui.engine.games import AnyGame, game_of
from raider_tui.engine.moves import (
    UNKNOWN,
    Bid,
    Call,
    Claim,
    Faces,
    Fold,
    Move,
    Reroll,
    Total,
    face_name,
)
from raider_tui.engine.odds import matches
from raider_tui.engine.raider import Raider
from raider_tui.engine.text import listed, percent
from raider_tui.net.table.state import Table
from raider_tui.net.view import View

from ..narration import amount, rules_text, status
from ..present.commentary import vacancy
from ..present.reveal import shown_cups
from ..present.rules import primer
from ..present.table import awaited_seat

Facts = dict[str, Any]
Dice = list[tuple[int, str]]  # each die's face, and how it looks

_RUNGS = 12

NO_TABLE: Facts = {
    "heading": {"name": "Liar's Dice", "about": "Live from the room"},
    "stage": {"lead": "No table is open", "result": "A game will show here as soon as it starts."},
    "between": True,
}


def table_scene(view: View) -> Facts:
    table, game, kind = view.table, view.table.game, game_of(view.table.rules)
    about = [kind.title, *(["ones wild"] if table.rules.wild_ones else [])]
    if game and game.hand:
        about.append(f"{'last ' * game.last_hand}{game.hand_word} {game.hand}")
    lobby = {"lead": "Waiting for the game to start", "headline": vacancy(table)}
    timed = awaited_seat(view) and not table.window and view.deadline
    return {
        "phase": view.phase,
        "between": not table.running,
        "heading": {"name": table.name, "about": " · ".join(about)},
        "status": status(view),
        "stage": _stage(table, game, view) if game else lobby,
        "stakes": _stakes(game) if game and not game.over else None,
        "seats": [_seat(view, name) for name in (game.seats if game else table.names("seated"))],
        "ladder": _ladder(game) if game else None,
        "until": round(timed, 1) if timed else None,
        "rules": [
            " ".join(primer(table.rules)),
            f"This table plays {rules_text(table.rules)}.",
        ],
    }


def _stage(table: Table, game: AnyGame, view: View) -> Facts:
    outcome = game.outcome
    stage: Facts = {}
    if isinstance(game, Cup) and game.holder and (outcome or not game.over):
        stage["cup"] = _cup(game, shown_cups(table).get(game.holder))
    if game.bid and (not outcome or outcome.how == "call"):
        called = f"{game.caller} calls “{game.call_word}” on {game.bidder}"
        stage["lead"] = called if game.caller else f"{game.bidder} claims"
        stage["bid"] = _bid(game.bid)
        if outcome:
            stage["reveal"] = _reveal(game, outcome.found or 0, bool(outcome.true))
        else:
            chance = game.chance(game.bid)
            stage["odds"] = {"chance": round(chance, 3), "words": percent(chance)}
    elif outcome:
        stage["lead"] = f"{game.hand_word.capitalize()} {game.hand} is over"
        stage["headline"] = "No call" if outcome.how == "folds" else "A cup is missing"
    elif table.lot:
        stage["lead"] = "Drawing lots for who goes first"
    elif opener := awaited_seat(view):
        stage |= {"lead": "No bid yet", "headline": f"{opener} opens"}
    elif not game.over:
        stage["lead"] = "The game is paused" if view.phase == "paused" else "The dice are rattling"
    if outcome:
        stage["result"] = _result(game)
    if game.over:
        verb = "wins" if len(game.winners) == 1 else "share the win"
        stage["winner"] = f"{listed(game.winners)} {verb}" if game.winners else "Nobody wins"
    return stage


def _cup(game: Cup, shown: Faces | None) -> Facts:
    if shown:
        return {"dice": _face_up(game, shown)}
    places = range(1, game.rules.dice + 1)
    dice = [(UNKNOWN, "rerolled" if at in game.rerolled else "covered") for at in places]
    deed = "rerolled the striped dice" if game.rerolled else "has the cup"
    return {"dice": dice, "about": f"{game.holder} {deed}"}


def _bid(bid: Claim) -> Facts:
    figures = (
        {"total": bid.total} if isinstance(bid, Total) else {"count": bid.count, "face": bid.face}
    )
    return {**figures, "words": bid.words}


def _reveal(game: AnyGame, found: int, true: bool) -> Facts:
    if isinstance(game.bid, Bid):
        wild = ", wild ones included" * (game.rules.wild_ones and game.bid.face != 1 and found > 0)
        tally = f"{found or 'No'} {face_name(game.bid.face, found)} showing{wild}"
    else:
        tally = f"The dice total {found}"
    return {"found": tally, "true": true, "stamp": "The bid holds" if true else "A lie"}


def _result(game: AnyGame) -> str:
    outcome = game.outcome
    assert outcome
    if isinstance(game, Cup):
        return f"{outcome.winner} takes {amount(outcome.won, game.rules.money)}"
    if not outcome.losers:
        return "Nobody loses a die"
    return f"{listed(outcome.losers)} {'loses' if len(outcome.losers) == 1 else 'each lose'} a die"


def _stakes(game: AnyGame) -> list[tuple[int, str]]:
    pot = (game.pot, f"pot, in {game.rules.money}")
    if isinstance(game, Cup):
        return [pot, (game.lap or 1, "lap")]
    dice = game.dice_in_play if game.before or game.outcome else sum(game.dice.values())
    bet = [(game.bet or game.rules.min_bet, "to bid or call")] if game.rules.max_bet else []
    return [pot, (dice, "dice in play"), *bet]


def _face_up(game: AnyGame, faces: Faces) -> Dice:
    bid = game.bid
    if not isinstance(bid, Bid):
        return [(face, "") for face in faces]
    return [(f, "lit" if matches(f, bid.face, game.rules.wild_ones) else "miss") for f in faces]


def _seat(view: View, name: str) -> Facts:
    table = view.table
    member = table.members.get(name)
    look, note = _standing(view, table.game, name) if table.game else ("", "ready")
    if member and table.in_game(name) and (member.away or member.presence != "here"):
        note = "away" if member.away else "reconnecting"
    return {
        "name": name,
        "bot": bool(member and member.level),
        "purse": table.game.purses[name] if table.game else table.account(name).purse,
        "dice": _dice(table, name),
        "look": look,
        "note": note,
    }


def _dice(table: Table, name: str) -> Dice:
    game = table.game
    if not isinstance(game, Raider):
        return []
    held: Dice = [(UNKNOWN, "covered")] * game.dice[name]
    if faces := shown_cups(table).get(name):
        held = _face_up(game, faces) if game.cup_size(name) else [(f, "miss") for f in faces]
    return held + [(UNKNOWN, "lost")] * (game.rules.dice - len(held))


def _standing(view: View, game: AnyGame, name: str) -> tuple[str, str]:
    """How a seat looks, and a few words under it."""
    outcome, raider = game.outcome, isinstance(game, Raider)
    if name in game.winners:
        return "won", "wins the game"
    if outcome and name in outcome.losers:
        return "beaten", ("loses a die" if game.in_game(name) else "is out") if raider else "loses"
    if outcome and name == outcome.winner:
        return "won", "was right" if outcome.how == "call" else "is last in"
    if not game.in_game(name):
        return "out", "out"
    if game.before and name not in game.playing:
        return "out", "folded" if raider else "sits out"
    moves = [played.move for played in game.history if played.seat == name]
    holds = isinstance(game, Cup) and name == game.holder and not outcome
    if name == awaited_seat(view):
        return "turn", "to move" if raider else "has the cup" if holds else "take or call?"
    if holds:
        return "", "has the cup"
    return "", _move(moves[-1]) if moves else ""


def _move(move: Move) -> str:
    match move:
        case Bid():
            return move.words
        case Total(total):
            return f"total {total}"
        case Reroll(places):
            return f"rerolled {len(places)}"
        case Call():
            return "called"
        case Fold():
            return "folded"
    return "took the cup"


def _ladder(game: AnyGame) -> Facts | None:
    rungs = [(played.seat, _move(played.move)) for played in game.history[-_RUNGS:]]
    return {"title": f"This {game.hand_word}", "rungs": rungs} if rungs else None
