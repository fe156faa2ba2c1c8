"""Each seat's dice and status, as one viewer may see them."""

from collections.abc import Mapping

from raider_tui.engine.games import AnyGame
from raider_tui.engine.moves import UNKNOWN, Call, Claim, Faces
from raider_tui.net.table.state import Member, Table

from .games import presenter
from .model import BLANK, Deed, DieModel, Phrase, Presence, SeatModel
from .reveal import RevealStep, counting, laid_out
from .words import move_done


def presence(member: Member | None) -> Presence:
    if not member:
        return ""
    if not member.at_table:
        return "removed" if member.role == "removed" else "left"
    return "away" if member.away else "" if member.presence == "here" else "offline"


def _seat_presence(table: Table, member: Member | None) -> Presence:
    """Nobody is missed at an event's table once its game is over: they have gone back."""
    done = table.reserved and table.game and table.game.over
    return "" if done and member and member.at_table else presence(member)


def _laptop(table: Table, member: Member | None) -> str:
    """Whose laptop a phone is on, unless every phone is on the same one."""
    if not member or not member.at:
        return ""
    return member.at if any(m.at not in ("", member.at) for m in table.people) else ""


def waiting_seat(table: Table, name: str, me: str | None) -> SeatModel:
    """Before the first game."""
    member = table.members[name]
    purse = table.account(name).purse if table.rules.money else None
    label = "You" if name == me else name
    here, at = _seat_presence(table, member), _laptop(table, member)
    return SeatModel(name, label, bool(member.level), purse, presence=here, at=at)


class SeatsBuilder:
    def __init__(
        self,
        table: Table,
        game: AnyGame,  # as far as the reveal has got
        me: str | None,
        own: Faces | None,
        step: RevealStep | None,
        cups: Mapping[str, Faces],
    ) -> None:
        assert table.game
        self.table, self.game, self.me = table, game, me
        self.own, self.step, self.cups = own, step, cups
        self.shows = presenter(game)
        self.counted = counting(table.game)[: step.counted if step else None]
        shown = table.game.outcome.shown if table.game.outcome else {}
        self.lifted = {seat: shown[seat] for seat in (step.lifted if step else shown)}

    def seat(self, name: str, turn: str | None, won: bool) -> SeatModel:
        game, shows, member = self.game, self.shows, self.table.members.get(name)
        label = "You" if name == self.me else name
        result = shows.result(name, game.outcome, self.me) if game.outcome else None
        if won and name in game.winners:
            result = Deed(label, "winner", "wins", "notice")
        idle = ""
        if game.hand and name not in game.playing:
            idle = "resigned" if name in game.leaving else shows.idle(name)
        move = next((each.move for each in reversed(game.history) if each.seat == name), None)
        last_move = move_done(move) if move else ""
        if result:
            note = Phrase(result.what, result.tone)
        elif idle:
            note = Phrase(idle, "muted")
        elif isinstance(move, Claim):
            stands = name == game.bidder
            note = Phrase(f"“{last_move}”", "strong") if stands else Phrase(last_move, "muted")
        elif move and name == game.caller:
            note = Phrase(f"“{shows.cry}”", "bad")
        else:
            note = Phrase(last_move)
        dice, face_up = self._dice(name)
        here = _seat_presence(self.table, member)
        return SeatModel(
            name=name,
            label=label,
            bot=bool(member and member.level),
            purse=game.purses.get(name, 0) if game.rules.money else None,
            dice=dice,
            dice_left=shows.dice_left(name),
            face_up=face_up,
            in_game=game.in_game(name),
            to_move=name == turn,
            may_call=self.table.window and Call() in game.legal_moves(name),
            presence="" if here == "away" and not game.in_game(name) else here,
            at=_laptop(self.table, member),
            role=shows.role(name),
            idle=idle,
            last_move=last_move,
            result=result,
            note=note,
        )

    def _dice(self, seat: str) -> tuple[tuple[DieModel, ...], bool]:
        game, outcome = self.game, self.game.outcome
        if faces := self.lifted.get(seat):
            return self._lifted(seat, laid_out(game, faces)), True
        size = self.shows.dice_under_cup(seat)
        if faces := self.cups.get(seat):
            return self._opened(seat, faces), True
        if outcome and (game.rules.open_cups or seat in outcome.missing):
            return self._opened(seat, self.table.hand.faces(seat) or (UNKNOWN,) * size), True
        own = self.own if seat == self.me and self.own and len(self.own) == size else None
        faces = laid_out(game, own) if own else (BLANK,) * size
        uncounted = not own and game.hand and not game.cup_size(seat)
        rerolled = () if outcome else self.shows.rerolled
        dice = (
            DieModel(face, "dim" if uncounted else "plain", rerolled=place in rerolled)
            for place, face in enumerate(faces, 1)
        )
        return tuple(dice), False

    def _lifted(self, seat: str, faces: Faces) -> tuple[DieModel, ...]:
        """Each die that counts is numbered as the count reaches it."""
        step = self.step
        numbers = {at: n for n, (owner, at, _) in enumerate(self.counted, 1) if owner == seat}
        being_counted = step and step.stage != "verdict" and step.lifted[-1] == seat
        undecided = being_counted or not self.game.bid
        return tuple(
            DieModel(face, "lit", numbers[at])
            if at in numbers
            else DieModel(face, "plain" if undecided else "dim")
            for at, face in enumerate(faces)
        )

    def _opened(self, seat: str, faces: Faces) -> tuple[DieModel, ...]:
        """A cup that is face up without being counted out."""
        game = self.game
        if not game.bid:
            return tuple(
                DieModel(face, "plain" if face else "dim") for face in laid_out(game, faces)
            )
        counts = bool(game.cup_size(seat))
        return tuple(
            DieModel(face, "lit" if face and counts and game.counts(face) else "dim")
            for face in laid_out(game, faces)
        )
