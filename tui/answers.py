"""Answers to `table`, `cup`, `rules`, `standings`, `odds` and `hint`, in sentences."""

from raider_tui.engine.bots import coach
from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.games import AnyGame, game_of
from raider_tui.engine.text import counted, listed
from raider_tui.net.table.line import queue
from raider_tui.net.table.standings import overall, standings, transfers
from raider_tui.net.table.state import Table
from raider_tui.net.view import View

from .present.games import presenter
from .present.model import SeatModel, TableModel
from .present.reveal import laid_out
from .present.rules import primer, rules_text, setting_text
from .present.seats import presence
from .present.table import awaited_seat, odds, present, standing_odds
from .present.words import amount, dice_count, faces_text

TOPICS = ("table", "cup", "rules", "standings", "odds", "hint")
_RECALLED = 7  # earlier bids, which is a lap of the largest table


def answer(topic: str, view: View) -> list[str]:
    """Raises `IllegalMove` for a question that the coach cannot answer now."""
    match topic:
        case "table":
            return table_text(view)
        case "cup":
            return [cup_text(view)]
        case "rules":
            return _rules(view.table)
        case "standings":
            return standings_text(view.table)
        case "odds":
            return [odds_text(view)]
    return [_hint(view)]


def table_text(view: View) -> list[str]:
    table, model = view.table, present(view)
    lines = [f"{table.name}: {rules_text(table.rules)}. The owner is {table.acting_owner}."]
    if table.running:
        in_hand = table.in_hand and not table.lot
        lines += [_seat(view, model, seat, in_hand) for seat in model.seats]
        lines += _hand(view, model) if in_hand else []
    else:
        seated = [_named(view, name) for name in table.names("seated")]
        lines.append(f"Seated: {listed(seated) or 'nobody yet'}.")
    for heading, names in (("In line", queue(table)), ("Without a seat", table.names("watching"))):
        if names:
            lines.append(f"{heading}: {listed(_named(view, name) for name in names)}.")
    return lines


def _named(view: View, name: str) -> str:
    member = view.table.members[name]
    note = "you" if name == view.me else "bot" if member.level else presence(member)
    return f"{name} ({note})" if note else name


def _seat(view: View, model: TableModel, seat: SeatModel, in_hand: bool) -> str:
    facts = [
        "out" if seat.dice_left == 0 else seat.dice_left and dice_count(seat.dice_left),
        seat.purse is not None and amount(seat.purse, model.money),
        in_hand and seat.name == model.holder and "holding the cup",
        in_hand and seat.dice_left != 0 and seat.idle,
    ]
    return f"{_named(view, seat.name)}: {', '.join(str(fact) for fact in facts if fact)}."


def _hand(view: View, model: TableModel) -> list[str]:
    facts = [f"{model.hand_word.capitalize()} {model.hand}"]
    facts += [fact.text for fact in model.facts if model.one_cup]  # else the seats have told it
    if model.pot is not None:
        facts.append(f"with {amount(model.pot, model.money)} in the pot")
    lines = [f"{', '.join(facts)}."]
    if model.special:
        lines.append(f"{model.special.title}: {model.special.hint}.")
    bids = [f"{turn.bid.words} by {turn.seat}" for turn in model.moves if turn.bid]
    if earlier := bids[-_RECALLED - 1 : -1]:
        lines.append(f"Earlier bids: {listed(earlier)}.")
    if model.bid:
        lines.append(f"The bid is {model.bid.words}, by {model.bidder}.")
    if (turn := awaited_seat(view)) and turn != view.me:
        lines.append(f"It is {turn}'s turn.")
    return lines


def cup_text(view: View) -> str:
    game = view.table.game
    if not view.cup or not game or not view.table.in_hand:
        return "You hold no dice now."
    faces = faces_text(laid_out(game, view.cup))
    if presenter(game).one_cup:  # the order matters, since rerolls name places
        return f"The cup, from place 1 to {len(view.cup)}: {faces}."
    return f"Your cup: {faces}."


def _rules(table: Table) -> list[str]:
    game = game_of(table.rules)
    settings = [
        f"{key} = {setting_text(getattr(table.rules, key)) or 'nobody'}. {setting.about}"
        for key, setting in table.rules.settings().items()
    ]
    return [f"{game.title}.", *primer(table.rules), "House rules:", *settings]


def standings_text(table: Table, settling: bool = True) -> list[str]:
    lines = []
    payments = transfers(table) if settling else {}
    for money, rows in standings(table).items():
        lines.append(f"Standings in {money}:" if money else "Standings:")
        for row in rows:
            net = f"up {row.net}" if row.net > 0 else f"down {-row.net}" if row.net else "even"
            points = counted(row.points, "point")
            facts = [amount(row.purse, money)] if money else []
            facts += (
                [f"{row.wins} of {counted(row.games, 'game')} won", points] if row.games else []
            )
            held = listed(facts) or "no game finished"
            lines.append(f"{row.name}: {net}, with {held}." if money else f"{row.name}: {held}.")
        for payer, payee, count in payments.get(money, ()):
            lines.append(f"To settle up, {payer} pays {payee} {amount(count, money)}.")
    if sum(any(row.games for row in rows) for rows in standings(table).values()) > 1:
        totals = (f"{row.name} {row.points}" for row in overall(table))
        lines.append(f"Points in all games: {listed(totals)}.")
    return lines or ["There are no standings before the first game."]


def odds_text(view: View) -> str:
    game = _coached(view)
    if not game.bid or not view.table.in_hand:
        raise IllegalMove("No bid stands: ask for the odds when one does.")
    known = view.me and view.cup and game.cup_size(view.me)
    basis = "Given your cup" if known else "On fresh dice that nobody has seen"
    text = f"{basis}, the bid of {game.bid.words} is {_likelihood(odds(view, game.bid).chance)}."
    return text if standing_odds(view) else f"{text} But these dice have been picked and rerolled."


def _likelihood(chance: float) -> str:
    if chance in (0, 1):
        return "certain" if chance else "impossible"
    if not 0.01 <= chance <= 0.99:
        return "almost certain" if chance > 0.5 else "almost impossible"
    return f"true {chance:.0%} of the time"


def _hint(view: View) -> str:
    _coached(view)
    if not view.sight or not view.legal:
        raise IllegalMove("You have no move to make: ask for a hint when you do.")
    hint = coach.hint(view.sight)
    return f"Try {hint.move}. {hint.why}" if hint.move else hint.why


def _coached(view: View) -> AnyGame:
    if view.me and not view.table.rules.coach:
        raise IllegalMove("The coach is off at this table: ask the owner for rules coach=on.")
    if not view.table.game or not view.table.running:
        raise IllegalMove("No game is running: ask the coach during one.")
    return view.table.game
