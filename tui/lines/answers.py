"""Answers to `help`, `table`, `cup`, `rules`, `standings`, `odds` and `hint`, in sentences."""

from random import Random

from raider_tui.engine.bots import coach
from raider_tui.engine.cup import Cup
from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.games import AnyGame, game_of
from raider_tui.engine.moves import Call, Claim, Fold, Move, Reroll, Take
from raider_tui.engine.raider import Raider
from raider_tui.engine.text import listed
from raider_tui.net.table.standings import standings, transfers
from raider_tui.net.table.state import Table
from raider_tui.net.view import View

from ..narration import amount, dice_count, faces_text, rules_text, setting_text
from ..present.rules import primer
from ..state_line import awaited_seat
from ..typed import HELP, Topic

_RECALLED = 7  # earlier bids, which is a lap of the largest table


def answer(topic: Topic, view: View) -> list[str]:
    """Raises `IllegalMove` for a question that the coach cannot answer now."""
    match topic:
        case "help":
            return help_text()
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


def help_text() -> list[str]:
    return [f"{typed}: {meaning}" for typed, meaning in HELP]


def table_text(view: View) -> list[str]:
    table, game = view.table, view.table.game
    lines = [f"{table.name}: {rules_text(table.rules)}. The owner is {table.acting_owner}."]
    if game and table.running:
        lines += [_seat(view, game, seat) for seat in game.seats]
        lines += _hand(view, game) if table.in_hand and not table.lot else []
    else:
        seated = [_named(view, name) for name in table.names("seated")]
        lines.append(f"Seated: {listed(seated) or 'nobody yet'}.")
    for role, heading in (("queued", "In the queue"), ("watching", "Without a seat")):
        if names := [_named(view, m.name) for m in table.members.values() if m.role == role]:
            lines.append(f"{heading}: {listed(names)}.")
    return lines


def _named(view: View, name: str) -> str:
    member = view.table.members[name]
    note = "you" if name == view.me else "bot" if member.level else "away" if member.away else ""
    return f"{name} ({note})" if note else name


def _seat(view: View, game: AnyGame, seat: str) -> str:
    facts = [amount(game.purses[seat], game.rules.money)]
    in_hand = view.table.in_hand and not view.table.lot
    if isinstance(game, Raider):
        facts.insert(0, dice_count(game.dice[seat]) if game.dice[seat] else "out")
        facts += ["folded"] * bool(in_hand and game.dice[seat] and seat not in game.playing)
    elif in_hand:
        facts += ["holding the cup"] * (seat == game.holder)
        facts += ["sitting out"] * (seat not in game.playing)
    return f"{_named(view, seat)}: {', '.join(facts)}."


def _hand(view: View, game: AnyGame) -> list[str]:
    lap = f", lap {game.lap}" if isinstance(game, Cup) else ""
    pot = amount(game.pot, game.rules.money)
    lines = [f"{game.hand_word.capitalize()} {game.hand}{lap}, with {pot} in the pot."]
    bids = [f"{p.move.words} by {p.seat}" for p in game.history if isinstance(p.move, Claim)]
    if earlier := bids[-_RECALLED - 1 : -1]:
        lines.append(f"Earlier bids: {listed(earlier)}.")
    if game.bid:
        lines.append(f"The bid is {game.bid.words}, by {game.bidder}.")
    if (turn := awaited_seat(view)) and turn != view.me:
        lines.append(f"It is {turn}'s turn.")
    return lines


def cup_text(view: View) -> str:
    game = view.table.game
    if not view.cup or not view.table.in_hand:
        return "You hold no dice now."
    if isinstance(game, Cup):  # the order matters, since rerolls name places
        return f"The cup, from place 1 to {len(view.cup)}: {faces_text(view.cup)}."
    return f"Your cup: {faces_text(tuple(sorted(view.cup)))}."


def choices_text(view: View) -> str:
    """All that this seat may do now, and what it costs."""
    game, me = view.table.game, view.me
    assert game and me
    choices = []
    if bids := [move for move in view.legal if isinstance(move, Claim)]:
        span = f"from {bids[0].words} to {bids[-1].words}" if len(bids) > 1 else bids[0].words
        choices.append(f"bid {span}")
    choices += [_choice(game, me, move) for move in view.legal if not isinstance(move, Claim)]
    if view.table.window and Take() in game.legal_moves(me):
        choices.append(f"{_choice(game, me, Take())} once the others have had time to call")
    *rest, last = choices
    text = f"You may {', '.join(rest)}, or {last}." if rest else f"You may {last}."
    if isinstance(game, Raider) and (bets := game.legal_bets(me))[-1]:
        price = amount(game.price(me, Call()), game.rules.money)
        text += f" A bid or a call costs {price if game.price(me, Call()) else 'nothing'}"
        text += f", and you may bet up to {bets[-1]}." if len(bets) > 1 and bids else "."
    return text


def _choice(game: AnyGame, me: str, move: Move) -> str:
    price = game.price(me, move)
    cost = amount(price, game.rules.money)
    match move:
        case Fold():
            return "fold and lose a die"
        case Reroll():
            return "first reroll, as in reroll 1 4"
        case Take():
            return "take the cup" + f" for {cost}" * bool(price)
    if isinstance(game, Raider):
        return "call"
    return f"call, which costs {cost} if you are wrong" if price else "call for free"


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
        lines.append(f"Standings in {money}:")
        for row in rows:
            net = f"up {row.net}" if row.net > 0 else f"down {-row.net}" if row.net else "even"
            games = f"{row.wins} of {row.games} {'game' if row.games == 1 else 'games'} won"
            record = f" and {games}" * bool(row.games)
            lines.append(f"{row.name}: {net}, with {amount(row.purse, money)}{record}.")
        for payer, payee, count in payments.get(money, ()):
            lines.append(f"To settle up, {payer} pays {payee} {amount(count, money)}.")
    return lines or ["There are no standings before the first game."]


def odds_text(view: View) -> str:
    game = _coached(view)
    if not game.bid or not view.table.in_hand:
        raise IllegalMove("No bid stands: ask for the odds when one does.")
    counts = view.me is not None and game.cup_size(view.me) > 0
    known = view.cup if view.cup and counts else ()
    basis = "Given your cup" if known else "On fresh dice that nobody has seen"
    return f"{basis}, the bid of {game.bid.words} is {_likelihood(game.chance(game.bid, known))}."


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
    hint = coach.hint(view.sight, Random(view.table.step))
    return f"Try {hint.move}. {hint.why}" if hint.move else hint.why


def _coached(view: View) -> AnyGame:
    if view.me and not view.table.rules.coach:
        raise IllegalMove("The coach is off at this table: ask the owner for rules coach=on.")
    if not view.table.game or not view.table.running:
        raise IllegalMove("No game is running: ask the coach during one.")
    return view.table.game
