"""The reducer: a table and an act give the next table, or an error that says why not."""

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.events import NeedHandOver, Played
from raider_tui.engine.moves import Call
from raider_tui.engine.text import CHAT_LENGTH, clean

from .. import limits
from ..errors import TableError
from ..sealing import can_seal_to
from . import acts, dealing, game_flow, length, membership, owner, presence, terms, version1, voters
from .checkpoint import compared
from .clock import time_up, waiting
from .state import Table

HOST = ""  # the author of the host's own entries
_VERSION_2 = (
    version1.ACTS
    | acts.Ask
    | acts.Refuse
    | acts.Cancel
    | acts.Readmit
    | acts.Appoint
    | acts.BotsBack
)
_ACTS = {1: version1.ACTS, 2: _VERSION_2, 3: acts.Act}  # what each version has


def apply(table: Table, author: str, act: acts.Act) -> Table:
    """Raises a `RaiderError`. Signatures are the log's concern, and are checked there."""
    version = act.version if isinstance(act, acts.NewTerm) else table.version
    if not table.version <= version <= limits.VERSION:
        raise IllegalMove(f"A table cannot go from version {table.version} to {version}.")
    if not isinstance(act, _ACTS[version]):
        raise IllegalMove(f"Version {version} has no {act!r} entry.")
    if table.closed and not isinstance(act, acts.NewTerm):
        raise TableError("This table has closed: join another.")
    if table.events:
        table = table.but(events=())
    if version == 1:
        table = version1.apply(table, author, act, lambda table: _dispatch(table, author, act))
        table = version1.tidy(table)
    else:
        _check_allowed(table, author, act)
        table = owner.tidy(game_flow.reseat(_dispatch(table, author, act)))
        table = membership.pass_ownership(game_flow.call_time(table))
    if table.paused == "resume" and not awaited(table):
        table = table.but(paused="", wait=table.wait + 1, petition=None)
    return table


def awaited(table: Table) -> list[str]:
    """Who a resumed game is still waiting for."""
    return [m.name for m in table.people if m.link == "dropped" and table.in_game(m.name)]


def ready_to_start(table: Table) -> bool:
    """Whether --start-at has been reached."""
    here = sum(table.members[name].presence == "here" for name in table.names("seated"))
    return 0 < table.start_at <= here


def _check_allowed(table: Table, author: str, act: acts.Act) -> None:
    """The limits on who may act that came with version 2."""
    member = table.members.get(author)
    if isinstance(act, acts.Join):
        membership.check_not_barred(table, act)
    elif isinstance(act, acts.Voters):
        if not all(voters.may_change(table, name) for name in {*act.names} ^ {*table.voters}):
            raise IllegalMove("The rules allow no Voters entry here.")
    elif member and member.level and not isinstance(act, acts.Play | acts.Say | acts.Duty):
        raise IllegalMove(f"The rules allow a bot no {act!r} entry.")
    elif member and member.role == "removed" and isinstance(act, acts.Request):
        raise IllegalMove("The owner removed you from this table: you may only finish the hand.")
    elif isinstance(act, acts.OwnerAct) and author == table.acting_owner:
        owner.check_allowed(table, author, act)


def _dispatch(table: Table, author: str, act: acts.Act) -> Table:
    if isinstance(act, acts.Join):
        return membership.join(table, author, act)
    if author == HOST:
        return _by_host(table, act)
    if isinstance(act, acts.Duty) and author in table.members:
        return _duty(table, author, act)
    match act:
        case acts.OutOfTouch():
            return presence.phone_is_silent(table, author)
        case acts.InTouch():
            return presence.phone_is_back(table, author)
        case acts.Stranded(on):
            return presence.strand(table, author, on)
        case acts.GoneHome():
            return presence.phone_went_home(table, author)
    return _by_member(table, author, act)


def _by_member(table: Table, name: str, act: acts.Act) -> Table:
    member = table.members.get(name)
    if not member or not (member.at_table or table.in_game(name) or isinstance(act, acts.Leave)):
        raise IllegalMove("You are not at this table: join it first.")
    if member.stood_up and not isinstance(act, acts.Sit | acts.Leave):
        table = game_flow.reseat(presence.come_back(table, name))
    elif member.timeouts:
        table = table.with_member(name, timeouts=0)
    match act:
        case acts.Play():
            return _play(presence.forget_absence(table, name), name, act)
        case acts.SeatMoved():
            if not member.at:
                raise IllegalMove("Only a phone's seat moves between browsers.")
            return table
        case acts.Rename(new):
            return membership.rename(table, name, new)
        case acts.Say(text):
            if not text or text != clean(text):
                raise IllegalMove(f"Say something in 1 to {CHAT_LENGTH} visible characters.")
            return table
        case acts.Wake():
            wait = waiting(table)
            return table.but(wait=table.wait + bool(member.away and wait and name in wait.seats))
        case acts.Leave():
            return membership.leave(table, name)
        case acts.Sit(playing):
            return membership.sit(table, name, playing)
        case acts.Resign():
            return membership.resign(table, name)
        case acts.TopUp():
            return game_flow.top_up(table, name)
        case acts.Ask(wish):
            return owner.ask(table, name, wish)
        case acts.Pause(False) if table.paused == "resume":
            return table.but(paused="", wait=table.wait + 1)
    if not isinstance(act, acts.OwnerAct):
        raise IllegalMove("Only the host writes that.")
    if name != table.acting_owner:
        raise IllegalMove(f"Only the table's owner does that: ask {table.acting_owner}.")
    return owner.apply(table, name, act)


def _play(table: Table, seat: str, act: acts.Play) -> Table:
    game = table.game
    if not game or table.lot:
        raise IllegalMove("The game has not started: wait for the first cast.")
    if game.over and act.step == table.step:
        again = "start another" if seat == table.owner else f"{table.owner} can start another"
        again = "wait to be seated again" if table.reserved else again
        raise IllegalMove(f"The game is over: {again}.")
    if isinstance(act.move, Call) and game.caller and game.caller != seat:
        raise IllegalMove(f"{game.caller} called first: your call is void, and you pay nothing.")
    if act.step != table.step:
        raise IllegalMove("The table moved on first: your move is void, and you pay nothing.")
    if table.paused:
        raise IllegalMove("The game is paused: wait for it to go on.")
    if table.keeper:
        raise IllegalMove(f"The bots' cups are on {table.keeper}'s machine: wait for it.")
    after = game_flow.happen(table, Played(seat, act.move))
    if table.window and game.waits(act.move):
        raise IllegalMove("The others may still call: wait for the window to close, or call.")
    if not isinstance(after.need, NeedHandOver):
        return after.but(hand=after.hand.but(giver=None)) if after.hand.giver else after
    if not can_seal_to(act.key):
        raise IllegalMove("The cup cannot be sealed to that key: take it with another.")
    return after.but(hand=after.hand.but(take=len(game.history), take_key=act.key))


def _duty(table: Table, seat: str, act: acts.Duty) -> Table:
    match act:
        case acts.Commit():
            return dealing.commit(table, seat, act)
        case acts.OpenNonce():
            return dealing.open_nonce(table, seat, act)
        case acts.Show():
            return dealing.show(table, seat, act)
        case acts.OpenCups():
            return dealing.open_cups(table, act)
        case acts.HandOn():
            return dealing.hand_on(table, seat, act)
    return dealing.accuse(table, seat, act)


def _by_host(table: Table, act: acts.Act) -> Table:
    people = {name for name, member in table.members.items() if member.key}
    match act:
        case acts.Checkpoint(claimed):
            kept = compared(table, table.version)
            if claimed == kept or compared(claimed, table.version) == kept:
                return kept
        case acts.TimeUp() if table.petition:
            return owner.grant(table, table.petition.wish)
        case acts.BotsBack() if table.keeper:
            return terms.bots_back(table)
        case acts.TimeUp() if (wait := waiting(table)) and wait.seconds is not None:
            return time_up(table, wait)
        case acts.MinutePassed() if length.minutes_left(table):
            return table.but(elapsed=table.elapsed + 1)
        case acts.TurnedAway():
            return table
        case acts.Start() if ready_to_start(table):
            return game_flow.start(table)
        case acts.Noticed(name, link) if name in people:
            if link != "gone" or not table.in_game(name):
                return membership.notice(table, name, link)
        case acts.Reached(name) if name in people:
            return table.with_member(name, reachable=True)
        case acts.Voters(names) if table.host in names and people.issuperset(names):
            if len(set(names) ^ set(table.voters)) == 1 and len(set(names)) == len(names):
                return table.but(voters=names)
        case acts.NewTerm(host) if host in table.voters:
            return terms.new_term(table, act)
    raise IllegalMove(f"The rules allow no {act!r} entry here.")
