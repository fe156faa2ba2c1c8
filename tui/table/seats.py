"""The seats round the table, and the large one at the bottom."""

from math import ceil
from random import Random

from textual.geometry import Region

from raider_tui.engine.games.cup import Cup
from raider_tui.engine.games.raider import Raider
from raider_tui.engine.moves import UNKNOWN, Bid, Call, Claim, Reroll, Take

from ..narration import dice_count
from ..widgets.cells import shorten
from ..widgets.dice import BLANK, MEDIUM, SMALL, TINY, Size
from .art import (
    CUP_WIDTH,
    Die,
    draw_coins,
    draw_cup,
    draw_cup_and_dice,
    draw_dice,
    draw_die,
    draw_lid,
)
from .canvas import Canvas, Span, width_of
from .scene import WARNING, Scene
from .stage import as_laid_out

_STARTING_COINS = 12  # how many are drawn for a starting purse


def draw_seats(canvas: Canvas, scene: Scene) -> None:
    places = dict(zip(scene.seats, scene.layout.seats, strict=True))
    for at, (seat, area) in enumerate(places.items()):
        ink = "lamp" if _in_the_light(scene, seat) else "line"
        canvas.box(area, ink, "plaque", double=ink == "lamp")
        (_plaque if at else _panel)(canvas, scene, seat, area)
    _draw_flights(canvas, scene, places)


def _in_the_light(scene: Scene, seat: str) -> bool:
    reveal = scene.frame.reveal
    if reveal and not reveal.verdict:
        return reveal.lifted[-1:] == (seat,)
    return seat in scene.game.winners if scene.won else seat == scene.turn


def _plaque(canvas: Canvas, scene: Scene, seat: str, area: Region) -> None:
    inside, size = area.shrink((1, 1, 1, 1)), scene.layout.seat_dice
    _label(canvas, area, area.y, _name(scene, seat, area.width - 4), _clock(scene, seat))
    if not _draw_held(canvas, scene, seat, inside, dice_of(scene, seat), size):
        _draw_purse(canvas, scene, seat, Region(inside.x, inside.y, inside.width, size.height))
    canvas.centre(inside, inside.bottom - 1, _caption(scene, seat))
    purse = f"{scene.game.purses.get(seat, 0):,}"
    money = scene.money(scene.game.purses.get(seat, 0)) if area.width >= 26 else purse
    _label(canvas, area, area.bottom - 1, (money, "muted"), _standing(scene, seat))


def _panel(canvas: Canvas, scene: Scene, seat: str, area: Region) -> None:
    inside, mine = area.shrink((1, 1, 1, 1)), seat == scene.view.me
    name, ink = _name(scene, seat, 24)
    title = f"{name} · {scene.money(scene.game.purses.get(seat, 0))}"
    right = _clock(scene, seat)
    if mine and seat == scene.turn:
        right = (f"your turn {right[0]}".strip(), right[1] if right[0] else "lamp")
    elif not right[0]:
        right = _caption(scene, seat)
    if width_of((title, ink), right) + 8 > area.width:
        title = f"{name} · {scene.game.purses.get(seat, 0):,}"
    _label(canvas, area, area.y, (title, ink), right)
    dice = dice_of(scene, seat)
    if not any(die.mark for die in dice):
        covered = mine and scene.covered and scene.view.cup and not scene.lifted(seat)
        hint = f"covered: {scene.key_for('hide')} to look" if covered else ""
        _label(canvas, area, area.bottom - 1, (hint, "text"), _standing(scene, seat))
    places = _draw_held(canvas, scene, seat, inside, dice, scene.layout.own_dice)
    if not dice:
        _draw_empty_hands(canvas, scene, seat, inside)
    elif mine and scene.desk.may(Reroll()) and not scene.covered:
        for place, spot in enumerate(places, 1):
            canvas.spot(spot, f"pick({place})")
    elif mine:
        canvas.spot(area, "hide")


def _draw_held(
    canvas: Canvas, scene: Scene, seat: str, area: Region, dice: list[Die], size: Size
) -> list[Region]:
    draw = draw_cup_and_dice if isinstance(scene.game, Cup) else draw_dice
    places, reveal = draw(canvas, area, area.y, dice, size, scene.ascii), scene.frame.reveal
    seen = seat == scene.view.me and not scene.covered
    if reveal and reveal.rising is not None and reveal.lifted[-1] == seat and not seen:
        draw_lid(canvas, places, reveal.rising, size, scene.ascii)
    return places


def _draw_purse(canvas: Canvas, scene: Scene, seat: str, area: Region) -> None:
    """In Pass the Cup, a seat without the cup has only its coins before it."""
    game = scene.game
    if isinstance(game, Cup):
        coins = ceil(_STARTING_COINS * game.purses.get(seat, 0) / max(game.rules.purse, 1))
        draw_coins(canvas, area, coins, scene.metal)


def _label(canvas: Canvas, area: Region, y: int, left: Span, right: Span) -> None:
    """Words set into a border. The right-hand ones are short, and go first."""
    room = area.width - 2
    if right[0]:
        text = f" {shorten(right[0], room * 3 // 5)} "
        room -= width_of((text, ""))
        canvas.put(area.x + 1 + room, y, text, right[1])
    if left[0]:
        canvas.put(area.x + 1, y, f" {shorten(left[0], room - 2)} ", left[1])


def _name(scene: Scene, seat: str, room: int) -> Span:
    member = scene.view.table.members.get(seat)
    name = scene.called(seat)
    if seat == scene.turn:
        return f"▶ {name}", "lamp"
    if member and member.level and width_of((name, "")) + 6 <= room:
        name += " (bot)"
    return name, "strong" if scene.game.in_game(seat) else "muted"


def _clock(scene: Scene, seat: str) -> Span:
    seconds = scene.clock
    if seat != scene.turn or seconds is None:
        return "", "text"
    time = f"{seconds // 60}:{seconds % 60:02}"
    return (f"{time}!", "bad") if seconds <= WARNING else (time, "lamp")


def _standing(scene: Scene, seat: str) -> Span:
    game, member = scene.game, scene.view.table.members.get(seat)
    if member and not member.at_table:
        return member.role, "bad"
    if member and member.presence != "here":
        return "dropped", "bad"
    if member and member.away and game.in_game(seat):
        return "away", "bad"
    if isinstance(game, Raider):
        return dice_count(game.dice[seat]) if game.dice[seat] else "out", "muted"
    return "dealer" if seat == game.dealer else "", "muted"


def _caption(scene: Scene, seat: str) -> Span:
    """What the seat last did, or what has just befallen it."""
    game, outcome = scene.game, scene.outcome
    if scene.won and seat in game.winners:
        return "★ winner ★", "lamp"
    if seat in scene.frame.cocked:
        return "cocked! again", "bad"
    if outcome and seat in outcome.losers:
        if isinstance(game, Raider):
            return "✗ lost a die", "bad"
        return f"✗ paid {outcome.penalty:,}" if outcome.penalty else "✗ lost", "bad"
    if outcome and seat == outcome.winner:
        return f"✓ won {outcome.won:,}" if isinstance(game, Cup) else "✓ won the hand", "good"
    if game.hand and seat not in game.playing:
        if seat in game.leaving:
            return "resigned", "muted"
        if isinstance(game, Cup):
            return "sitting out", "muted"
        gone = seat in game.cups and not game.cup_size(seat)
        folded = seat in game.cups or game.dice[seat]
        out = "" if seat == scene.seats[0] else "no dice left"  # the large seat says so itself
        return "folded, cup out" if gone else "folded" if folded else out, "muted"
    moves = [played.move for played in game.history if played.seat == seat]
    match moves[-1] if moves else None:
        case Call():
            return f"“{game.call_word}”", "bad"
        case Take():
            return "took the cup", "text"
        case Reroll(places):
            return f"rerolled {len(places)}", "text"
        case claim if isinstance(claim, Claim):
            words = claim.words if isinstance(claim, Bid) else f"total {claim.total}"
            return (f"“{words}”", "strong") if seat == game.bidder else (words, "muted")
    return "", "text"


def dice_of(scene: Scene, seat: str) -> list[Die]:
    """A seat's dice as this screen may show them."""
    game, view, frame = scene.game, scene.view, scene.frame
    if faces := scene.lifted(seat):
        return lit_dice(scene, seat, faces)
    own = view.cup if seat == view.me and not scene.covered else None
    if isinstance(game, Cup):
        size = game.cup_size(seat) if not frame.travel else 0
    else:
        size = game.cups.get(seat, 0) if game.hand else game.dice[seat]
    if outcome := scene.outcome:
        opened = view.table.hand.faces(seat)
        if game.rules.open_cups or seat in outcome.missing:
            return [Die(face, "die-dim") for face in opened or (UNKNOWN,) * size]
    if not own or len(own) != size:
        out = isinstance(game, Raider) and game.hand and not game.cup_size(seat)
        dice = [Die(BLANK, "die-dim" if out else "die-back")] * size
    else:
        dice = [Die(face) for _, face in as_laid_out(game, own)]
    if isinstance(game, Cup) and not outcome:
        dice = [_placed(scene, seat, game, place, die) for place, die in enumerate(dice, 1)]
    swing = (0, 1, 0, -1)[frame.beat % 4]
    rng = Random(f"{seat}{frame.beat}") if seat in frame.shaking else None
    for place in frame.shaking.get(seat, ()):
        if rng and place <= len(dice):
            tumbling = seat == scene.seats[0] or scene.layout.seat_dice != TINY
            # These faces are noise, so they can be shown even for a covered cup.
            face = rng.randint(1, 6) if tumbling and dice[place - 1].face != BLANK else BLANK
            dice[place - 1] = Die(face, dice[place - 1].look, nudge=swing)
    return dice


def lit_dice(scene: Scene, seat: str, faces: tuple[int, ...]) -> list[Die]:
    """An opened cup, with each die that counts numbered as the count reaches it."""
    lit, reveal = scene.lit, scene.frame.reveal
    waiting = reveal and not reveal.verdict and reveal.lifted[-1] == seat
    dice = []
    for at, face in as_laid_out(scene.game, faces):
        if (seat, at) in lit:
            number = lit.index((seat, at)) + 1
            mark = f"▲{number}" if isinstance(scene.game.bid, Bid) else f"+{face}"
            dice.append(Die(face, "die-lit", mark))
        else:
            dice.append(Die(face, "die" if waiting else "die-dim"))
    return dice


def _placed(scene: Scene, seat: str, game: Cup, place: int, die: Die) -> Die:
    picks = scene.desk.picks
    if seat == scene.view.me and picks is not None:
        picked = place in picks
        return (
            die._replace(look="die-lit", mark=f"↻ {place}")
            if picked
            else die._replace(mark=str(place))
        )
    if place in game.rerolled:
        return die._replace(look="die-lit" if die.face == BLANK else "die", mark="↻")
    return die


def _draw_empty_hands(canvas: Canvas, scene: Scene, seat: str, inside: Region) -> None:
    """Someone without the cup gets a close look at what can be seen of it."""
    game, middle = scene.game, inside.y + inside.height // 2
    if isinstance(game, Raider):
        news = "No cup in this hand" if game.dice[seat] else "No dice left"
        canvas.centre(inside, middle, (news, "muted"))
    elif scene.frame.travel:
        news = "The cup comes to you…" if game.holder == scene.view.me else "The cup moves on…"
        canvas.centre(inside, middle, (news, "muted"))
    elif game.holder and not scene.outcome and not game.caller:
        line = [(" has the cup", "text")]
        if game.rerolled:
            count = len(game.rerolled)
            what = "it all" if count == game.rules.dice else dice_count(count)
            line.append((f", and rerolled {what}", "lamp"))
        elif game.phase == "offered" and len(game.history) > 1:
            line.append((", and rerolled nothing", "muted"))
        holder = (shorten(game.holder, max(inside.width - width_of(*line), 8)), "text")
        canvas.centre(inside, inside.y if inside.height >= 5 else middle, holder, *line)
        if inside.height >= 5:
            dice = [
                Die(UNKNOWN, "die-dim", die.mark and f"↻ {place}", die.nudge)
                for place, die in enumerate(dice_of(scene, game.holder), 1)
            ]
            size = MEDIUM if inside.height >= 7 else SMALL
            draw_dice(canvas, inside, inside.y + 1, dice, size, scene.ascii)
    else:
        _draw_purse(canvas, scene, seat, inside)


def _draw_flights(canvas: Canvas, scene: Scene, places: dict[str, Region]) -> None:
    frame, outcome = scene.frame, scene.outcome
    if frame.travel and frame.travel[0] in places and frame.travel[1] in places:
        giver, taker, far = frame.travel
        (x0, y0), (x1, y1) = places[giver].center, places[taker].center
        far = far * far * (3 - 2 * far)
        x, y = x0 + (x1 - x0) * far - CUP_WIDTH / 2, y0 + (y1 - y0) * far - 1.5
        draw_cup(canvas, round(x), round(y), scene.ascii)
    reveal = frame.reveal
    if reveal and reveal.leaving is not None and outcome and isinstance(scene.game, Raider):
        middle = scene.layout.centre.center
        for seat in outcome.losers:
            x0, y0 = places[seat].center
            size = scene.layout.own_dice if seat == scene.seats[0] else scene.layout.seat_dice
            # It is flung off the nearer end of the table, tumbling.
            x1 = -size.width if x0 < middle[0] else scene.layout.picker.right
            x = x0 + (x1 - x0) * reveal.leaving**2
            y = y0 - size.height / 2 - 6 * reveal.leaving * (1 - reveal.leaving)
            die = Die(int(reveal.leaving * 9) % 6 + 1, "button-risk")
            draw_die(canvas, round(x), round(y), die, size, scene.ascii)
