"""What a table's reducer accepts, found with no help from the list of commands."""

from raider_tui.engine.bots import LEVELS
from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import make_rules
from raider_tui.net.source import Source
from raider_tui.net.table import acts, reducer
from raider_tui.net.view import Change, Update, View


class TrialSeat(Source):
    """Puts each request through the reducer, and then forgets it."""

    def __init__(self, table, me):
        super().__init__()
        self.view, self.asked = View(1, table, me, legal=tuple(table.legal_moves(me))), []

    def ask(self, request):
        table, me = self.view.table, self.view.me
        reducer.apply(table, me, request)
        self.asked.append(request)
        for hear in self._subscribers:
            hear(Update(self.view, Change(1, me, acts.Wake(), table, table)))


def requests(table):
    """Every request that a person could make."""
    plain = (acts.TopUp, acts.Resign, acts.Wake, acts.Start, acts.CallLastHand, acts.Close)
    yield from (kind() for kind in (*plain, acts.Refuse, acts.Cancel, acts.GoOn))
    yield from (kind(on) for kind in (acts.Sit, acts.Pause) for on in (True, False))
    yield from (acts.Ask("start"), acts.Ask("go on"), acts.Rename("Zed"), acts.SetMinutes(10))
    yield acts.Configure(make_rules("dudo"))
    yield from map(acts.AddBot, LEVELS)
    for kind in (acts.Remove, acts.Readmit, acts.Appoint, acts.Skip, acts.StandUp):
        yield from map(kind, table.members)


def outcome(table, me, request):
    """What tells one request from another, or None if it is refused."""
    try:
        after = reducer.apply(table, me, request)
    except RaiderError:
        return None
    return type(request) if isinstance(request, acts.Configure) else after


def worth_offering(table, me, request):
    """Not if it is about oneself or a bot that has gone, asks oneself, or changes nothing."""
    after = outcome(table, me, request)
    return after and not (
        getattr(request, "name", None) == me
        or (isinstance(request, acts.Readmit) and request.name in table.bots)
        or (isinstance(request, acts.TopUp) and table.reserved and not table.running)
        or (isinstance(request, acts.GoOn) and table.paused)  # `go on` ends the pause first
        or (isinstance(request, acts.Ask) and me == table.acting_owner)
        or (after is not acts.Configure and after.but(events=table.events) == table)
    )


def check_reached(seat, wanted):
    table, me = seat.view.table, seat.view.me
    got = [outcome(table, me, request) for request in seat.asked]
    missed = [r for r in wanted if outcome(table, me, r) not in got]
    assert not missed, missed
