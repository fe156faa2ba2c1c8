"""What the organiser can do, each with the question to ask first and the words for afterwards."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, assert_never

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.text import clean, clean_name
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.state import Entrant, Match, Step
from raider_tui.net.event.tournament.organiser import Organiser

from ..present.tournament import next_round, order_of


class Order(NamedTuple):
    do: Callable[[], None]  # raises a `RaiderError`
    done: str
    question: str = ""  # the full screen asks it first; the line modes rely on `undo`


class Orders:
    def __init__(self, organiser: Organiser) -> None:
        self._organiser = organiser

    def start(self) -> Order:
        board = self._organiser.board
        return Order(self._organiser.start, f"Everyone is on their way to {next_round(board)}.")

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
        return self._event(events.Shortened(final), f"No more rounds: {then}.", question)

    def admit(self, entrant: Entrant) -> Order:
        return self._event(events.Admitted(entrant.number), f"{entrant.name} is admitted.")

    def drop(self, entrant: Entrant) -> Order:
        playing = any(entrant.number in match.entrants for match in self._organiser.state.running)
        now = " They lose their seat in this game, which undo cannot give back." if playing else ""
        question = f"Drop {entrant.name}? They keep their points, and are not seated again.{now}"
        return self._event(events.Dropped(entrant.number), f"{entrant.name} is dropped.", question)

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
        question = (
            f"Give {name}'s place to the device that entered as {device.name}? "
            "A game that has begun goes on without them."
        )
        return self._event(moved, f"{name} plays on the other device from now on.", question)

    def correct(self, match: Match, places: events.Places) -> Order:
        order = order_of(self._organiser.state, places)
        stops = "" if match.done else " This stops its game."
        return Order(
            lambda: self._organiser.correct(self._latest(match), places),
            f"The result of {table_name(match)} is now {order}.",
            f"Set the result of {table_name(match)} to {order}?{stops}",
        )

    def replay(self, match: Match) -> Order:
        so_far = "result" if match.done else "game"
        return Order(
            lambda: self._organiser.replay(self._latest(match)),
            f"They are on their way to play {table_name(match)} again.",
            f"Play {table_name(match)} again? Its {so_far} is set aside.",
        )

    def leave_out(self, match: Match, on: bool) -> Order:
        done = f"The wall and the phones {'leave out' if on else 'show'} {table_name(match)}."
        return self._event(events.LeftOut(match.id, on), done)

    def undo(self) -> Order:
        state = self._organiser.state
        if not state.steps:
            raise IllegalMove("There is nothing to undo.")
        what = step_text(state.steps[-1])
        return self._event(events.Undone(), f"Undone: {what}.", f"Undo {what}?")

    def _event(self, event: events.Event, done: str, question: str = "") -> Order:
        return Order(partial(self._organiser.record, event), done, question)

    def _latest(self, match: Match) -> Match:
        """Its game may have ended while the question was up."""
        return self._organiser.state.match_at(match.round, match.number)


def table_name(match: Match) -> str:
    return "the final" if match.final else f"round {match.round}, table {match.number}"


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
    assert_never(decision)
