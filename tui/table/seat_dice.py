"""How a seat's dice look in one frame: lit, picked, covered or shaking."""

from random import Random

from ..present.model import BLANK, DieModel, SeatModel
from ..widgets.dice import TINY
from .art import Sprite
from .scene import TableScene


def dice_of(scene: TableScene, seat: SeatModel) -> list[Sprite]:
    frame = scene.frame
    if frame.travel:
        return []
    picks = scene.input.picks if seat.name == scene.model.you else None
    dice = [_sprite(scene, die) for die in seat.dice]
    if picks is not None:
        dice = [
            die._replace(look="die-lit", mark=f"↻ {place}")
            if place in picks
            else die._replace(mark=str(place))
            for place, die in enumerate(dice, 1)
        ]
    if places := frame.shaking.get(seat.name):
        rng, swing = Random(f"{seat.name}{frame.beat}"), (0, 1, 0, -1)[frame.beat % 4]
        tumbling = seat is scene.seats[0] or scene.layout.seat_dice != TINY
        for at in (place - 1 for place in places if place <= len(dice)):
            face = rng.randint(1, 6) if tumbling and dice[at].face != BLANK else BLANK  # noise
            dice[at] = Sprite(face, dice[at].look, nudge=swing)
    return dice


def _sprite(scene: TableScene, die: DieModel) -> Sprite:
    if die.look == "lit":
        bid = scene.model.bid
        mark = f"▲{die.number or ''}" if bid and bid.face else f"+{die.face}"
        return Sprite(die.face, "die-lit", mark)
    if die.rerolled:
        return Sprite(die.face, "die-lit" if die.face == BLANK else "die", "↻")
    if die.look == "dim":
        return Sprite(die.face, scene.dim)
    return Sprite(die.face, "die-back" if die.face == BLANK else "die")
