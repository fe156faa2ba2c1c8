"""Small pieces of wording that every screen shares."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import assert_never

from raider_tui.engine import moves
from raider_tui.engine.games import AnyGame
from raider_tui.engine.moves import Bid, Call, Calza, Faces, Fold, Move, Reroll, Take, Total
from raider_tui.engine.text import counted, listed

from .model import Claim, Deed, Tone

_THIRD_PERSON = {
    "are": "is",
    "have": "has",
    "do": "does",
    "go": "goes",
    "watch": "watches",
    "miss": "misses",
}


def amount(count: int, money: str, grouped: bool = False) -> str:
    """`1 shell`, `12 shells`, `3 copper`. `grouped` writes `2,000`, for a screen."""
    number = f"{count:,}" if grouped else str(count)
    return f"{number} {money.removesuffix('s') if count == 1 else money}"


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def day_text(day: date | None, short: bool = False) -> str:
    """`Thursday 28 May 2026`, or `Thu 28 May`."""
    if day is None:
        return "an unknown day"
    return f"{day:%a} {day.day} {day:%b}" if short else f"{day:%A} {day.day} {day:%B %Y}"


def dice_count(count: int) -> str:
    return counted(count, "die", "dice")


def faces_text(faces: Faces) -> str:
    return " ".join(str(face or "?") for face in faces)


def how_long(game: AnyGame) -> str:
    """When a finished game was won. Everyone else may have left before any dice were cast."""
    if not game.hand:
        return f"before the first {game.hand_word}"
    return f"after {counted(game.hand, game.hand_word)}"


def named(seats: Iterable[str | None], me: str | None) -> str:
    """`Ann and Bo`, `You and Bo` or `Nobody`, to start a sentence."""
    others_last = sorted(filter(None, seats), key=lambda seat: seat != me)
    return listed("You" if seat == me else seat for seat in others_last) or "Nobody"


def called(seat: str | None, me: str | None) -> str:
    """A seat's name in the middle of a sentence."""
    return "you" if seat and seat == me else seat or "nobody"


def why_higher(bid: Claim, over: Claim | None, reason: str) -> str:
    """For a raise that looks lower than the bid before it. Otherwise nothing."""
    looks_lower = over and (bid.number, bid.face or 0) < (over.number, over.face or 0)
    return f"{bid.words} beats {over.words}: {reason}" if over and looks_lower else ""


def deed(
    seat: str | None, what: str, me: str | None = None, brief: str = "", tone: Tone = "strong"
) -> Deed:
    """`You win 3` or `Ann wins 3`, from `win 3`."""
    if seat and seat == me:
        return Deed("You", what, brief, tone)
    verb = what.split()[0].rstrip(",")
    third = _THIRD_PERSON.get(verb, f"{verb}s")
    return Deed(seat or "Nobody", third + what.removeprefix(verb), brief, tone)


@cache
def claim(bid: moves.Claim) -> Claim:
    match bid:
        case Bid(count, face):
            return Claim(count, face, bid.words, bid.words, f"{count}×{face}", f"{count}x{face}")
        case Total(total):
            return Claim(total, None, bid.words, f"total {total}", str(total), f"total {total}")
    assert_never(bid)


def bid_of(choice: Claim, bet: int | None = None) -> moves.Claim:
    """The move that makes a bid on offer."""
    return Bid(choice.number, choice.face, bet) if choice.face else Total(choice.number, bet)


def move_done(move: Move) -> str:
    """A move that has been made, in a word or three."""
    match move:
        case Bid() | Total():
            return claim(move).label
        case Call():
            return "called"
        case Calza():
            return "said calza"
        case Fold():
            return "folded"
        case Take():
            return "took the cup"
        case Reroll(places):
            return f"rerolled {len(places) or 'all'}"
    assert_never(move)
