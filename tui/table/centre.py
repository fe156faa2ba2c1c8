"""The middle of the table: the bid to beat, the count as cups lift, the verdict, the winner."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from textual.geometry import Region

from raider_tui.engine.moves import UNKNOWN
from raider_tui.net.table.standings import TableStanding, standings

from ..present.model import CallModel, Claim, Ending, RunningCount
from ..present.words import amount, deed, dice_count, why_higher
from ..widgets.canvas import Canvas, Span, width_of, wrap
from ..widgets.dice import LARGE, MEDIUM, SMALL, Size
from ..widgets.lettering import numeral
from . import art
from .art import Sprite, centred
from .scene import TableScene, said
from .seat_dice import dice_of

_TROPHY = ("▄▄███████▄▄", "█ ███████ █", " ▀███████▀ ", "    ▐█▌    ", "  ▄█████▄  ")
_PLAIN_TROPHY = (" ._______. ", "(|   *   |)", "  \\     /  ", "    ) (    ", "  _/___\\_  ")


class Block(NamedTuple):
    height: int
    draw: Callable[[Canvas, Region, int], object]


Part = Block | Sequence[Span]  # a picture, or a line


def draw_centre(canvas: Canvas, scene: TableScene) -> None:
    model, area = scene.model, scene.layout.centre
    if model.ending:
        parts = _winner(scene, model.ending)
    elif model.verdict and not model.verdict.counted:
        parts = [_sentence(scene, model.verdict.summary, "strong"), _pot(scene)]
    elif model.call and model.bid and model.tally:
        parts = _showdown(scene, model.call, model.bid, model.tally)
    elif model.bid:
        parts = _bid(scene, model.bid)
    else:
        parts = _opening(scene)
    parts = [part for part in parts if part]
    heights = [part.height if isinstance(part, Block) else 1 for part in parts]
    gap = int(area.height >= sum(heights) + len(parts) + 1)
    y = area.y + max(area.height - sum(heights) - gap * (len(parts) - 1), 0) // 2
    for part, height in zip(parts, heights, strict=True):
        if y + height > area.bottom:
            break
        if isinstance(part, Block):
            part.draw(canvas, area, y)
        else:
            centred(canvas, area, y, *part)
        y += height + gap


def draw_cheer(canvas: Canvas, scene: TableScene) -> None:
    """Coins rain on the bare felt."""
    felt, rng = scene.layout.felt.shrink((2, 6, 1, 6)), Random(0)
    for _ in range(felt.area // 14):
        x, start, coin = rng.choice(felt.column_range), rng.random(), rng.choice("●•*◆")
        fallen = scene.frame.far * 2 - start
        if 0 <= fallen < 1:
            canvas.write(x, felt.y + int(fallen**1.5 * felt.height), coin, "notice")


def _rows(rows: Sequence[str], ink: str) -> Block:
    def draw(canvas: Canvas, area: Region, y: int) -> None:
        for down, row in enumerate(rows):
            centred(canvas, area, y + down, (row, ink))

    return Block(len(rows), draw)


def _sentence(scene: TableScene, text: str, ink: str) -> Block:
    width = min(scene.layout.centre.width - 2, 64)
    first, stop, second = text.partition(". ")
    whole = wrap(text, width)
    rows = wrap(f"{first}.", width) + wrap(second, width) if stop and whole[1:] else whole
    return _rows(whole[:4] if rows[3:] else rows, ink)


def _size(scene: TableScene, lines: int, dice: int, beside: bool = False) -> Size:
    """The largest dice that leave room for some lines, and if `beside` for a number too."""
    area = scene.layout.centre
    for size, spare, number in ((LARGE, 3, 32), (MEDIUM, 0, 19)):
        wide = size.across(dice) + (number if beside else 0)
        if size.height + lines + spare <= area.height and wide <= area.width:
            return size
    return SMALL


def _figure(
    scene: TableScene, number: int, ink: str, sign: str, dice: list[Sprite], lines: int
) -> Block:
    """A large number beside a die, or for a total beside two."""
    size, sign = _size(scene, lines, len(dice), beside=True), f"  {sign}  "

    def draw(canvas: Canvas, area: Region, y: int) -> None:
        digits = numeral(number, size.height, canvas.ascii)
        x = area.x + (area.width - len(digits[0]) - len(sign) - size.across(len(dice))) // 2
        for down, row in enumerate(digits):
            end = canvas.write(x, y + down, row, ink)
        end = canvas.write(end, y + size.height // 2, sign, "strong")
        for at, die in enumerate(dice):
            art.draw_die(canvas, end + at * (size.width + size.gap), y, die, size)

    return Block(size.height, draw)


def _pot(scene: TableScene) -> list[Span]:
    """In a game without money, what is special about the hand stands here."""
    model = scene.model
    if model.pot is None:
        return [(model.special.title, "bad")] if model.special and model.bid else []
    spans = [("pot ", "muted"), (amount(model.pot, model.money, grouped=True), "notice")]
    if model.bet is not None and model.hand and not model.verdict:
        spans += [(" · bet ", "muted"), (f"{model.bet:,}", "strong")]
    coins = ("●" * min((model.pot.bit_length() + 1) // 2, 6) + " ", scene.metal)
    fits = width_of(coins, *spans) <= scene.layout.centre.width
    return [coins, *spans] if model.pot and fits else spans


def _opening(scene: TableScene) -> list[Part]:
    model, frame = scene.model, scene.frame
    news = "The dice are cast…" if frame.shaking and model.hand else model.opening
    dice = dice_count(model.dice_in_play)
    about = f"one cup of {dice}" if model.one_cup else f"{dice} on the table"
    if model.special:
        about = f"{model.special.title}! {model.special.hint}"
    parts: list[Part] = [
        [("Cocked dice! Cast again" if frame.cocked else news, "notice")],
        _sentence(scene, about, "plain"),
        _pot(scene),
    ]
    if scene.last_verdict:
        parts.append(_sentence(scene, f"Last {model.hand_word}: {scene.last_verdict}", "muted"))

    def draw(canvas: Canvas, area: Region, y: int) -> None:
        swing = (0, 2, 0, -2)[frame.beat % 4] if frame.shaking else 0
        art.draw_cup(canvas, area.x + (area.width - art.CUP_WIDTH) // 2 + swing, y)

    roomy = scene.layout.centre.height >= (11 if scene.last_verdict else 6)
    return [Block(3, draw), *parts] if roomy else parts


def _bid(scene: TableScene, bid: Claim) -> list[Part]:
    model, area = scene.model, scene.layout.centre
    claims = said(deed(model.bidder, "claim", model.you))
    lines: list[Part] = [pot] if (pot := _pot(scene)) else []
    if model.odds and scene.shows_odds:
        text = model.odds.text
        if width_of(text) > area.width:
            text = text.replace(" of the time,", "")
        before, percent, after = text.partition(model.odds.percent)
        lines.insert(0, [(before, "muted"), (percent, "strong"), (after, "muted")])
    sign, dice = ("×", [Sprite(bid.face)]) if bid.face else ("in", [Sprite(UNKNOWN)] * 2)
    figure = _figure(scene, bid.number, "notice", sign, dice, len(lines) + 1)
    parts: list[Part] = [_reading(scene, claims, bid), figure, *lines]
    bids = [move.bid for move in model.moves if move.bid]
    if bids[1:] and (why := why_higher(bid, bids[-2], model.lower_raise)):
        wordings = (why, why.removeprefix(f"{bid.words} "), "")
        parts.append([(next(each for each in wordings if width_of(each) <= area.width), "muted")])
    earlier = [each.short for each in bids[:-1]]
    if earlier and area.height >= 16:
        shown = earlier[-(area.width // 9) :]
        lead = "after" if shown == earlier else "after …"
        parts.append([(f"{lead} {' → '.join(shown)}", "muted")])
    return parts


def _reading(scene: TableScene, claims: str, bid: Claim) -> list[Span]:
    """The bid as what it claims, in as many words as there is room for."""
    model = scene.model
    words = bid.words if bid.face else str(bid.number)
    for scope in (f", {model.scope}", f" in {dice_count(model.dice_in_play)}", ""):
        spans = [(f"{claims} {model.bound} ", "plain"), (words, "strong"), (scope, "plain")]
        if width_of(*spans) <= scene.layout.centre.width:
            return spans
    return [(f"{claims} ", "plain"), (bid.words, "strong")]


def _showdown(scene: TableScene, call: CallModel, bid: Claim, tally: RunningCount) -> list[Part]:
    model, verdict = scene.model, scene.model.verdict
    if verdict:
        word = f"{'✓' if verdict.holds else '✗'} {verdict.word.upper()}"
        head = [(word, verdict.tone), (f"  {verdict.detail}", "plain")]
        result = (said(verdict.deed), "notice" if verdict.deed.tone == "good" else "strong")
        foot = [[result]] if model.one_cup else [[result], _pot(scene)]
    else:
        head = [(f"{said(call.deed)} ", "plain"), (f"“{call.cry}”", "bad")]
        foot = [_count(bid, tally), _pot(scene)]
    if holder := model.seat(model.holder):
        dice = dice_of(scene, holder)
        size = _size(scene, 4, len(dice))
        if size.across(len(dice)) <= scene.layout.centre.width:
            return [head, _open_cup(scene, dice, size), *foot]
    ink = verdict.tone if verdict else "notice"
    if bid.face:
        figure = _figure(scene, tally.found, ink, "×", [Sprite(bid.face, "die-lit")], 3)
    else:
        both = [Sprite(face, "die-lit") for face in tally.faces] + [Sprite(UNKNOWN)] * 2
        figure = _figure(scene, tally.found, ink, "=", both[:2], 3)
    return [head, figure, *foot]


def _open_cup(scene: TableScene, dice: list[Sprite], size: Size) -> Block:
    def draw(canvas: Canvas, area: Region, y: int) -> None:
        places = art.draw_dice(canvas, area, y, dice, size)
        if scene.frame.rising(scene.model.holder):
            art.draw_lid(canvas, places, scene.frame.far, size)

    return Block(size.height + 1, draw)


def _count(bid: Claim, tally: RunningCount) -> list[Span]:
    found, wanted = tally.found, tally.wanted
    beads = ("●" * min(found, wanted)).ljust(wanted, "○") if wanted <= 12 else ""
    goal = bid.words if bid.face else bid.short
    so_far = f"{found} so far, for exactly " if tally.exact else f"{found} so far, for "
    beads = "" if tally.exact and wanted > 6 else beads  # the line is longer
    return [(f"{beads}  ", "notice"), (so_far, "plain"), (goal, "strong")]


def _winner(scene: TableScene, ending: Ending) -> list[Part]:
    model, area = scene.model, scene.layout.centre
    headline = f"★  {ending.headline}!  ★"
    if width_of(headline) > area.width:  # each winner's seat has a star
        count = len(ending.winners)
        short = f"A {count}-way tie" if count > 1 else said(deed(ending.winners[0], "win"))
        headline = f"★  {short}!  ★"
    prize = f"the pot of {amount(scene.prize, model.money, grouped=True)}, " if scene.prize else ""
    lines: list[Part] = [[(headline, "notice")], [(prize + ending.detail, "plain")]]
    if last := model.verdict:
        brief = last.counted and area.height < 11  # or the trophy would not fit
        told = f"{last.word}: {last.detail}." if brief else last.summary
        lines.append(_sentence(scene, told, "muted"))
    rows = standings(scene.view.table).get(model.money, [])[: max(area.height - 15, 0)]
    if len(rows) > 1:
        lines.append(_evening(rows, bool(model.money)))
    trophy = _rows(_PLAIN_TROPHY if scene.ascii else _TROPHY, "notice")
    needed = sum(part.height if isinstance(part, Block) else 1 for part in [trophy, *lines])
    return [trophy, *lines] if area.height >= needed else lines


def _evening(rows: list[TableStanding], money: bool) -> Block:
    def draw(canvas: Canvas, area: Region, top: int) -> None:
        x = area.x + (area.width - (36 if money else 22)) // 2
        for y, row in enumerate(rows, top):
            canvas.line(Region(x, y, 16, 1), (row.name, "strong"), align=0)
            canvas.write(x + 17, y, f"{row.wins} won", "muted")
            if money:
                canvas.write(x + 24, y, f"{row.net:>+12,}", "good" if row.net > 0 else "plain")

    return Block(len(rows), draw)
