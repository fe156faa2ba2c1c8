"""Turns a view into the model that screens draw."""

from collections.abc import Mapping

from msgspec.structs import replace

from raider_tui.engine import moves
from raider_tui.engine.bots.coach import opening_bid
from raider_tui.engine.events import NeedMove, NeedShow
from raider_tui.engine.games import AnyGame, game_of
from raider_tui.engine.moves import Faces, face_name
from raider_tui.engine.text import percent
from raider_tui.net.table.presence import absent, waits_for_room
from raider_tui.net.table.state import Table, per_table
from raider_tui.net.view import View

from .absence import awaited_absent, missed_text
from .games import presenter
from .length import clock_text
from .model import CallModel, Clock, Moment, MoveModel, Odds, RunningCount, TableModel
from .reveal import RevealStep
from .rules import house_rules
from .seats import SeatsBuilder, waiting_seat
from .status import status
from .verdict import ending, verdict
from .words import claim, deed, move_done


def present(
    view: View,
    step: RevealStep | None = None,
    cups: Mapping[str, Faces] | None = None,
    covered: bool = False,
) -> TableModel:
    """The table at rest, or at a `step` of a reveal.

    `cups` are face up although no call has lifted them, as in a replay. With `covered`, nothing
    in the model gives the viewer's own dice away.
    """
    table, me = view.table, view.me
    model = _for_anyone(table, step, cups or {}) if step or cups else _at_rest(table)
    model = replace(model, you=me, status=status(view), missed=missed_text(table, me))
    if not table.game:
        waiting = tuple(waiting_seat(table, name, me) for name in table.names("seated"))
        return replace(model, seats=waiting)
    game = step.before if step and step.stage != "verdict" else table.game
    own = SeatsBuilder(table, game, me, None if covered else view.cup, step, cups or {})
    over, wait = model.moment == "over", view.wait
    return replace(
        model,
        seats=tuple(own.seat(me, model.turn, over) if s.name == me else s for s in model.seats),
        clock=Clock(wait.kind, wait.seconds, view.deadline)
        if wait and wait.seconds is not None and view.deadline is not None and view.link == "ok"
        else None,
        opening=_opening(view, game, model.turn),
        meanings=presenter(game).meanings(me) if me and game.in_game(me) else {},
        odds=standing_odds(view, covered) if model.moment == "play" else None,
        call=_call(game, me),
        verdict=verdict(game, game.outcome, me) if game.outcome else None,
        ending=ending(game, me) if over else None,
    )


@per_table  # every phone at a table asks in turn
def _at_rest(table: Table) -> TableModel:
    return _for_anyone(table, None, {})


def _for_anyone(table: Table, step: RevealStep | None, cups: Mapping[str, Faces]) -> TableModel:
    """The parts that do not depend on who is looking."""
    rules = table.game.rules if table.game else table.rules
    model = TableModel(
        name=table.name,
        title=game_of(rules).title,
        moment="lobby",
        seats=(),
        you=None,
        status=None,
        money=rules.money,
        house_rules=house_rules(rules),
        hand_word=game_of(rules).hand_word,
        absent=tuple(absent(table)),
        awaited=awaited_absent(table),
        waiting_for_room=waits_for_room(table),
    )
    if not table.game:
        return model
    game = step.before if step and step.stage != "verdict" else table.game
    shows, moment = presenter(game), _moment(table, game, step)
    turn = None if step else _turn(table, game)
    seats = SeatsBuilder(table, game, None, None, step, cups)
    names = step.before.seats if step else game.seats  # someone who leaves sees the reveal out
    word = game.hand_word
    hand = f"last {word}" if game.last_hand else f"{word} {max(game.hand, 1)}"
    return replace(
        model,
        moment=moment,
        seats=tuple(seats.seat(name, turn, moment == "over") for name in names),
        hand=game.hand,
        hand_text=" · ".join(filter(None, [hand, clock_text(table)])),
        facts=shows.facts,
        dice_in_play=shows.dice_in_play,
        cup_size=shows.cup_size,
        one_cup=shows.one_cup,
        holder=shows.holder,
        holding=shows.holding,
        wild=game.wild,
        special=shows.special,
        house_rules=shows.rules_in_force(model.house_rules),
        pot=(step.before if step else game).pot if rules.money else None,
        bet=shows.bet,
        turn=turn,
        moves=tuple(_move(each.seat, each.move) for each in game.history),
        bid=claim(game.bid) if game.bid else None,
        bidder=game.bidder,
        bound=shows.bound,
        scope=shows.scope,
        lower_raise=shows.lower_raise,
        barred=shows.barred,
        tally=_tally(game, tuple(face for _, _, face in seats.counted)),
    )


def standing_odds(view: View, covered: bool = False) -> Odds | None:
    """None for dice that others have chosen to keep, of which a fresh cup's odds say nothing."""
    game = view.table.game
    if game and game.bid and (_known(view, covered) or presenter(game).dice_are_random):
        return odds(view, game.bid, covered)
    return None


def _known(view: View, covered: bool) -> Faces:
    """With the cup covered, the odds must not give it away to a neighbour."""
    game = view.table.game
    return (
        view.cup if game and view.me and view.cup and game.cup_size(view.me) and not covered else ()
    )


def odds(view: View, bid: moves.Claim, covered: bool = False) -> Odds:
    """For the standing bid or one on offer. Screens show it only where the coach is on."""
    game = view.table.game
    assert game
    shows, known = presenter(game), _known(view, covered)
    chance = game.chance(bid, known)
    if known:
        basis = "given your cup"
    else:
        basis = "in a fresh cup" if shows.one_cup else f"on {shows.dice_in_play} unseen dice"
    text = f"true {(often := percent(chance))} of the time, {basis}"
    if known and shows.one_cup:
        text = "your cup holds it" if chance else "your cup does not hold it"
    return Odds(chance, often, basis, text)


def true_bid(view: View) -> str:
    """Where a picker opens for the holder of the one cup, who should not lie by accident."""
    game = view.table.game
    if not (game and view.cup and presenter(game).one_cup):
        return ""
    bids = (move for move in view.legal if isinstance(move, moves.Claim))
    return next((claim(bid).typed for bid in bids if game.chance(bid, view.cup) == 1), "")


def held_bid(view: View) -> str:
    """Where a phone's picker opens: at the usual count, on the best face that is held."""
    game, cup = view.table.game, view.cup
    bids = [move for move in view.legal if isinstance(move, moves.Bid)]
    if not (game and cup and bids and view.sight) or presenter(game).one_cup:
        return true_bid(view)
    usual = opening_bid(view.sight)
    count = usual.count if isinstance(usual, moves.Bid) else 0
    held = (bid for bid in bids if bid.count == count and bid.face in cup and bid != game.bid)
    best = max(held, key=lambda bid: (game.chance(bid, cup), cup.count(bid.face)), default=None)
    return claim(best).typed if best else ""


def awaited_seat(view: View) -> str | None:
    """The seat whose move the table is waiting for."""
    need = view.table.need
    return need.seat if isinstance(need, NeedMove) and view.phase == "bidding" else None


def _moment(table: Table, game: AnyGame, step: RevealStep | None) -> Moment:
    if step:
        return "count" if step.stage == "lift" else step.stage
    if game.over:
        return "over"
    if table.lot:
        return "lots"
    if game.outcome:
        return "verdict"
    if isinstance(game.need, NeedShow):
        return "call"
    return "play" if game.history or isinstance(game.need, NeedMove) else "cast"


def _turn(table: Table, game: AnyGame) -> str | None:
    """Unlike `awaited_seat`, it stays through a pause or a hand-over."""
    moving = table.in_hand and not (table.lot or table.roll or isinstance(game.need, NeedShow))
    return game.turn if moving else None


def _opening(view: View, game: AnyGame, turn: str | None) -> str:
    if view.table.lot:
        return "Drawing lots to go first"
    if not game.hand:
        return "Take up your cups"
    if not turn:
        return "The dice are cast…"
    if game.history:
        return str(deed(turn, "are next", view.me))
    return str(deed(turn, "open the bidding", view.me))


def _move(seat: str, move: moves.Move) -> MoveModel:
    return MoveModel(seat, move_done(move), claim(move) if isinstance(move, moves.Claim) else None)


def _call(game: AnyGame, me: str | None) -> CallModel | None:
    if not game.caller:
        return None
    # The price is the game's only until the call is settled.
    cost = 0 if game.outcome or game.caller == game.turn else game.price(game.caller, moves.Call())
    risk = f"risking {presenter(game).money(cost, grouped=True)}" if cost else ""
    penalty = None
    if game.outcome and game.outcome.penalty:
        paid = presenter(game).money(game.outcome.penalty, grouped=True)
        penalty = deed(game.caller, f"pay {paid} for a wrong call out of turn", me)
    return CallModel(game.caller, deed(game.caller, "call", me), presenter(game).cry, risk, penalty)


def _tally(game: AnyGame, faces: Faces) -> RunningCount | None:
    if not game.caller or not game.bid:
        return None
    bid, exact = claim(game.bid), presenter(game).exact
    if bid.face is None:
        return RunningCount(sum(faces), bid.number, "the total", faces, exact)
    return RunningCount(len(faces), bid.number, face_name(bid.face), faces, exact)
