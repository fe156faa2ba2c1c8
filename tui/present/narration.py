"""What happens at a table, in whole sentences made from public facts."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, assert_never, assert_type

from raider_tui.engine import events
from raider_tui.engine.game import Outcome
from raider_tui.engine.games import AnyGame
from raider_tui.engine.moves import Bid, Call, Calza, Faces, Fold, Reroll, Take, Total
from raider_tui.engine.text import counted, listed, same_name
from raider_tui.net.limits import MEMBERS
from raider_tui.net.table import acts
from raider_tui.net.table.presence import absent, waits_for_room
from raider_tui.net.table.state import Member, Table
from raider_tui.net.view import Change

from .absence import is_back, welcome_text
from .games import presenter
from .reveal import shown_cups
from .rules import rules_text
from .status import BECOMES_NIGHT, WISHES
from .verdict import prize, ruling
from .words import amount, deed, faces_text

Kind = Literal["move", "talk", "hand", "verdict", "table"]
TURNED_AWAY = f"Someone was turned away, since a table lists only {MEMBERS} names."


class Line(NamedTuple):
    kind: Kind
    seat: str | None  # who it is about, if one seat
    text: str
    minor: bool = False  # a detail, which should not outshine the lines round it


def narrate(change: Change, me: str | None = None) -> list[Line]:
    """One entry's news, with `me` as "you". Most of a roll's entries have none."""
    if change.before is None:
        return []
    return list(_Teller(change, change.before, me).lines())


class _Teller:
    def __init__(self, change: Change, before: Table, me: str | None) -> None:
        self.change, self.author, self.act = change, change.author, change.act
        self.before, self.after, self.me = before, change.after, me

    def lines(self) -> Iterator[Line]:
        yield from self._request()
        moved = list(self._members())
        # The line moves because the game has ended, so that is told after the ending.
        ended = self.before.running and not self.after.running
        queue = [*self.before.names("queued"), *self.after.names("queued")] if ended else []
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

    def _named(self, typed: str) -> str:
        return self._name(next((n for n in self.before.members if same_name(n, typed)), typed))

    def _line(self, kind: Kind, seat: str, what: str) -> Line:
        """`You bid 3 fives.` or `Ann bids 3 fives.`"""
        return Line(kind, seat, f"{deed(seat, what, self.me)}.")

    def _money(self, count: int) -> str:
        return amount(count, self.after.rules.money)

    def _request(self) -> Iterator[Line]:
        author = self.author
        match self.act:
            case acts.Say(text):
                yield Line("talk", author, f"{deed(author, 'say', self.me)}: {text}")
            case acts.TopUp():
                yield self._line(
                    "table", author, f"top up to {self._money(self.after.rules.purse)}"
                )
            case acts.Configure(rules):
                yield self._line("table", author, f"set the table for {rules_text(rules)}")
            case acts.SetMinutes(minutes):
                limit = f"give each game {counted(minutes, 'minute')}"
                yield self._line("table", author, limit if minutes else "lift the time limit")
            case acts.TurnedAway():
                yield Line("table", None, TURNED_AWAY)
            case acts.Pause(on):
                yield self._line("table", author, "pause the game" if on else "let the game go on")
            case acts.CallLastHand() if self.after.game:
                yield self._line("table", author, f"call the last {self.after.game.hand_word}")
            case acts.Resign():
                yield self._line("move", author, "resign")
            case acts.Ask(wish):
                yield self._line("table", author, f"ask {WISHES[wish]}")
            case acts.Refuse():
                yield self._line("table", author, "say not yet")
            case acts.Readmit(name):
                yield self._line("table", author, f"let {name} come back")
            case acts.Skip(name):
                yield self._line("table", author, f"skip {self._named(name)}")
            case acts.StandUp(name):
                yield self._line("table", author, f"stand {self._named(name)} up")
            case acts.GoOn():
                yield self._line("table", author, "go on without those who are out of touch")
            case acts.Rename():
                yield Line("table", author, self._renaming())
            case acts.SeatMoved():
                whose = "Your" if author == self.me else f"{author}'s"
                yield Line("table", author, f"{whose} seat has moved to another browser.")
            case acts.Stranded(on):
                if on:
                    yield Line("table", author, f"{author}'s phone needs the laptop's new link.")
            case acts.TimeUp() if self.before.petition:
                yield Line("table", None, "Nobody has refused, so play starts.")
            case acts.BotsBack():
                yield Line("table", None, "The bots have their cups back, and the game goes on.")
            case acts.Close() if self.after.closing:
                yield self._line("table", author, "close the table, once this call is settled")
            case acts.Join() | acts.Leave() | acts.Sit() | acts.Wake() | acts.Noticed():
                pass  # told by how the members have changed
            case acts.OutOfTouch() | acts.InTouch() | acts.GoneHome():
                pass
            case acts.AddBot() | acts.Remove() | acts.Appoint() | acts.NewTerm() | acts.Hold():
                pass
            case acts.Play() | acts.Start() | acts.Cancel() | acts.Close() | acts.CallLastHand():
                pass  # told by what has happened to the game
            case acts.TimeUp() | acts.Checkpoint() | acts.Reached() | acts.Voters():
                pass
            case acts.MinutePassed():
                pass
            case _:
                assert_type(self.act, acts.Duty)  # so mypy asks for words for any new act

    def _renaming(self) -> str:
        *_, old, new = self.after.members[self.author].names
        if self.author == self.me:
            return f"You are now called {new}."
        return f"{old} is now called {new}."

    def _members(self) -> Iterator[Line]:
        for name, now in self.after.members.items():
            if (was := self.before.members.get(name)) == now:
                continue
            # An event's seat is down as absent until its person first sits in it.
            if is_back(self.change, name) and (self.after.game or not self.after.reserved):
                yield self._line("table", name, "are back")
                if name == self.me and (missed := welcome_text(self.change, name)):
                    yield Line("table", name, missed)
            if what := self._coming_or_going(was, now):
                yield self._line("table", name, what)

    def _coming_or_going(self, was: Member | None, now: Member) -> str | None:
        if not now.at_table:
            if not was or not was.at_table:
                return None
            return "are removed from the table" if now.role == "removed" else "leave the table"
        if now.stood_up:
            return None if was and was.stood_up else "give up the seat while away"
        if not was or not was.at_table or was.role != now.role:
            how = f", a bot on {now.level}" if now.level else ""
            if now.at:
                laptop = "your" if now.at == self.me else f"{now.at}'s"
                how = f", on a phone through {laptop} laptop"
            if now.role == "watching":
                return None if isinstance(self.act, acts.Resign) else "watch from the side"
            if now.role == "queued" and was and was.role == "seated":
                return "make way for someone who has waited"
            return f"sit down{how}" if now.role == "seated" else f"join the line{how}"
        if now.away and not was.away:
            return "are away, and will not be waited for"
        if now.presence == "dropped" and was.presence == "here":
            if now.link == "here":
                return "are out of touch"
            return "step out, and the seat is kept" if now.quit else "have lost the connection"
        return None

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
        if happened:
            for seat in presenter(game).out[len(presenter(was).out) :]:
                yield self._line("verdict", seat, "are out of the game")
        if happened and game.over and not was.over:
            yield self._ending(was, game)

    def _event(self, event: events.Event, was: AnyGame, game: AnyGame) -> Iterator[Line]:
        match event:
            case events.Played(seat):
                if isinstance(self.act, acts.TimeUp):
                    yield self._line("table", seat, "run out of time")
                yield self._line("move", seat, self._move(event, was))
            case events.Cast(missing):
                shows, last = presenter(game), ", the last" if game.last_hand else ""
                hand = f"{game.hand_word.capitalize()} {game.hand}{last}"
                yield Line("hand", None, f"{hand}: {shows.cast_text(self.me)}")
                for seat in missing:
                    yield self._line("move", seat, f"miss the cast and must {shows.missed_cast}")
            case events.Done() if isinstance(was.need, events.NeedRoll):
                dice = self.after.hand.dice[len(self.before.hand.dice) :]
                for seat in dict.fromkeys(die.seat for die in dice if die.cocked):
                    yield self._line("table", seat, "cast again, since the dice landed cocked")
            case events.Forfeit(seat):
                yield self._line("move", seat, self._forfeit(seat, game))
            case events.LastHand() if not (game.over or isinstance(self.act, acts.OwnerAct)):
                why = "Time is up" if self.after.minutes else "Others are waiting for a seat"
                yield Line("table", None, f"{why}: this is the last {game.hand_word}.")
            case events.Recast():
                undone = f"{was.hand_word.capitalize()} {was.hand} is undone"
                stakes = ", and its stakes are given back" if was.rules.money else ""
                yield Line("hand", None, f"{undone}{stakes}.")

    def _move(self, played: events.Played, was: AnyGame) -> str:
        move, price, shows = played.move, was.price(played.seat, played.move), presenter(was)
        match move:
            case Bid() | Total():
                raised = move.bet is not None and move.bet > (shows.bet or 0)
                return f"bid {move.words}" + (f", raising the bet to {move.bet}" if raised else "")
            case Call():
                call = shows.call_deed(self._name(was.bidder or ""))
                risk = f", out of turn and risking {self._money(price)}"
                return call if played.seat == was.turn else call + risk
            case Calza():
                turn = "" if played.seat == was.turn else " out of turn"
                return f"say calza{turn}: exactly {was.bid.words if was.bid else 'right'}"
            case Fold():
                return "fold, losing a die" if shows.costs_a_die else "fold"
            case Take():
                return "take the cup" + (f", feeding the pot {self._money(price)}" if price else "")
            case Reroll(places):
                if not 0 < len(places) < shows.cup_size:
                    return "reroll the whole cup"
                which = "die in place" if len(places) == 1 else "dice in places"
                return f"reroll the {which} {listed(map(str, places))}"
        assert_never(move)

    def _forfeit(self, seat: str, game: AnyGame) -> str:
        if isinstance(self.act, acts.Accuse):
            false = "accusation" if seat == self.author else "hand-over"
            return f"are caught in a false {false}"
        if isinstance(self.before.need, events.NeedHandOver):
            return "do not hand the cup on in time"
        return "miss the roll, losing a die" if presenter(game).costs_a_die else "miss the roll"

    def _cups(self, cups: dict[str, Faces]) -> Iterator[Line]:
        for seat, faces in cups.items():
            yield self._line("verdict", seat, f"show {faces_text(faces)}")._replace(minor=True)

    def _verdict(self, game: AnyGame, outcome: Outcome) -> Iterator[Line]:
        yield from self._cups(outcome.shown)
        for seat in outcome.missing:
            yield self._line("verdict", seat, "do not show a cup")
        if judgement := ruling(game, outcome):
            yield Line("verdict", None, judgement)
        for seat, what in presenter(game).consequences(outcome):
            yield self._line("verdict", seat, what)

    def _ending(self, was: AnyGame, game: AnyGame) -> Line:
        if not game.winner:
            return Line("verdict", None, "The game ends with no winner.")
        if len(game.winners) > 1:
            return Line("verdict", None, f"The game is shared by {self._names(game.winners)}.")
        taking = f", taking {self._money(gain)}" if (gain := prize(was, game)) else ""
        return self._line("verdict", game.winner, f"win the game{taking}")

    def _table(self) -> Iterator[Line]:
        before, after = self.before, self.after
        if after.game and after.number != before.number:
            seats = self._names(after.game.seats)
            yield Line(
                "hand", None, f"Game {after.number} starts: {after.game.title}, with {seats}."
            )
        if before.running and not after.game:
            yield Line(
                "hand", None, "The game is called off before any move: nobody wins or loses."
            )
        if before.lot and not after.lot and after.game and after.game.turn:
            yield self._line("table", after.game.turn, "win the lot to go first")
        if after.host != before.host:
            yield self._line("table", after.host, "are now the host")
        if after.owner != before.owner:
            yield self._line("table", after.owner, "are now the table's owner")
        if before.paused == "resume" and not after.paused and not isinstance(self.act, acts.Pause):
            everyone = "Everyone is back, and the game goes on."
            yield Line("table", None, "The game is resumed." if absent(after) else everyone)
        elif after.running and waits_for_room(before) and not waits_for_room(after):
            yield Line("table", None, "The table has stopped waiting for the room.")
        if after.closed and not before.closed:
            ends = BECOMES_NIGHT if after.night else "The table closes."
            yield Line("table", None, "This lobby joins another table." if after.moved_to else ends)
