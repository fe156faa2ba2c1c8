"""The middle of the table: the bid to beat, the count as cups lift, the verdict, the winner."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from textual.geometry import Region

from raider_tui.engine.game import Outcome
from raider_tui.engine.games import AnyGame
from raider_tui.engine.games.cup import Cup
from raider_tui.engine.games.raider import Raider
from raider_tui.engine.moves import UNKNOWN, Bid, Claim
from raider_tui.engine.text import listed
from raider_tui.net.table.standings import Standing, standings

from ..narration import dice_count, how_long
from ..widgets.cells import shorten
from ..widgets.dice import BLANK, LARGE, MEDIUM, SMALL, Size
from .art import CUP_WIDTH, Die, draw_cup, draw_dice, draw_die, draw_lid, numeral
from .canvas import Canvas, Span, width_of, wrap
from .scene import Scene
from .seats import lit_dice

_TROPHY = ("▄▄███████▄▄", "█ ███████ █", " ▀███████▀ ", "    ▐█▌    ", "  ▄█████▄  ")
_PLAIN_TROPHY = (" ._______. ", "(|   *   |)", "  \\     /  ", "    ) (    ", "  _/___\\_  ")


class Block(NamedTuple):
    height: int
    draw: Callable[[Canvas, Region, int], object]


Part = Block | Sequence[Span]  # a picture, or a line


def draw_centre(canvas: Canvas, scene: Scene) -> None:
    game, area = scene.game, scene.layout.centre
    if scene.won:
        parts = _winner(scene)
    elif game.caller and game.bid and (not scene.outcome or scene.outcome.how == "call"):
        parts = _showdown(scene, game.bid)
    elif scene.outcome:
        parts = [*_sentence(scene, verdict(game), "strong"), _pot(scene)]
    elif game.bid:
        parts = _bid(scene, game.bid)
    else:
        parts = _opening(scene)
    heights = [part.height if isinstance(part, Block) else 1 for part in parts]
    gap = int(area.height >= sum(heights) + len(parts) + 1)
    y = area.y + max(area.height - sum(heights) - gap * (len(parts) - 1), 0) // 2
    for part, height in zip(parts, heights, strict=True):
        if y + height > area.bottom:
            break
        if isinstance(part, Block):
            part.draw(canvas, area, y)
        else:
            canvas.centre(area, y, *part)
        y += height + gap


def draw_cheer(canvas: Canvas, scene: Scene) -> None:
    """Coins rain on the bare felt."""
    if (far := scene.frame.cheer) is None:
        return
    felt, rng = scene.layout.felt.shrink((2, 6, 1, 6)), Random(0)
    for _ in range(felt.area // 14):
        x, start, coin = rng.choice(felt.column_range), rng.random(), rng.choice("●•*◆")
        fallen = far * 2 - start
        if 0 <= fallen < 1:
            canvas.put(x, felt.y + int(fallen**1.5 * felt.height), coin, "lamp")


def verdict(game: AnyGame) -> str:
    """How a hand ended, in a sentence that still reads well during the next."""
    outcome = game.outcome
    assert outcome
    losers = listed(shorten(seat, 16) for seat in outcome.losers)
    winner = shorten(outcome.winner or "", 16)
    result = f"{winner} won {outcome.won:,}" if isinstance(game, Cup) else f"{losers} lost a die"
    if outcome.how == "call" and game.bid:
        return f"Bid {_short(game.bid)}, found {outcome.found or 'none'}. {result}."
    if outcome.how == "void":
        return "A cup was not shown, so the hand was void" + (f": {result}." if losers else ".")
    if outcome.how == "forfeit":
        return f"{losers} forfeited the cup: {result}."
    return f"Only {winner} was left in the {game.hand_word}."


def _sentence(scene: Scene, text: str, ink: str) -> list[Part]:
    width = min(scene.layout.centre.width - 2, 64)
    first, stop, second = text.partition(". ")
    whole = wrap(text, width)
    rows = (wrap(f"{first}.", width) + wrap(second, width) if stop and whole[1:] else whole)[:3]

    def draw(canvas: Canvas, area: Region, y: int) -> None:
        for down, row in enumerate(rows):
            canvas.centre(area, y + down, (row, ink))

    return [Block(len(rows), draw)]


def _size(scene: Scene, lines: int, dice: int, beside: bool = False) -> Size:
    """The largest dice that leave room for some lines, and if `beside` for a number too."""
    area = scene.layout.centre
    for size, spare, number in ((LARGE, 3, 32), (MEDIUM, 0, 19)):
        wide = size.across(dice) + number * beside
        if size.height + lines + spare <= area.height and wide <= area.width:
            return size
    return SMALL


def _figure(scene: Scene, number: int, ink: str, sign: str, dice: list[Die], lines: int) -> Block:
    """A large number beside a die, or in a duel beside two."""
    size = _size(scene, lines, len(dice), beside=True)
    digits, sign = numeral(number, size, scene.ascii), f"  {sign}  "

    def draw(canvas: Canvas, area: Region, y: int) -> None:
        x = area.x + (area.width - len(digits[0]) - len(sign) - size.across(len(dice))) // 2
        for down, row in enumerate(digits):
            end = canvas.put(x, y + down, row, ink)
        end = canvas.put(end, y + size.height // 2, sign, "strong")
        for at, die in enumerate(dice):
            draw_die(canvas, end + at * (size.width + size.gap), y, die, size, scene.ascii)

    return Block(size.height, draw)


def _pot(scene: Scene) -> list[Span]:
    reveal = scene.frame.reveal
    game = reveal.before if reveal else scene.game
    coins = "●" * min((game.pot.bit_length() + 1) // 2, 6)
    spans = [
        (f"{coins} " * bool(coins), scene.metal),
        ("pot ", "muted"),
        (scene.money(game.pot), "lamp"),
    ]
    if isinstance(game, Raider) and game.rules.max_bet and not scene.outcome and game.hand:
        spans += [(" · bet ", "muted"), (f"{game.bet:,}", "strong")]
    return spans[width_of(*spans) > scene.layout.centre.width :]


def _opening(scene: Scene) -> list[Part]:
    game = scene.game
    if scene.view.table.lot or not game.hand:
        news = "Drawing lots to go first" if scene.view.table.lot else "Take up your cups"
    elif scene.frame.cocked:
        news = "Cocked dice! Cast again"
    elif scene.frame.shaking or not scene.turn:
        news = "The dice are cast…"
    else:
        news = f"{scene.does(scene.turn, 'open')} the bidding"
    if isinstance(game, Cup):
        about = f"one cup of {dice_count(game.rules.dice)}"
    elif game.duel:
        about = "The duel: bid the total of both dice"
    else:
        about = f"{dice_count(game.dice_in_play or sum(game.dice.values()))} on the table"
    parts: list[Part] = [[(news, "lamp")], [(about, "text")], _pot(scene)]
    before = f"Last {game.hand_word}: {scene.last_verdict}"
    last = _sentence(scene, before, "muted") if scene.last_verdict else []
    if scene.layout.centre.height >= (11 if last else 6):
        parts.insert(0, Block(3, lambda canvas, area, y: _draw_cups(canvas, scene, area, y)))
    return parts + last


def _draw_cups(canvas: Canvas, scene: Scene, area: Region, y: int) -> None:
    swing = (0, 2, 0, -2)[scene.frame.beat % 4] if scene.frame.shaking else 0
    draw_cup(canvas, area.x + (area.width - CUP_WIDTH) // 2 + swing, y, scene.ascii)


def _bid(scene: Scene, bid: Claim) -> list[Part]:
    game, odds = scene.game, scene.chance(bid)
    claim = [(f"{scene.does(game.bidder, 'claim')} ", "text"), (bid.words, "strong")]
    lines: list[Part] = [_pot(scene)]
    if odds:
        chance, known = odds
        basis = "given your cup" if known else "before any look"
        if isinstance(game, Cup) and not known:
            basis = "of fresh casts"
        line = [("true ", "muted"), (chance, "strong"), (f" of the time, {basis}", "muted")]
        if isinstance(game, Cup):
            found = "your cup holds it" if chance == "100%" else "your cup does not hold it"
            line = [(found, "muted")] if known else [*line[:2], (f" {basis}", "muted")]
        lines.insert(0, line)
    if isinstance(bid, Bid):
        figure = _figure(scene, bid.count, "lamp", "×", [Die(bid.face)], len(lines) + 1)
    else:
        figure = _figure(scene, bid.total, "lamp", "in", [Die(UNKNOWN)] * 2, len(lines) + 1)
    parts = [claim, figure, *lines]
    earlier = [played.move for played in game.history if isinstance(played.move, Claim)][:-1]
    if earlier and scene.layout.centre.height >= 16:
        rungs = [f"{c.count}×{c.face}" if isinstance(c, Bid) else str(c.total) for c in earlier]
        shown = rungs[-(scene.layout.centre.width // 9) :]
        parts.append([("after " + "… " * (shown != rungs) + " → ".join(shown), "muted")])
    return parts


def _showdown(scene: Scene, bid: Claim) -> list[Part]:
    game, outcome = scene.game, scene.outcome
    shown = scene.latest.outcome.shown if scene.latest.outcome else {}
    lit = scene.lit
    found = len(lit) if isinstance(bid, Bid) else sum(shown[seat][at] for seat, at in lit)
    if outcome:
        head = _truth(bid, outcome)
        foot = [_consequence(scene, outcome), _pot(scene)][: 1 if isinstance(game, Cup) else 2]
    else:
        head = [(f"{scene.does(game.caller, 'call')} ", "text"), (f"“{game.call_word}”", "bad")]
        foot = [_tally(bid, found), _pot(scene)]
    if isinstance(game, Cup) and game.holder:
        faces, size = scene.lifted(game.holder), _size(scene, 4, game.rules.dice)
        hidden = [Die(BLANK, "die-back")] * game.rules.dice
        dice = lit_dice(scene, game.holder, faces) if faces else hidden
        if size.across(len(dice)) <= scene.layout.centre.width:
            return [head, _open_cup(scene, dice, size), *foot]
    ink = ("good" if outcome.true else "bad") if outcome else "lamp"
    if isinstance(bid, Bid):
        return [head, _figure(scene, found, ink, "×", [Die(bid.face, "die-lit")], 3), *foot]
    both = [Die(shown[seat][at], "die-lit") for seat, at in lit] + [Die(UNKNOWN)] * 2
    return [head, _figure(scene, found, ink, "=", both[:2], 3), *foot]


def _open_cup(scene: Scene, dice: list[Die], size: Size) -> Block:
    def draw(canvas: Canvas, area: Region, y: int) -> None:
        places, reveal = draw_dice(canvas, area, y, dice, size, scene.ascii), scene.frame.reveal
        if reveal and reveal.rising is not None:
            draw_lid(canvas, places, reveal.rising, size, scene.ascii)

    return Block(size.height + 1, draw)


def _tally(bid: Claim, found: int) -> list[Span]:
    needed = bid.count if isinstance(bid, Bid) else bid.total
    beads = "●" * min(found, needed) + "○" * (needed - found) if needed <= 12 else ""
    return [(f"{beads}  ", "lamp"), (f"{found} so far, for ", "text"), (_short(bid), "strong")]


def _short(bid: Claim) -> str:
    return bid.words if isinstance(bid, Bid) else str(bid.total)


def _truth(bid: Claim, outcome: Outcome) -> list[Span]:
    word = ("✓ TRUE", "good") if outcome.true else ("✗ A LIE", "bad")
    return [word, (f"  bid {_short(bid)}, found {outcome.found or 'none'}", "text")]


def _consequence(scene: Scene, outcome: Outcome) -> list[Span]:
    game, loser = scene.game, outcome.losers[0]
    if isinstance(game, Cup):
        return [(f"{scene.does(outcome.winner, 'win')} {scene.money(outcome.won)}", "lamp")]
    last = "a die" if game.dice[loser] else "the last die"
    return [(f"{scene.does(loser, 'lose')} {last}", "strong")]


def _winner(scene: Scene) -> list[Part]:
    game, table = scene.game, scene.view.table
    if len(game.winners) == 1:
        news = scene.does(game.winner, "win")
    else:
        news = f"A tie: {listed(map(scene.called, game.winners))}" if game.winners else "No winner"
    if game.winners[1:] and width_of((f"★  {news}!  ★", "")) > scene.layout.centre.width:
        news = f"A {len(game.winners)}-way tie"  # each of their seats has a star
    lines: list[Part] = [[(f"★  {news}!  ★", "lamp")]]
    prize = f"the pot of {scene.money(scene.prize)}, " * bool(scene.prize)
    lines.append([(f"{prize}{how_long(game)}", "text")])
    if game.outcome:
        lines += _sentence(scene, verdict(game), "muted")
    rows = standings(table).get(game.rules.money, [])[: max(scene.layout.centre.height - 15, 0)]
    if len(rows) > 1:
        lines.append(Block(len(rows), lambda canvas, area, y: _draw_evening(canvas, area, y, rows)))
    art = _PLAIN_TROPHY if scene.ascii else _TROPHY

    def draw(canvas: Canvas, area: Region, y: int) -> None:
        for down, row in enumerate(art):
            canvas.centre(area, y + down, (row, "lamp"))

    return [Block(len(art), draw), *lines] if scene.layout.centre.height >= 7 else lines


def _draw_evening(canvas: Canvas, area: Region, top: int, rows: list[Standing]) -> None:
    x = area.x + (area.width - 36) // 2
    for y, row in enumerate(rows, top):
        canvas.write(x, y, 16, (row.name, "strong"))
        canvas.put(x + 17, y, f"{row.wins} won", "muted")
        canvas.put(x + 24, y, f"{row.net:>+12,}", "good" if row.net > 0 else "text")
