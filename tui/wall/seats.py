"""The seats round the felt: along the top from the left, and back along the bottom."""

from ..present.model import BLANK, SeatModel
from ..widgets.canvas import Box, Canvas, Colour, Span, width_of
from ..widgets.lettering import Face, abridged, largest, shout, spelling
from .dice import draw_dice
from .scene import WallScene

TONES: dict[str, Colour] = {"good": "success", "bad": "error"}
_HURRY = 10  # seconds
_HEIGHTS = ((58, 14), (50, 12), (39, 9), (31, 7), (0, 4))  # of a table, and of its seats
_NAME_ROWS = {14: 5, 12: 4, 9: 3, 7: 3, 4: 0}  # by the seat's height


def seat_height(height: int) -> int:
    """Of one seat, on a table of this height."""
    return next(seat for least, seat in _HEIGHTS if height >= least)


def draw_seats(canvas: Canvas, box: Box, scene: WallScene) -> None:
    everyone = scene.model.seats
    height, upper = seat_height(box.height), (len(everyone) + 1) // 2
    gap = box.width >= 70
    usual = min(box.width // upper - gap, max(height * 6, 30))
    rows = 5 if canvas.ascii and height >= 9 else _NAME_ROWS[height]
    face = largest(["A"], usual - 4, rows, canvas.ascii)
    for seats, at in ((everyone[:upper], 0), (everyone[upper:][::-1], -height)):
        band = box.row(at, height)
        names = [face.width(spelling(seat.name) or "") + 4 for seat in seats if face]
        width = max([usual, *(name for name in names if name <= band.width // len(seats) - gap)])
        for place, seat in enumerate(seats):
            share = Box(
                band.x + band.width * place // len(seats), band.y, band.width // len(seats), height
            )
            _SeatBox(scene, seat).draw(canvas, share.centre(width, height), face)


class _SeatBox:
    def __init__(self, scene: WallScene, seat: SeatModel) -> None:
        self.scene, self.model, self.seat = scene, scene.model, seat
        self.to_move = scene.moment == "play" and seat.to_move

    def draw(self, canvas: Canvas, box: Box, face: Face | None) -> None:
        name, edge = self.seat.name, self._edge()
        ink: Colour = edge or ("text-muted" if self.seat.idle else "foreground")
        canvas.fill(box, "panel" if self.to_move else "surface")
        canvas.frame(box, edge or "line", heavy=edge is not None)
        inside = box.inset(1, 1)
        short = abridged(name, inside.width - 2, canvas.ascii)
        fitting = face and largest([short], inside.width - 2, face.height, canvas.ascii)
        capitals = spelling(short) if fitting else None
        if face:
            heading, inside = inside.split_top(face.height + (box.height > 12))
            heading = heading.row(-face.height, face.height)
            shout(canvas, heading.inset(1), (short if capitals else name, ink), face=fitting)
        if not face or (capitals and capitals != name.upper()):  # cut, or less its accents
            label = f" {name} " if width_of(name) + 4 <= box.width else name
            canvas.line(box.row(0).inset(1), (label, ink), align=0.5 if face else 0)
        roomy = box.height >= 7
        self._dice(canvas, inside if roomy else inside.row(0))
        foot = box.row(-1).inset(2) if roomy else inside.row(-1).inset(box.width >= 18)
        (news, colour), pad = self._news(), " " if roomy else ""
        used = canvas.line(foot, (pad + news + pad, colour), align=1) if news else 0
        for label in self._labels():
            if len(label) + 2 * len(pad) + used + bool(used) <= foot.width:
                canvas.line(foot, (pad + label + pad, "text-muted"), align=0)
                break

    def _edge(self) -> Colour | None:
        model, seat = self.model, self.seat
        if self.scene.suspense:
            if model.call and seat.name == model.call.seat:
                return "accent"
            return "primary" if seat.name == model.bidder else None
        if seat.result:
            return TONES.get(seat.result.tone)
        return "primary" if self.to_move else None

    def _dice(self, canvas: Canvas, box: Box) -> None:
        scene, model, seat = self.scene, self.model, self.seat
        held = (max(len(each.dice), each.dice_left or 0) for each in model.seats)
        room = model.cup_size if model.one_cup else max(*held, 3)
        faces = [die.face for die in seat.dice]
        if not seat.face_up and seat.dice_left is not None and not (scene.suspense and faces):
            faces = [BLANK] * seat.dice_left
        if faces:
            marking = scene.moment == "play" and not seat.face_up
            lit = [
                at for at, d in enumerate(seat.dice) if d.look == "lit" or (marking and d.rerolled)
            ]
            shaken = scene.beat and (scene.beat + model.seats.index(seat)) % 2 and box.width > 20
            draw_dice(canvas, box._replace(x=box.x + 1) if shaken else box, faces, lit, room)
        elif seat.dice_left is not None:
            shout(canvas, box.centre(box.width, min(box.height, 3)), ("out", "line"))
        elif box.height >= 3 and seat.purse is not None and not scene.suspense:
            coins = f"{seat.purse:,}"  # a seat without the cup shows these instead
            shout(canvas, box.centre(box.width, min(box.height, 4)), (coins, "text-muted"))

    def _labels(self) -> list[str]:
        """Its purse and what kind of seat it is, longest wording first."""
        seat = self.seat
        tags = [tag for tag in ("bot" if seat.bot else "", seat.role) if tag]
        if seat.purse is None:
            return [" · ".join(tags)] if tags else []
        purse = f"{seat.purse:,}"
        labels = [" · ".join([*tags, end]) for end in (f"{purse} {self.model.money}", purse)]
        labels.append(purse)
        rerolled = sum(die.rerolled for die in seat.dice)
        if rerolled and self.scene.moment == "play":  # which explains the lit dice
            return [f"{rerolled} rerolled · {label}" for label in labels] + labels
        return labels

    def _news(self) -> Span:
        model, seat, seconds = self.model, self.seat, self.scene.seconds
        if seat.result:
            return seat.result.brief, TONES.get(seat.result.tone, "foreground")
        if seat.presence and seat.in_game:
            return seat.presence, "error"
        if seat.may_call and seconds:
            return "▶ may call" if self.to_move else "may call", "accent"
        if self.to_move:
            if seconds is None or not model.clock or model.clock.kind == "window":
                return "▶ to move", "primary"
            ink = "error" if seconds <= _HURRY else "primary"
            return f"▶ {seconds // 60}:{seconds % 60:02}", ink
        if seat.last_move:
            stands = seat.name in (model.bidder, model.call and model.call.seat)
            return seat.last_move, "foreground" if stands else "text-muted"
        return "" if seat.dice_left == 0 else seat.idle, "text-muted"
