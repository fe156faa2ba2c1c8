"""The seats round the felt: along the top from the left, and back along the bottom."""

from raider_tui.engine.events import NeedMove
from raider_tui.engine.games import AnyGame
from raider_tui.engine.games.cup import Cup
from raider_tui.engine.games.raider import Raider
from raider_tui.engine.moves import Bid, Call, Faces, Fold, Move, Reroll, Total
from raider_tui.net.table.state import Table

from ..widgets.canvas import Box, Canvas, Colour, Span, width_of
from ..widgets.dice import BLANK
from ..widgets.lettering import Face, abridged, largest, shout, spelling
from .dice import draw_dice
from .scene import Scene, matching

_HURRY = 10  # seconds
_HEIGHTS = ((58, 14), (50, 12), (39, 9), (31, 7), (0, 4))  # of a table, and of its seats
_NAME_ROWS = {14: 5, 12: 4, 9: 3, 7: 3, 4: 0}  # by the seat's height


def seat_height(height: int) -> int:
    """Of one seat, on a table of this height."""
    return next(seat for least, seat in _HEIGHTS if height >= least)


def draw_seats(canvas: Canvas, box: Box, scene: Scene, table: Table, game: AnyGame) -> None:
    height, upper = seat_height(box.height), (len(game.seats) + 1) // 2
    gap = box.width >= 70
    usual = min(box.width // upper - gap, max(height * 6, 30))
    rows = 5 if canvas.ascii and height >= 9 else _NAME_ROWS[height]
    face = largest(["A"], usual - 4, rows, canvas.ascii)
    for seats, at in ((game.seats[:upper], 0), (game.seats[upper:][::-1], -height)):
        band = box.row(at, height)
        names = [face.width(spelling(seat) or "") + 4 for seat in seats if face]
        width = max([usual, *(name for name in names if name <= band.width // len(seats) - gap)])
        for place, seat in enumerate(seats):
            share = Box(
                band.x + band.width * place // len(seats), band.y, band.width // len(seats), height
            )
            _Seat(scene, table, game, seat).draw(canvas, share.centre(width, height), face)


def move_text(move: Move) -> str:
    match move:
        case Bid():
            return move.words
        case Total(total):
            return f"total {total}"
        case Reroll(places):
            return f"rerolls {len(places) or 'all'}"
    return {Call: "calls", Fold: "folds"}.get(type(move), "takes")


class _Seat:
    def __init__(self, scene: Scene, table: Table, game: AnyGame, name: str) -> None:
        self.scene, self.table, self.game, self.name = scene, table, game, name
        need = table.need
        self.to_move = scene.moment == "play" and isinstance(need, NeedMove) and need.seat == name
        self.idle = bool(game.playing) and name not in game.playing

    def draw(self, canvas: Canvas, box: Box, face: Face | None) -> None:
        edge = self._edge()
        ink: Colour = edge or ("text-muted" if self.idle else "foreground")
        canvas.fill(box, "panel" if self.to_move else "surface")
        canvas.frame(box, edge or "line", heavy=edge is not None)
        inside = box.inset(1, 1)
        short = abridged(self.name, inside.width - 2, canvas.ascii)
        fitting = face and largest([short], inside.width - 2, face.height, canvas.ascii)
        capitals = spelling(short) if fitting else None
        if face:
            heading, inside = inside.split_top(face.height + (box.height > 12))
            heading = heading.row(-face.height, face.height)
            shout(canvas, heading.inset(1), (short if capitals else self.name, ink), face=fitting)
        if not face or (capitals and capitals != self.name.upper()):  # cut, or less its accents
            gap = " " * (width_of(self.name) + 4 <= box.width)
            canvas.line(box.row(0).inset(1), (gap + self.name + gap, ink), align=0.5 * bool(face))
        roomy = box.height >= 7
        self._dice(canvas, inside if roomy else inside.row(0))
        foot = box.row(-1).inset(2) if roomy else inside.row(-1).inset(box.width >= 18)
        (news, colour), pad = self._news(), " " * roomy
        used = canvas.line(foot, (pad + news + pad, colour), align=1) if news else 0
        for purse in self._purse():
            if len(purse) + 2 * len(pad) + used + bool(used) <= foot.width:
                canvas.line(foot, (pad + purse + pad, "text-muted"), align=0)
                break

    def _edge(self) -> Colour | None:
        game, outcome = self.game, self.game.outcome
        if self.scene.suspense:
            if self.name == game.caller:
                return "accent"
            return "primary" if self.name == game.bidder else None
        if self.scene.moment == "verdict" and outcome:
            if self.name in outcome.losers:
                return "error"
            return "success" if self.name == outcome.winner else None
        return "primary" if self.to_move else None

    def _dice(self, canvas: Canvas, box: Box) -> None:
        game, room = self.game, self.game.rules.dice
        if isinstance(game, Raider):
            room = max(*game.dice.values(), *game.cups.values(), 3)
        faces = self.scene.cups.get(self.name)
        if faces is not None:
            counts = bool(game.cup_size(self.name))
            draw_dice(canvas, box, faces, matching(game, faces) if counts else (), room)
        elif hidden := self._hidden():
            rerolled = [place - 1 for place in game.rerolled] if isinstance(game, Cup) else []
            shake = (self.scene.beat + game.seats.index(self.name)) % 2 * bool(self.scene.beat)
            lit = rerolled if self.scene.moment == "play" else ()
            draw_dice(canvas, box._replace(x=box.x + shake * (box.width > 20)), hidden, lit, room)
        elif isinstance(game, Raider):
            shout(canvas, box.centre(box.width, min(box.height, 3)), ("out", "line"))
        elif box.height >= 3 and not self.scene.suspense:  # a seat without the cup shows its coins
            coins = f"{game.purses[self.name]:,}"
            shout(canvas, box.centre(box.width, min(box.height, 4)), (coins, "text-muted"))

    def _hidden(self) -> Faces:
        game = self.game
        if isinstance(game, Cup):
            return (BLANK,) * game.cup_size(self.name)
        held = game.dice[self.name]  # all that a seat which missed the cast has to show
        return (BLANK,) * ((self.scene.suspense and game.cups.get(self.name)) or held)

    def _purse(self) -> list[str]:
        """Longest first."""
        member, game = self.table.members.get(self.name), self.game
        purse, money = f"{game.purses[self.name]:,}", game.rules.money
        tags = "bot · " * bool(member and member.level)
        tags += "dealer · " * (isinstance(game, Cup) and game.dealer == self.name)
        if self.scene.suspense and game.outcome and not game.pot:  # the pot has been paid already
            return [tags.rstrip("· ")] * bool(tags)
        forms = [f"{tags}{purse} {money}", f"{tags}{purse}", purse]
        if isinstance(game, Cup) and self.scene.moment == "play" and self._hidden():
            marked = [f"{len(game.rerolled)} rerolled · {form}" for form in forms]
            return marked * bool(game.rerolled) + forms  # which explains the lit dice
        return forms

    def _news(self) -> Span:
        game, member, outcome = self.game, self.table.members.get(self.name), self.game.outcome
        if self.scene.moment == "verdict" and outcome:
            if self.name in outcome.losers and isinstance(game, Raider):
                return "-1 die" if game.dice[self.name] else "OUT", "error"
            if self.name in outcome.losers:
                return "loses", "error"
            if self.name == outcome.winner:
                return (f"+{outcome.won:,}" if outcome.won else "wins"), "success"
        if member and (member.away or member.presence != "here") and game.in_game(self.name):
            return ("away" if member.away else "offline"), "error"
        if self.table.window and self.scene.seconds and Call() in game.legal_moves(self.name):
            return f"{'▶ ' * self.to_move}may call", "accent"
        if self.to_move:
            seconds = None if self.table.window else self.scene.seconds
            if seconds is None:
                return "▶ to move", "primary"
            return (
                f"▶ {seconds // 60}:{seconds % 60:02}",
                "error" if seconds <= _HURRY else "primary",
            )
        moves = [played.move for played in game.history if played.seat == self.name]
        if moves:
            stands = self.name in (game.bidder, game.caller)
            return move_text(moves[-1]), "foreground" if stands else "text-muted"
        return "sits out" * (self.idle and isinstance(game, Cup)), "text-muted"
