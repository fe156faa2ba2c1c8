"""A stored game as a transcript, with the faces that the table showed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.events import Cast, Done, Event, NeedCast, NeedHandOver, NeedRoll
from raider_tui.engine.games import AnyGame, new_game
from raider_tui.engine.transcript import Step, write_transcript

from ..table.state import Hand, Table
from ..view import Change
from .library import StoredGame
from .records import final_hands


class Export(NamedTuple):
    text: str
    caveats: list[str]  # what the transcript lacks, in sentences; they are comments in it too


class _Happened(NamedTuple):
    event: Event
    hand: int  # the table's number for the hand that it happened in


def export_game(stored: StoredGame) -> Export:
    """The latest unbroken stretch of the game, since a transcript cannot skip hands."""
    summary, changes = stored.summary, stored.changes
    breaks = [at for at, change in enumerate(changes) if at == 0 or change.before is None]
    runs = [changes[a:b] for a, b in zip(breaks, [*breaks[1:], None], strict=True)]
    found = next(((run, told) for run in reversed(runs) if (told := _tell(run))), None)
    if not found:
        raise RaiderError(
            f"This machine saw too little of game {summary.id} to write it out: "
            "export it on a machine that played it."
        )
    run, (start, happened) = found
    caveats = []
    if start.hand:
        why = "began at another table" if summary.forked else "is stored here only in part"
        caveats.append(f"The game {why}, so this starts at {start.hand_word} {start.hand + 1}.")
    if run[-1].after.running:
        why = "The game's end is not stored here" if summary.over else "The game is unfinished"
        caveats.append(f"{why}, so this stops part-way.")
    heading = f"{summary.title} at {summary.table_name}, game {summary.id}{_dated(summary.time)}"
    text = write_transcript(start, _steps(start, happened, final_hands(changes)))
    return Export("".join(f"# {line}\n" for line in (heading, *caveats)) + text, caveats)


def _dated(time: int) -> str:
    with suppress(OverflowError, ValueError, OSError):
        return f", {datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M} UTC"
    return ""


def _tell(run: Sequence[Change]) -> tuple[AnyGame, list[_Happened]] | None:
    """The earliest position between hands that a run leads on from, and the events since."""
    for at, change in enumerate(run):
        table = change.after
        for start, events in _ways_to(table, seen=change.before is not None and at == 0):
            with suppress(IllegalMove):
                if _after(start, events) == table.game:
                    happened = [_Happened(event, table.hand.number) for event in events]
                    return start, happened + [
                        _Happened(event, later.after.hand.number)
                        for later in run[at + 1 :]
                        for event in later.after.events
                    ]
    return None


def _ways_to(table: Table, seen: bool) -> Iterator[tuple[AnyGame, Sequence[Event]]]:
    """How the game may have come to this position. `seen`: this entry started the game."""
    game = table.game
    assert game
    if isinstance(game.need, NeedCast):
        yield game, ()
    elif game.before:  # a latecomer's checkpoint holds the hand's moves, if not its mishaps
        with suppress(IllegalMove):
            yield game.before, _plain_course(game.before, game)
    elif seen:  # it ended as the lot was drawn, since those who were leaving went
        for at in range(len(seats := list(game.purses))):
            order = seats[at:] + seats[:at]
            yield new_game(game.rules, order, [game.purses[s] for s in order]), table.events


def _plain_course(start: AnyGame, goal: AnyGame) -> list[Event]:
    events: list[Event] = []
    game = start
    moves: list[Event] = [Cast(), *goal.history]
    for event in moves:
        events.append(event)
        game = game.apply(event)
        if game != goal and isinstance(game.need, NeedRoll | NeedHandOver):
            events.append(Done())
            game = game.apply(Done())
    return events


def _after(game: AnyGame, events: Sequence[Event]) -> AnyGame:
    for event in events:
        game = game.apply(event)
    return game


def _steps(game: AnyGame, happened: Sequence[_Happened], hands: dict[int, Hand]) -> Iterator[Step]:
    """Each roll takes its faces from its hand's dice, which are kept in the order rolled."""
    dice = {number: iter(hand.dice) for number, hand in hands.items()}
    for event, hand in happened:
        need, game = game.need, game.apply(event)
        rolled = need.places if isinstance(event, Done) and isinstance(need, NeedRoll) else {}
        faces = {seat: tuple(next(dice[hand]).face for _ in cup) for seat, cup in rolled.items()}
        yield Step(event, faces)
