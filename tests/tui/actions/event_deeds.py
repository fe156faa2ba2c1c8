"""What an event's reducer and director accept, found with no help from the list of commands."""

from contextlib import contextmanager, suppress
from functools import partial, reduce
from itertools import permutations, product
from typing import NamedTuple

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import make_rules
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.reducer import apply
from raider_tui.engine.tournament.seat_round import draw
from raider_tui.net.event.tournament import messages

from .table_requests import TrialSeat

_MARKS = ("entrant", "other", "device", "table", "on", "final", "keys")


class WentOn(NamedTuple):
    keys: frozenset[bytes]


class Skipped(NamedTuple):
    entrant: int
    keys: frozenset[bytes]


def gist(deed):
    """What tells one deed from another. A new name, id or length of time does not."""
    if hasattr(deed, "keys"):
        return WentOn, deed.keys
    return type(deed), *(getattr(deed, mark, None) for mark in _MARKS)


def kind(deed):
    return type(deed), getattr(deed, "on", None), getattr(deed, "final", None)


@contextmanager
def on_trial(venue, entries, monkeypatch):
    """Orders are carried out up to the reducer, and then only noted, in the list that it yields."""
    organiser, done = venue.organiser, []

    def record(*happened):
        reduce(apply, happened, organiser.state)
        done.extend(happened)

    with monkeypatch.context() as patch:
        patch.setattr(organiser, "record", record)
        patch.setattr(organiser, "give_up_on", lambda keys: done.append(WentOn(frozenset(keys))))
        patch.setattr(organiser, "step", lambda: None)
        patch.setattr(organiser.turnout, "away", set(organiser.turnout.away))
        patch.setattr(venue.actor().watcher, "moderate", done.append)
        patch.setattr(venue.server.remote, "take_back", lambda: None)
        for entry in entries:
            seat = entry.table and TrialSeat(entry.table.view.table, entry.table.view.me)
            patch.setattr(entry, "table", seat)
            patch.setattr(entry, "_withdrawing", entry._withdrawing)
        yield done


def _organisers_events(organiser):
    state, new_id = organiser.state, organiser.new_id
    yield from (events.Started(), events.Ended(), events.RoundAdded(), events.Extended(5))
    yield from (events.Undone(new_id()), events.Announced("Pizza"))
    yield events.RulesChanged(make_rules("dudo", changes={"pause": 0, "clock": 0, "grace": 600}))
    for switch, on in product((events.Paused, events.EntriesClosed, events.Shortened), (1, 0)):
        yield switch(bool(on))
    with suppress(RaiderError):
        if not state.plan.night:  # which seats itself
            yield events.Seated({new_id(): table for table in draw(state)})
    for number in state.entrants:
        yield from (each(number) for each in (events.Admitted, events.Dropped, events.Struck))
        yield from (events.Muted(number, True), events.Muted(number, False))
        yield events.Renamed(number, f"Zed {len(state.steps)}")
    for pair in permutations(state.entrants, 2):
        yield from (events.Moved(*pair), events.Merged(*pair))
        with suppress(RaiderError):
            organiser.check_unplayed(*pair)
            yield events.Swapped(*pair, (new_id(), new_id()))
    for match in state.matches:
        yield events.Corrected(match.id, {who: at for at, who in enumerate(match.entrants)})
        yield from (events.Replayed(match.id, new_id()), events.LastHandCalled(match.id))
        yield events.LeftOut(match.id, not match.left_out)


def organisers_deeds(organiser):
    """All that would be accepted now, but for what would make no difference."""
    state = organiser.state
    pointless = [
        events.Paused(True) if state.phase == "over" else None,
        None if state.rounds_left else events.EntriesClosed(True),  # newcomers wait as it is
        None if state.plan.final else events.Shortened(True),  # the same as to end
    ]
    for event in _organisers_events(organiser):
        with suppress(RaiderError):
            apply(state, event, organiser.now)
            yield from [event] * (event not in pointless)
    with suppress(RaiderError):
        if not state.paused:  # `go on` ends the pause first
            yield WentOn(frozenset(organiser.missing_from_room()))
    for number in state.entrants:
        with suppress(RaiderError):
            yield Skipped(number, frozenset(organiser.missing_from_table(number)))


def entrants_deeds(organiser, entry, done):
    """The same for an entrant. Call it on trial."""
    board, playing, done[:] = organiser.board, entry.entrant.status == "playing", []
    ask = partial(organiser.obey, entry.key)
    requests = [messages.RenameEntrant("Zed")]
    if board.phase != "over":
        requests += [messages.Rest(False), *[messages.Rest(True)] * playing]
        # Before a night starts, it is the leaving itself that takes a name off the list.
        requests += [messages.Withdraw()] * (not board.night or board.phase == "round")
    for request in requests:
        with suppress(RaiderError):
            ask(request)
    return list(done)
