"""The middle of the table: who speaks, the bid in huge figures, and what it is worth."""

from raider_tui.engine.game import Outcome
from raider_tui.engine.games import AnyGame
from raider_tui.engine.games.cup import Cup
from raider_tui.engine.games.raider import Raider
from raider_tui.engine.moves import Bid, Claim, Total, face_name
from raider_tui.engine.text import percent
from raider_tui.net.table.state import Table

from ..narration import amount
from ..widgets.canvas import Box, Canvas, Colour, Span
from ..widgets.dice import BLANK
from ..widgets.lettering import announce, largest, recite, shout
from .dice import draw_dice, draw_great_die, great_die_width
from .ladder import MARKS
from .scene import Scene, matching

_DEEDS: dict[str, Span] = {
    "truth": (" bids true", "success"),
    "bluff": (" bluffs", "error"),
    "unknown": (" bids", "foreground"),
}


class Stage:
    """Three bands: a heading, the great figure, and a foot."""

    def __init__(self, canvas: Canvas, box: Box, scene: Scene, table: Table, game: AnyGame) -> None:
        self.canvas, self.scene, self.table, self.game = canvas, scene, table, game
        gap = box.height >= 18
        head = max(box.height // 5, 3)
        foot = 1 if box.height < 16 else 3 if box.height < 22 else 4 if box.height < 28 else 5
        if canvas.ascii and box.height >= 19:  # its smallest letters are higher
            head, foot = max(head, 5), 5
        self.head, self.foot = box.row(0, head), box.row(-foot, foot)
        self.great = box.row(head + gap, box.height - head - foot - 2 * gap)

    def draw(self) -> None:
        scene, game = self.scene, self.game
        if scene.halted:
            shout(self.canvas, self.great, ("Paused", "primary"))
        elif scene.moment == "verdict" and game.outcome:
            self._verdict(game.outcome)
        elif scene.moment == "cast":
            self._cast()
        elif not game.bid:
            self._opening()
        elif scene.moment == "call":
            announce(
                self.canvas, self.head, (game.caller or "", "accent"), (" calls", "foreground")
            )
            shout(self.canvas, self.great, (game.call_word, "error"))
            self._say((f"{game.bidder} claims ", "foreground"), (game.bid.words, "primary"))
        elif scene.moment == "count":
            self._count(game.bid)
        else:
            self._bid(game.bid)

    def _say(self, *spans: Span) -> None:
        rows = min(self.foot.height, 4 + self.canvas.ascii)
        recite(self.canvas, self.foot.centre(self.foot.width, rows), *spans)

    def _cast(self) -> None:
        game = self.game
        if self.table.lot or not game.hand:
            shout(self.canvas, self.head, (game.title, "foreground"))
            shout(self.canvas, self.great, (f"Game {self.table.number}", "primary"))
            self._say(("Drawing lots" if self.table.lot else f"{game.turn} opens", "text-muted"))
            return
        shout(self.canvas, self.head, ("Cups down", "foreground"))
        self._hand()

    def _opening(self) -> None:
        announce(
            self.canvas, self.head, (self.game.turn or "", "primary"), (" opens", "foreground")
        )
        self._hand()

    def _hand(self) -> None:
        game = self.game
        if isinstance(game, Raider) and game.duel:
            shout(self.canvas, self.great, ("Duel", "error"))
            self._say(("Bid the total of two dice", "text-muted"))
            return
        shout(self.canvas, self.great, (f"{game.hand_word} {game.hand}", "foreground"))
        dice = game.dice_in_play if isinstance(game, Raider) else game.rules.dice
        self._say((f"{dice} dice" + ", ones wild" * game.rules.wild_ones, "text-muted"))

    def _bid(self, bid: Claim) -> None:
        game, scene = self.game, self.scene
        made = [at for at, played in enumerate(game.history) if isinstance(played.move, Claim)]
        mark = (scene.marks or {}).get(made[-1])
        deed = _DEEDS[mark.verdict if mark else "unknown"]
        announce(self.canvas, self.head, (game.bidder or "", "primary"), deed)
        ink: Colour = "accent" if scene.fresh else "foreground"
        if isinstance(bid, Total):
            shout(self.canvas, self.great, ("Total ", "text-muted"), (str(bid.total), ink))
        else:
            self._with_die(self.great, bid.face, (str(bid.count), ink), ("×", "text-muted"))
        if not mark:
            self._chance(game.chance(bid))
        else:
            word, ink = MARKS[mark.verdict]
            found = f"{mark.found} {'shown' if mark.verdict == 'unknown' else 'in all'}"
            self._say((f"{word.upper()}: ", ink), (found, "foreground"))

    def _with_die(self, box: Box, face: int, *spans: Span) -> None:
        """Figures and a die of the same height, as large as both fit."""
        canvas, text = self.canvas, "".join(words for words, _ in spans)
        for height in range(box.height, 2, -1):
            letters = largest([text], box.width, height, canvas.ascii)
            if not letters:
                break
            figures, gap = letters.width(text.upper()), letters.across + 1
            width = figures + gap + great_die_width(letters.height, canvas.ascii)
            if width <= box.width:
                row = box.centre(width, letters.height)
                shout(canvas, row, *spans, align=0, face=letters)
                colour: Colour = "die-lit" if self.scene.fresh else "die"
                draw_great_die(canvas, row.x + figures + gap, row, face, colour)
                return
        canvas.line(box, *spans, (f" {face_name(face)}", "foreground"))

    def _chance(self, chance: float) -> None:
        """From the number of dice and the house rules alone."""
        canvas, game = self.canvas, self.game
        ink: Colour = "success" if chance >= 0.6 else "primary" if chance >= 0.25 else "error"
        basis = "in a fresh cup" if isinstance(game, Cup) else f"on {game.dice_in_play} unseen dice"
        box = self.foot.centre(min(self.foot.width, 100), self.foot.height)
        figures = largest([">99%"], box.width // 3, box.height, canvas.ascii)
        if figures:
            number, rest = box.split_left(figures.width(">99%") + 2)
            shout(
                canvas,
                number.split_left(number.width - 2)[0],
                (percent(chance), ink),
                align=1,
                face=figures,
            )
            rest = rest.centre(rest.width, figures.height)
            canvas.line(rest.row(-1), (f"chance that it is true, {basis}", "foreground"), align=0)
            bar = rest.row(0, max(figures.height - 2, 1))
        else:
            words = f" {percent(chance)} true {basis}"
            bar, rest = box.centre(min(box.width, 56), 1).split_left(
                min(box.width, 56) - len(words)
            )
            canvas.line(rest, (words, ink))
        filled = round(chance * bar.width)
        for y in range(bar.y, bar.bottom):
            canvas.write(bar.x, y, "░" * bar.width, "line")
            canvas.write(bar.x, y, "█" * filled, ink)

    def _count(self, bid: Claim) -> None:
        found, dice, lit = self._tally(bid)
        wanted = bid.count if isinstance(bid, Bid) else bid.total
        ink: Colour = "success" if found >= wanted else "foreground"
        what = face_name(bid.face) if isinstance(bid, Bid) else "the total"
        roomy = largest([f"Counting {what}"], self.head.width, self.head.height, self.canvas.ascii)
        shout(self.canvas, self.head, ("Counting " * bool(roomy), "foreground"), (what, "primary"))
        figure, row = self._figure_and_dice()
        shout(self.canvas, figure, (str(found), ink), (f"/{wanted}", "text-muted"))
        draw_dice(self.canvas, row, dice, lit)

    def _verdict(self, outcome: Outcome) -> None:
        canvas, game = self.canvas, self.game
        if outcome.how == "void":
            shout(canvas, self.great, ("Void", "error"))
            self._say(("A cup was not shown", "foreground"))
            return
        loser = outcome.losers[0] if outcome.losers else ""
        if isinstance(game, Cup):
            won = f" wins {amount(outcome.won, game.rules.money)}"
            winner: Span = (outcome.winner or "", "success")
            announce(canvas, self.head, winner, (won, "foreground"), f" +{outcome.won:,}")
        else:
            fate, brief = (" loses a die", " -1 die") if game.dice[loser] else (" is out", " out")
            announce(canvas, self.head, (loser, "error"), (fate, "foreground"), brief)
        if outcome.how != "call" or not game.bid:
            shout(canvas, self.great, ("Fold" if outcome.how == "folds" else "Forfeit", "primary"))
            self._say((f"The {game.hand_word} goes to {outcome.winner}", "foreground"))
            return
        found, dice, lit = self._tally(game.bid)
        wanted = game.bid.count if isinstance(game.bid, Bid) else game.bid.total
        figure, row = self._figure_and_dice()
        word: Span = ("True", "success") if outcome.true else ("Bluff", "error")
        score: Span = (f" {found}/{wanted}", "foreground")
        alone, both = [
            largest([word[0] + more], figure.width, figure.height, canvas.ascii)
            for more in ("", score[0])
        ]
        roomy = both and alone and both.height >= min(alone.height, 7)
        shout(canvas, figure, word, *[score] * bool(roomy))
        draw_dice(canvas, row, dice, lit)

    def _figure_and_dice(self) -> tuple[Box, Box]:
        both = self.great._replace(height=self.foot.bottom - self.great.y)
        dice = next(
            rows for least, rows in ((24, 8), (15, 6), (11, 4), (0, 1)) if both.height >= least
        )
        return both.split_top(both.height - dice)

    def _tally(self, bid: Claim) -> tuple[int, list[int], list[int]]:
        """The count so far, the dice to lay out for it, and which of them are lit."""
        game, cups = self.game, self.scene.cups
        faces = tuple(face for seat in cups if game.cup_size(seat) for face in cups[seat])
        if isinstance(bid, Total):
            return sum(faces), [*faces, BLANK, BLANK][:2], []
        lit = matching(game, faces)
        if isinstance(game, Cup):
            return len(lit), list(faces), lit
        wanting = [BLANK] * (bid.count - len(lit))
        return len(lit), [faces[at] for at in lit] + wanting, list(range(len(lit)))
