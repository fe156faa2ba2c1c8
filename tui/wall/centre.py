"""The middle of the table: who speaks, the bid in huge figures, and what it is worth."""

from raider_tui.engine.moves import face_name

from ..present.model import BLANK, Claim, Deed, Odds, RunningCount, VerdictModel
from ..widgets.canvas import Box, Canvas, Colour, Span
from ..widgets.lettering import announce, largest, recite, shout
from .dice import draw_dice, draw_great_die, great_die_width
from .ladder import MARKS
from .scene import WallScene
from .seats import TONES

_DEEDS: dict[str, Span] = {
    "truth": (" bids true", "success"),
    "bluff": (" bluffs", "error"),
    "unknown": (" bids", "foreground"),
}


class Centre:
    """Three bands: a heading, the great figure, and a foot."""

    def __init__(self, canvas: Canvas, box: Box, scene: WallScene) -> None:
        self.canvas, self.scene, self.model = canvas, scene, scene.model
        gap = box.height >= 18
        head = max(box.height // 5, 3)
        foot = 1 if box.height < 16 else 3 if box.height < 22 else 4 if box.height < 28 else 5
        if canvas.ascii and box.height >= 19:  # its smallest letters are higher
            head, foot = max(head, 5), 5
        self.head, self.foot = box.row(0, head), box.row(-foot, foot)
        self.great = box.row(head + gap, box.height - head - foot - 2 * gap)

    def draw(self) -> None:
        canvas, model, moment = self.canvas, self.model, self.scene.moment
        live_turn = moment == "play" and self.scene.marks is None
        if self.scene.paused:
            shout(canvas, self.great, ("Paused", "primary"))
        elif model.waiting_for_room and model.awaited and live_turn:
            shout(canvas, self.head, ("Waiting for", "foreground"))
            shout(canvas, self.great, ("the room", "primary"))
        elif model.verdict:
            self._verdict(model.verdict)
        elif moment in ("lots", "cast") and not model.hand and self.scene.table:
            shout(canvas, self.head, (model.title, "foreground"))
            shout(canvas, self.great, (f"Game {self.scene.table.number}", "primary"))
            self._say(("Drawing lots" if moment == "lots" else model.opening, "text-muted"))
        elif moment == "count" and model.tally:
            self._count(model.tally)
        elif model.call and model.bid:
            self._announce(model.call.deed, "accent")
            shout(canvas, self.great, (model.call.cry, "error"))
            self._say((f"{model.bidder} claims ", "foreground"), (model.bid.words, "primary"))
        elif model.bid:
            self._bid(model.bid)
        else:
            self._before_bidding()

    def _announce(self, deed: Deed, ink: Colour) -> None:
        brief = f" {deed.brief}" if deed.brief else ""
        announce(self.canvas, self.head, (deed.who, ink), (f" {deed.what}", "foreground"), brief)

    def _say(self, *spans: Span) -> None:
        rows = min(self.foot.height, 4 + self.canvas.ascii)
        recite(self.canvas, self.foot.centre(self.foot.width, rows), *spans)

    def _before_bidding(self) -> None:
        canvas, model = self.canvas, self.model
        if model.turn:
            self._announce(Deed(model.turn, "is next" if model.moves else "opens"), "primary")
        else:
            shout(canvas, self.head, ("Cups down", "foreground"))
        if model.special:
            shout(canvas, self.great, (model.special.title, "error"))
            self._say((model.special.hint, "text-muted"))
        else:
            shout(canvas, self.great, (f"{model.hand_word} {model.hand}", "foreground"))
            wild = ", ones wild" if model.wild else ""
            self._say((f"{model.dice_in_play} dice{wild}", "text-muted"))

    def _bid(self, bid: Claim) -> None:
        model, scene = self.model, self.scene
        made = [at for at, turn in enumerate(model.moves) if turn.bid]
        mark = (scene.marks or {}).get(made[-1])
        deed = _DEEDS[mark.verdict if mark else "unknown"]
        announce(self.canvas, self.head, (model.bidder or "", "primary"), deed)
        ink: Colour = "accent" if scene.fresh else "foreground"
        if bid.face is None:
            shout(self.canvas, self.great, ("Total ", "text-muted"), (str(bid.number), ink))
        else:
            self._with_die(self.great, bid.face, (str(bid.number), ink), ("×", "text-muted"))
        if mark:
            word, ink = MARKS[mark.verdict]
            found = f"{mark.found} {'shown' if mark.verdict == 'unknown' else 'in all'}"
            self._say((f"{word.upper()}: ", ink), (found, "foreground"))
        elif model.odds:
            self._odds(model.odds)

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

    def _odds(self, odds: Odds) -> None:
        canvas, chance, basis = self.canvas, odds.chance, odds.basis
        ink: Colour = "success" if chance >= 0.6 else "primary" if chance >= 0.25 else "error"
        box = self.foot.centre(min(self.foot.width, 100), self.foot.height)
        figures = largest([">99%"], box.width // 3, box.height, canvas.ascii)
        if figures:
            number, rest = box.split_left(figures.width(">99%") + 2)
            shout(
                canvas,
                number.split_left(number.width - 2)[0],
                (odds.percent, ink),
                align=1,
                face=figures,
            )
            rest = rest.centre(rest.width, figures.height)
            canvas.line(rest.row(-1), (f"chance that it is true, {basis}", "foreground"), align=0)
            bar = rest.row(0, max(figures.height - 2, 1))
        else:
            words = f" {odds.percent} true {basis}"
            bar, rest = box.centre(min(box.width, 56), 1).split_left(
                min(box.width, 56) - len(words)
            )
            canvas.line(rest, (words, ink))
        filled = round(chance * bar.width)
        for y in range(bar.y, bar.bottom):
            canvas.write(bar.x, y, "░" * bar.width, "line")
            canvas.write(bar.x, y, "█" * filled, ink)

    def _count(self, tally: RunningCount) -> None:
        canvas, head = self.canvas, self.head
        roomy = largest([f"Counting {tally.what}"], head.width, head.height, canvas.ascii)
        shout(canvas, head, ("Counting " if roomy else "", "foreground"), (tally.what, "primary"))
        met = tally.found == tally.wanted or (tally.found > tally.wanted and not tally.exact)
        ink: Colour = "success" if met else "foreground"
        figure = self._counted_dice(tally)
        shout(canvas, figure, (str(tally.found), ink), (f"/{tally.wanted}", "text-muted"))

    def _verdict(self, verdict: VerdictModel) -> None:
        canvas, tally = self.canvas, self.model.tally
        self._announce(verdict.deed, TONES.get(verdict.deed.tone, "primary"))
        word: Span = (verdict.word, TONES.get(verdict.tone, "primary"))
        if not (verdict.counted and tally):
            shout(canvas, self.great, word)
            self._say((verdict.detail, "foreground"))
            return
        figure = self._counted_dice(tally)
        score: Span = (f" {tally.found}/{tally.wanted}", "foreground")
        alone, both = [
            largest([verdict.word + more], figure.width, figure.height, canvas.ascii)
            for more in ("", score[0])
        ]
        roomy = both and alone and both.height >= min(alone.height, 7)
        shout(canvas, figure, *([word, score] if roomy else [word]))

    def _counted_dice(self, tally: RunningCount) -> Box:
        """Lay them out along the foot. Returns the room that is left above them."""
        model = self.model
        both = self.great._replace(height=self.foot.bottom - self.great.y)
        rows = next(n for least, n in ((24, 8), (15, 6), (11, 4), (0, 1)) if both.height >= least)
        figure, row = both.split_top(both.height - rows)
        if model.one_cup:
            cup = [die for seat in model.seats for die in seat.dice]
            faces, lit = [d.face for d in cup], [at for at, d in enumerate(cup) if d.look == "lit"]
        elif model.bid and model.bid.face is None:
            faces, lit = [*tally.faces, BLANK, BLANK][:2], []
        else:
            faces = [*tally.faces, *[BLANK] * (tally.wanted - tally.found)]
            lit = list(range(tally.found))
        draw_dice(self.canvas, row, faces, lit)
        return figure
