"""What the organiser can do, each with what to say first and the words for afterwards."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, assert_never

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.text import clean, clean_name
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.draw import draw, redraw_final
from raider_tui.engine.tournament.matches import table_name
from raider_tui.engine.tournament.reducer import apply
from raider_tui.engine.tournament.state import Entrant, Match, Step
from raider_tui.net.event.tournament.organiser import Organiser
from raider_tui.net.session.setup import new_table_id

from ..present.tournament import next_round, order_of, some_of
from .consequences import consequences


class Order(NamedTuple):
    do: Callable[[], None]  # raises a `RaiderError`
    done: str
    question: str = ""  # the full screen asks it first
    warning: str = ""  # what it costs or changes, which every front end says first


class Orders:
    """Making an order changes nothing. One that would be refused may raise a `RaiderError`."""

    def __init__(self, organiser: Organiser) -> None:
        self._organiser = organiser

    def start(self) -> Order:
        state, board = self._organiser.state, self._organiser.board
        seated = {state.entrants[number].name for table in draw(state) for number in table}
        order = Order(self._organiser.start, f"Everyone is on their way to {next_round(board)}.")
        if not (absent := [name for name in board.absent if name in seated]):
            return order
        warning = (
            f"{some_of(absent)} cannot be reached, and will miss {next_round(board)} unless "
            "they come back."
        )
        return order._replace(question="Start all the same?", warning=warning)

    def go_on(self) -> Order:
        board = self._organiser.board
        if not board.waiting_for_room:
            raise IllegalMove("The tournament is not waiting for the room.")
        warning = f"The clock will play for {some_of(board.absent)} until they come back."
        done = "The tournament goes on without those who are out of touch."
        return Order(self._organiser.go_on, done, "Go on without them?", warning)

    def skip(self, entrant: Entrant) -> Order:
        name = entrant.name
        if not self.can_skip(entrant):
            raise IllegalMove(f"Only a seat that is out of touch can be skipped, and not {name}.")
        return Order(
            partial(self._organiser.skip, entrant.number),
            f"{name}'s table goes on without them.",
            f"Stop waiting for {name}?",
            f"The clock will play for {name} until they come back.",
        )

    def can_skip(self, entrant: Entrant) -> bool:
        board = self._organiser.board
        awaited = any(entrant.name in table.awaited for table in board.current)
        return awaited or (entrant.name in board.absent and self._is_playing(entrant))

    def pause(self, on: bool) -> Order:
        done = "Every table and clock is paused." if on else "The tournament goes on."
        return self._event(events.Paused(on), done)

    def last_hand(self) -> Order:
        question = "Call the last hand at every table? This cannot be undone."
        return Order(self._organiser.call_last_hand, "Every table plays its last hand.", question)

    def announce(self, text: str) -> Order:
        done = "It is on every screen." if clean(text) else "The announcement is taken down."
        return self._event(events.Announced(clean(text)), done)

    def close_entries(self, on: bool) -> Order:
        done = "Newcomers wait to be admitted." if on else "Newcomers enter by themselves."
        return self._event(events.EntriesClosed(on), done)

    def shorten(self, final: bool) -> Order:
        then = "the final is next" if final else "the standings decide"
        question = f"Seat no more rounds? Tables that are playing finish, and {then}."
        return self._change(events.Shortened(final), f"No more rounds: {then}.", question)

    def admit(self, entrant: Entrant) -> Order:
        admitted, name = events.Admitted(entrant.number), entrant.name
        order = self._change(admitted, f"{name} is admitted.", "")
        return order._replace(question=order.warning and f"Admit {name}?")

    def drop(self, entrant: Entrant) -> Order:
        return self._change(
            events.Dropped(entrant.number),
            f"{entrant.name} is dropped.",
            f"Drop {entrant.name}? They keep their points, and are not seated again.",
            self._loses_seat(entrant),
        )

    def strike(self, entrant: Entrant) -> Order:
        return self._change(
            events.Struck(entrant.number),
            f"{entrant.name} is struck out.",
            f"Strike {entrant.name} from the standings? Their rivals keep their points.",
            self._loses_seat(entrant),
        )

    def merge(self, entrant: Entrant, other: Entrant) -> Order:
        """They play on with the device that is in touch, or else the one that entered later."""
        in_touch = {each.number for each in self._organiser.board.entrants if each.connected}
        in_touch |= {each.number for each in self._organiser.board.outside if each.connected}
        device = max(entrant, other, key=lambda each: (each.number in in_touch, each.number))
        spare = entrant if device is other else other
        both_seated = self._is_playing(entrant) and self._is_playing(other)
        return self._change(
            events.Merged(entrant.number, other.number, takes_device=device is other),
            f"{other.name} is merged into {entrant.name}, who plays on the device that entered as "
            f"{device.name}.",
            f"Merge {other.name} into {entrant.name}? One result counts for each round, and they "
            f"play on the device that entered as {device.name}.",
            self._loses_seat(spare) if both_seated else "",
        )

    def rename(self, entrant: Entrant, typed: str) -> Order:
        name = clean_name(typed)
        do = partial(self._organiser.rename, entrant.number, name)
        return Order(do, f"{entrant.name} is now {name}.")

    def hide(self, entrant: Entrant) -> Order:
        return Order(partial(self._organiser.hide_name, entrant.number), "The name is hidden.")

    def mute(self, entrant: Entrant, on: bool) -> Order:
        done = f"{entrant.name}'s talk is {'kept off' if on else 'back on'} every screen."
        return self._event(events.Muted(entrant.number, on), done)

    def move(self, entrant: Entrant, device: Entrant) -> Order:
        name, moved = entrant.name, events.Moved(entrant.number, device.number)
        question = f"Give {name}'s place to the device that entered as {device.name}?"
        order = self._event(moved, f"{name} plays on the other device from now on.", question)
        begun = (match for match in self._organiser.state.running if match.present is not None)
        if any(entrant.number in match.entrants for match in begun):
            return order._replace(warning=f"The game that has begun goes on without {name}.")
        return order

    def correct(self, match: Match, places: events.Places) -> Order:
        order = order_of(self._organiser.state, places)
        return self._change(
            events.Corrected(match.id, places),
            f"The result of {table_name(match)} is now {order}.",
            f"Set the result of {table_name(match)} to {order}?",
            _ends_game(match),
        )

    def replay(self, match: Match) -> Order:
        """The final is seated afresh, by the standings as they are now."""
        finalists = redraw_final(self._organiser.state) if match.final else ()
        return self._change(
            events.Replayed(match.id, new_table_id(), finalists),
            f"They are on their way to play {table_name(match)} again.",
            f"Play {table_name(match)} again?{' Its result is set aside.' if match.done else ''}",
            _ends_game(match),
        )

    def leave_out(self, match: Match, on: bool) -> Order:
        done = f"The wall and the phones {'leave out' if on else 'show'} {table_name(match)}."
        return self._event(events.LeftOut(match.id, on), done)

    def undo(self) -> Order:
        state = self._organiser.state
        if not state.steps:
            raise IllegalMove("There is nothing to undo.")
        step = state.steps[-1]
        what, cost = step_text(step), self._cost_of_undoing(step)
        order = self._change(
            events.Undone(new_table_id()), f"Undone: {what}.", f"Undo {what}?", cost
        )

        def do() -> None:
            if self._organiser.state.steps[-1:] != (step,):
                raise IllegalMove("The latest change is no longer that one: look, and undo again.")
            order.do()

        return order._replace(do=do)

    def _cost_of_undoing(self, step: Step) -> str:
        """What `undo` ends, or cannot bring back."""
        state, (decision, before) = self._organiser.state, step
        match decision:
            case events.Result(table):
                return f"They will play {table_name(before.match(table))} again from the start."
            case events.Replayed(table):
                old = before.match(table)
                if not state.match_at(old.round, old.number).done:
                    return "The replay that is being played ends, and cannot be brought back."
            case events.Dropped(gone) | events.Struck(gone) | events.Merged(_, gone):
                if any(gone in match.entrants for match in before.running):
                    name = before.entrant(gone).name
                    return f"Undo cannot give {name} back the game that they were taken out of."
                if state.round > before.round:
                    return "Undo cannot change the rounds that have been seated since."
        return ""

    def _event(self, event: events.Event, done: str, question: str = "") -> Order:
        return Order(partial(self._organiser.record, event), done, question)

    def _change(self, event: events.Event, done: str, question: str, cost: str = "") -> Order:
        """An order that may change points or finalists, which its warning then lists."""
        state = self._organiser.state
        changes = consequences(state, apply(state, event), self._organiser.board.absent)
        return self._event(event, done, question)._replace(warning=f"{cost} {changes}".strip())

    def _is_playing(self, entrant: Entrant) -> bool:
        return any(entrant.number in match.entrants for match in self._organiser.state.running)

    def _loses_seat(self, entrant: Entrant) -> str:
        loss = f"{entrant.name} loses their seat in this game, which undo cannot give back."
        return loss if self._is_playing(entrant) and entrant.status == "playing" else ""


def _ends_game(match: Match) -> str:
    return "" if match.done else "This ends the game that is being played, and cannot be undone."


def step_text(step: Step) -> str:
    """`dropping Ann`."""
    decision, before = step
    match decision:
        case events.Admitted(number):
            return f"admitting {before.entrant(number).name}"
        case events.Dropped(number):
            return f"dropping {before.entrant(number).name}"
        case events.Renamed(number, name):
            return f"renaming {before.entrant(number).name} to {name}"
        case events.Muted(number, on):
            return f"{'muting' if on else 'unmuting'} {before.entrant(number).name}"
        case events.Moved(number):
            return f"moving {before.entrant(number).name} to another device"
        case events.Merged(number, other):
            return f"merging {before.entrant(other).name} into {before.entrant(number).name}"
        case events.Struck(number):
            return f"striking out {before.entrant(number).name}"
        case events.Result(table):
            return f"the result of {table_name(before.match(table))}"
        case events.Corrected(table):
            return f"the correction to {table_name(before.match(table))}"
        case events.Replayed(table):
            return f"the replay of {table_name(before.match(table))}"
        case events.LeftOut(table, on):
            return f"{'leaving out' if on else 'showing'} {table_name(before.match(table))}"
        case events.Announced():
            return "the change to the announcement"
        case events.EntriesClosed(on):
            return f"{'closing' if on else 'opening'} the entries"
        case events.Shortened():
            return "leaving out the remaining rounds"
        case events.Extended():
            return "the added time"
        case events.RoundAdded():
            return "the added round"
        case events.RulesChanged():
            return "the change of game or rules"
    assert_never(decision)
