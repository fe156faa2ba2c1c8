"""What happens at a table, in whole sentences made from public facts."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from raider_tui.engine import events
from raider_tui.engine.cup import Cup
from raider_tui.engine.game import Outcome
from raider_tui.engine.games import AnyGame, AnyRules, game_of
from raider_tui.engine.moves import Bid, Call, Faces, Fold, Reroll, Take, Total, face_name
from raider_tui.engine.raider import Raider
from raider_tui.engine.text import counted, listed
from raider_tui.net.table import acts
from raider_tui.net.table.reducer import awaited
from raider_tui.net.table.state import Member, Table
from raider_tui.net.view import Change, View

from .state_line import shown_cups

Kind = Literal["move", "talk", "hand", "verdict", "table"]
_THIRD_PERSON = {"are": "is", "have": "has", "do": "does", "watch": "watches", "miss": "misses"}


class Line(NamedTuple):
    kind: Kind
    seat: str | None  # who it is about, if one seat
    text: str


def narrate(change: Change, me: str | None = None) -> list[Line]:
    """One entry's news, with `me` as "you". Most of a roll's entries have none."""
    if change.before is None:
        return []
    return list(_Teller(change, change.before, me).lines())


def status(view: View) -> str | None:
    """Why nothing is happening, when the reason is not simply that a seat is thinking."""
    table, wait = view.table, view.wait
    if view.link == "ended" or table.closed:
        return view.error or ("The table has closed." if table.closed else "You have left.")
    if view.fork:
        return f"{view.fork} has carried on at a new table: carry on to join them."
    if view.link == "stalled":
        who = listed(view.missing) or "the others"
        choice = "wait, or carry on without them" if view.me else "the game waits for them"
        return f"Paused, since {who} cannot be reached: {choice}."
    if view.link == "seeking":
        return "The host is not answering: reconnecting, or electing a new one."
    if table.paused == "resume":
        who = listed(awaited(table)) or "the others"
        return f"The game is resumed, and waits for {who} unless someone here says to go on."
    if table.paused:
        return "You have paused the game." if view.owns else f"Paused by {table.acting_owner}."
    member = table.members.get(view.me or "")
    if member and member.away and table.in_game(member.name):
        return "You are away, so the table does not wait for you: press a key to come back."
    others = [seat for seat in wait.seats if seat != view.me] if wait else []
    if lost := [seat for seat in others if table.members[seat].presence != "here"]:
        return f"Waiting for {listed(lost)} to reconnect."
    if member and member.role == "queued" and table.game and table.running:
        when = table.game.hand_word if table.game.open_seats else "game"
        return f"You are in the queue for a seat in the next {when}."
    return None


def amount(count: int, money: str) -> str:
    """`1 shell`, `12 shells`, `3 copper`."""
    return f"{count} {money.removesuffix('s') if count == 1 else money}"


def dice_count(count: int) -> str:
    return counted(count, "die", "dice")


def how_long(game: AnyGame) -> str:
    """When a finished game was won. Everyone else may have left before any dice were cast."""
    if not game.hand:
        return f"before the first {game.hand_word}"
    return f"after {counted(game.hand, game.hand_word)}"


def faces_text(faces: Faces) -> str:
    return " ".join(str(face or "?") for face in faces)


def setting_text(value: object) -> str:
    """A house rule's value, as it would be typed."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else str(value)


def rules_text(rules: AnyRules) -> str:
    """`Raider Dice with dice 3 and wild ones`."""
    changes = [
        key.replace("_", " ") + ("" if value is True else f" {setting_text(value)}")
        for key, value in rules.changes().items()
    ]
    return f"{game_of(rules).title} with {listed(changes) or 'the standard rules'}"


class _Teller:
    def __init__(self, change: Change, before: Table, me: str | None) -> None:
        self.author, self.act = change.author, change.act
        self.before, self.after, self.me = before, change.after, me

    def lines(self) -> Iterator[Line]:
        yield from self._request()
        moved = list(self._members())
        # The queue sits down because the game has ended, so that is told after the ending.
        ended = self.before.running and not self.after.running
        queue = self.before.names("queued") if ended else []
        later = [line for line in moved if line.seat in queue]
        yield from (line for line in moved if line not in later)
        if self.before.game and self.after.game:
            yield from self._play(self.before.game, self.after.game)
        yield from later
        yield from self._table()

    def _name(self, seat: str) -> str:
        return "you" if seat == self.me else seat

    def _names(self, seats: Iterable[str]) -> str:
        return listed(map(self._name, seats))

    def _does(self, seat: str, deed: str) -> str:
        """`You bid 3 fives.` or `Ann bids 3 fives.`"""
        if seat == self.me:
            return f"You {deed}."
        verb = deed.split()[0].rstrip(",")
        return f"{seat} {_THIRD_PERSON.get(verb, verb + 's')}{deed.removeprefix(verb)}."

    def _line(self, kind: Kind, seat: str, deed: str) -> Line:
        return Line(kind, seat, self._does(seat, deed))

    def _money(self, count: int) -> str:
        return amount(count, self.after.rules.money)

    def _request(self) -> Iterator[Line]:
        author = self.author
        match self.act:
            case acts.Say(text):
                yield Line("talk", author, f"{self._does(author, 'say')[:-1]}: {text}")
            case acts.TopUp():
                yield self._line(
                    "table", author, f"top up to {self._money(self.after.rules.purse)}"
                )
            case acts.Configure(rules):
                yield self._line("table", author, f"set the table for {rules_text(rules)}")
            case acts.Pause(on):
                yield self._line("table", author, "pause the game" if on else "let the game go on")
            case acts.CallLastHand() if self.after.game:
                yield self._line("table", author, f"call the last {self.after.game.hand_word}")
            case acts.Resign():
                yield self._line("move", author, "resign")

    def _members(self) -> Iterator[Line]:
        if self.before.members is not self.after.members:
            for name, now in self.after.members.items():
                if deed := self._coming_or_going(self.before.members.get(name), now):
                    yield self._line("table", name, deed)

    def _coming_or_going(self, was: Member | None, now: Member) -> str | None:
        if not now.at_table:
            if not was or not was.at_table:
                return None
            return "are removed from the table" if now.role == "removed" else "leave the table"
        if not was or not was.at_table or was.role != now.role:
            bot = f", a bot on {now.level}" if now.level else ""
            if now.role == "watching":
                return None if isinstance(self.act, acts.Resign) else "watch from the side"
            return f"sit down{bot}" if now.role == "seated" else f"queue for a seat{bot}"
        if now.away and not was.away:
            return "are away, and will not be waited for"
        if now.presence == "dropped" and was.presence == "here":
            return "step out, and the seat is kept" if now.quit else "have lost the connection"
        back = now.presence == "here" and not now.away and (was.away or was.presence != "here")
        return "are back" if back else None

    def _play(self, was: AnyGame, game: AnyGame) -> Iterator[Line]:
        happened = self.after.events
        for event in happened:
            yield from self._event(event, was, game)
        cast = any(isinstance(event, events.Cast) for event in happened)
        if happened and game.outcome and (cast or not was.outcome):
            yield from self._verdict(game, game.outcome)
        elif isinstance(self.act, acts.OpenCups):
            known = shown_cups(self.before)
            yield from self._cups(
                {s: c for s, c in shown_cups(self.after).items() if s not in known}
            )
        if happened and isinstance(was, Raider) and isinstance(game, Raider):
            for seat in game.out[len(was.out) :]:
                yield self._line("verdict", seat, "are out of the game")
        if happened and game.over and not was.over:
            yield self._ending(was, game)

    def _event(self, event: events.Event, was: AnyGame, game: AnyGame) -> Iterator[Line]:
        match event:
            case events.Played(seat):
                if isinstance(self.act, acts.TimeUp):
                    yield self._line("table", seat, "run out of time")
                yield self._line("move", seat, self._move(event, was, game))
            case events.Cast(absent):
                yield Line("hand", None, self._cast(game))
                cost = "lose a die" if isinstance(game, Raider) else "sit this round out"
                for seat in absent:
                    yield Line("move", seat, self._does(seat, f"miss the cast and must {cost}"))
            case events.Done() if isinstance(was.need, events.NeedRoll):
                dice = self.after.hand.dice[len(self.before.hand.dice) :]
                for seat in dict.fromkeys(die.seat for die in dice if die.cocked):
                    yield self._line("table", seat, "cast again, since the dice landed cocked")
            case events.Forfeit(seat):
                yield self._line("move", seat, self._forfeit(seat, game))
            case events.Recast():
                undone = f"{was.hand_word.capitalize()} {was.hand} is undone"
                yield Line("hand", None, f"{undone}, and its stakes are given back.")

    def _move(self, played: events.Played, was: AnyGame, game: AnyGame) -> str:
        move, price = played.move, was.price(played.seat, played.move)
        match move:
            case Bid() | Total():
                raised = isinstance(was, Raider) and move.bet is not None and move.bet > was.bet
                return f"bid {move.words}" + f", raising the bet to {move.bet}" * raised
            case Call():
                insult = game.call_word.rstrip("!").lower()
                risk = f", out of turn and risking {self._money(price)}" * (played.seat != was.turn)
                return f"call {self._name(was.bidder or '')} a {insult}{risk}"
            case Fold():
                return "fold, losing a die"
            case Take():
                return "take the cup" + f", feeding the pot {self._money(price)}" * bool(price)
            case Reroll(places) if 0 < len(places) < game.rules.dice:
                which = "die in place" if len(places) == 1 else "dice in places"
                return f"reroll the {which} {listed(map(str, places))}"
        return "reroll the whole cup"

    def _cast(self, game: AnyGame) -> str:
        hand = f"{game.hand_word.capitalize()} {game.hand}" + ", the last" * game.last_hand
        pot = f"{self._money(game.pot)} in the pot"
        if isinstance(game, Cup):
            return f"{hand}: {pot}. {self._does(game.dealer or '', 'deal')}"
        dice = "the duel, bid in totals" if game.duel else dice_count(game.dice_in_play)
        opens = f" {self._does(game.turn, 'open')}" if game.turn and not game.outcome else ""
        return f"{hand}: {dice}, {pot}.{opens}"

    def _forfeit(self, seat: str, game: AnyGame) -> str:
        if isinstance(self.act, acts.Accuse):
            false = "accusation" if seat == self.author else "hand-over"
            return f"are caught in a false {false}"
        if isinstance(self.before.need, events.NeedHandOver):
            return "do not hand the cup on in time"
        return "miss the roll" + ", losing a die" * isinstance(game, Raider)

    def _cups(self, cups: dict[str, Faces]) -> Iterator[Line]:
        for seat, faces in cups.items():
            yield self._line("verdict", seat, f"show {faces_text(faces)}")

    def _verdict(self, game: AnyGame, outcome: Outcome) -> Iterator[Line]:
        yield from self._cups(outcome.shown)
        for seat in outcome.missing:
            yield self._line("verdict", seat, "do not show a cup")
        if outcome.how == "call" and game.bid:
            truth = "holds" if outcome.true else "is false"
            text = f"{_found(game, outcome)}, so the bid of {game.bid.words} {truth}."
            yield Line("verdict", None, text)
        elif outcome.how == "void":
            yield Line("verdict", None, "The hand is void, and its stakes stay in the pot.")
        if outcome.penalty and game.caller:
            paid = self._money(outcome.penalty)
            yield self._line("verdict", game.caller, f"pay {paid} for a wrong call out of turn")
        if isinstance(game, Cup):
            won = self._money(outcome.won)
            yield self._line("verdict", outcome.winner or "", f"win the pot of {won}")
        elif outcome.how == "folds":
            yield self._line("verdict", outcome.winner or "", "are the last one left in the hand")
        else:
            for seat in outcome.losers:
                left = f", with {game.dice[seat]} left" * bool(game.dice[seat])
                yield self._line("verdict", seat, f"lose a die{left}")

    def _ending(self, was: AnyGame, game: AnyGame) -> Line:
        if not game.winner:
            return Line("verdict", None, "The game ends with no winner.")
        if len(game.winners) > 1:
            return Line("verdict", None, f"The game is shared by {self._names(game.winners)}.")
        gain = game.purses[game.winner] - was.purses[game.winner]
        taking = f", taking {self._money(gain)}" * (isinstance(game, Raider) and gain > 0)
        return self._line("verdict", game.winner, f"win the game{taking}")

    def _table(self) -> Iterator[Line]:
        before, after = self.before, self.after
        if after.game and after.number != before.number:
            seats = self._names(after.game.seats)
            yield Line(
                "hand", None, f"Game {after.number} starts: {after.game.title}, with {seats}."
            )
        if before.lot and not after.lot and after.game and after.game.turn:
            yield self._line("table", after.game.turn, "win the lot to go first")
        if after.host != before.host:
            yield self._line("table", after.host, "are now the host")
        if after.owner != before.owner:
            yield self._line("table", after.owner, "are now the table's owner")
        if before.paused == "resume" and not after.paused and not isinstance(self.act, acts.Pause):
            yield Line("table", None, "Everyone is back, and the game goes on.")
        if after.closed and not before.closed:
            moved = "This lobby joins another table."
            yield Line("table", None, moved if after.moved_to else "The table closes.")


def _found(game: AnyGame, outcome: Outcome) -> str:
    found = outcome.found or 0
    if not isinstance(game.bid, Bid):
        return f"The dice shown total {found}"
    wild = " with the wild ones" * (game.rules.wild_ones and game.bid.face != 1 and found > 0)
    verb = "is" if found == 1 else "are"
    return f"There {verb} {found or 'no'} {face_name(game.bid.face, found)}{wild}"
