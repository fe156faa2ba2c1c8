"""The one sequence in which a called hand is shown: cups lift in turn, and the count climbs."""

from typing import Literal, NamedTuple

from raider_tui.engine.games import AnyGame
from raider_tui.engine.moves import UNKNOWN, Faces
from raider_tui.net.table.state import Table

from .games import presenter

_BREATH, _LIFT, _COUNT, _VERDICT = 0.45, 0.3, 0.2, 0.7  # seconds
_SHARE = 0.55  # of the pause between hands; the rest is for reading the verdict
_LAST = 5  # seconds for the game's last reveal, which no cast cuts short


class RevealStep(NamedTuple):
    stage: Literal["call", "lift", "count", "verdict"]  # lift: the last of `lifted` is rising
    seconds: float
    lifted: tuple[str, ...]
    counted: int  # how many dice are lit
    before: AnyGame  # drawn until the verdict, so that no purse or count gives it away


def reveal_steps(before: AnyGame, game: AnyGame, seconds: float | None = None) -> list[RevealStep]:
    """For a `game` whose hand has just ended. The steps before the verdict fit in `seconds`."""
    step = RevealStep("call", _BREATH, (), 0, before)
    steps, lit = [step], counting(game)
    for seat in lifting_order(game):
        step = step._replace(stage="count", seconds=_COUNT, lifted=(*step.lifted, seat))
        steps += [step._replace(stage="lift", seconds=_LIFT), step]
        for _ in (die for die in lit if die[0] == seat):
            step = step._replace(counted=step.counted + 1)
            steps.append(step)
    verdict = step._replace(stage="verdict", seconds=_VERDICT)
    if not step.lifted:
        return [verdict]
    steps.append(step)
    if seconds is None:
        seconds = _LAST if game.over else game.rules.pause * _SHARE
    haste = min(seconds / sum(each.seconds for each in steps), 1)
    return [*(each._replace(seconds=each.seconds * haste) for each in steps), verdict]


def lifting_order(game: AnyGame) -> list[str]:
    """Round the table, with the bidder's cup last."""
    shown = game.outcome.shown if game.outcome else {}
    at = game.seats.index(game.bidder) + 1 if game.bidder in game.seats else 0
    order = [seat for seat in (*game.seats[at:], *game.seats[:at]) if seat in shown]
    return order + [seat for seat in shown if seat not in order]


def laid_out(game: AnyGame, faces: Faces) -> Faces:
    """Dice are sorted for easy counting, unless their places matter (C8)."""
    return faces if presenter(game).one_cup else tuple(sorted(faces))


def counting(game: AnyGame) -> list[tuple[str, int, int]]:
    """The shown dice that count, in the order that they light up: seat, position and face."""
    shown = game.outcome.shown if game.outcome else {}
    return [
        (seat, at, face)
        for seat in lifting_order(game)
        for at, face in enumerate(laid_out(game, shown[seat]))
        if game.counts(face)
    ]


def shown_cups(table: Table) -> dict[str, Faces]:
    """The whole cups that the hand just finished has shown, by a call or under open_cups."""
    if not table.game or not table.game.outcome:
        return {}
    opened = {seat: table.hand.faces(seat) for seat in table.hand.cups}
    whole = {seat: faces for seat, faces in opened.items() if UNKNOWN not in faces}
    return {**whole, **table.game.outcome.shown}
