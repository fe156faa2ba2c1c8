"""The crowd's game, in words."""

from raider_tui.net.crowd import CrowdScores, Split
from raider_tui.net.table.state import Table


def split_at(table: Table, scores: CrowdScores) -> Split | None:
    """How the crowd guessed on the bid whose verdict is on show."""
    split = scores.splits.get(table.id) if table.game and table.game.outcome else None
    current = split and split.hand == table.hand.number and split.truth + split.bluff
    return split if current else None


def split_text(split: Split) -> str:
    return f"The crowd: {split.bluff} said bluff, {split.truth} said truth."


def guess_text(table: Table, truth: bool) -> str:
    assert table.game and table.game.bid
    return f"You say that {table.game.bid.words} is {'true' if truth else 'a bluff'}."


def result_text(hand: tuple[int, int], in_all: tuple[int, int]) -> str:
    """Each pair is how many guesses were right, of how many."""
    right, guesses = hand
    did = f"{right} of {guesses} right" if guesses > 1 else "right" if right else "wrong"
    return f"You guessed {did}: {in_all[0]} of {in_all[1]} so far."


def guessers_text(scores: CrowdScores) -> list[str]:
    rows = [
        f"{place}. {each.name}: {each.right} of {each.guesses} right."
        for place, each in enumerate(scores.best, 1)
    ]
    return ["Best guessers:", *rows] if rows else ["No guess has been scored yet."]
