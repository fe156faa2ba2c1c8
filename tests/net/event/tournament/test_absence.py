"""T8, P7 and P8: what absence costs in a tournament, and when it costs nothing."""

import pytest

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.games import GAMES
from raider_tui.engine.moves import Bid, Call
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.state import Tournament
from raider_tui.net import limits
from raider_tui.net.event.tournament import messages
from raider_tui.net.event.tournament.follower import follow
from raider_tui.net.event.tournament.ledger import Ledger
from raider_tui.net.event.tournament.store import Founding
from raider_tui.net.event.tournament.turnout import Turnout
from raider_tui.net.pulse import Pulse
from raider_tui.net.session.setup import new_table_id
from tests.net.lan.room import LOOPBACK, until

from .hall import quick_plan

ALL = "Ann Bo Cy Di"


def turnout_of(here, absent, local=""):
    turnout = Turnout()
    turnout.pulses = dict.fromkeys(here) | {each: Pulse() for each in absent}
    turnout.local = set(local)
    turnout.look(0)
    return turnout


@pytest.mark.parametrize(
    ("here", "absent", "local", "waits"),
    [
        ("ab", "cd", "", False),
        ("ab", "cde", "", True),
        ("", "ab", "", True),
        ("a", "b", "a", True),  # the organiser's own window says nothing about the network
        ("a", "b", "ab", False),
    ],
)
def test_t8_half_must_be_in_touch_and_one_over_the_network(here, absent, local, waits):
    assert turnout_of(here, absent, local).too_few(here + absent) == waits


def test_t8_those_who_are_away_count_again_once_they_have_been_back():
    turnout = turnout_of("a", "bc")
    turnout.give_up_on("b")
    assert not turnout.too_few("abc")
    turnout.pulses["b"].hear(1)
    turnout.look(1)
    turnout.look(100)
    assert turnout.too_few("abc")


def test_t8_a_gap_in_the_organisers_ticks_takes_nothing_from_the_round():
    plan, uptime = quick_plan(), [50]
    founding = Founding("0" * 20, 0, plan, "seed", bytes(32))
    ledger = Ledger(founding, Tournament(plan, "seed"), lambda _: None, lambda: uptime[0])
    for seconds in (1, 1, 20, 1):
        uptime[0] += seconds
        ledger.count_time(hold=False)
    assert ledger.now == 3


async def test_t8_no_clock_runs_while_the_room_is_out_whoever_watches(hall):
    rules = {"dice": 2, "grace": 1}
    organiser = await hall.open(rules=rules, rounds=1, final=0, start_at=4, minutes=10)
    hall.push_async_callback((await follow(await hall.listing(), interface=LOOPBACK)).leave)
    await hall.laptop("Ann", playing=False)
    await hall.phones("Bo Cy Di", playing=False)
    await hall.bidding()
    game = hall.view().table.game
    await hall.vanish("Ann")
    hall.lock("Bo Cy Di")
    await until(lambda: hall.board.waiting_for_room and hall.view().table.held)
    stopped_at = organiser.now
    await hall.steps(8)
    assert hall.board.absent == tuple(ALL.split()) and hall.board.clock_stopped
    assert (organiser.now, hall.view().table.game) == (stopped_at, game)
    await hall.laptop("Ann")
    await until(lambda: hall.view().table.members["Ann"].presence == "here")
    hall.unlock("Bo Cy Di")
    hall.play_on()
    await hall.phase("over")
    assert hall.board.tables[0].ending == "played" and not hall.board.waiting_for_room


async def test_a_laptop_that_falls_silent_is_absent_though_its_link_stays_open(hall, monkeypatch):
    monkeypatch.setattr(limits, "PHONE_SILENCE", 0.5)
    monkeypatch.setattr(messages, "SILENCE", 600)
    await hall.open()
    follower = (await hall.laptop("Ann")).entry._follower
    follower._task.cancel()
    await until(lambda: hall.board.absent == ("Ann",))
    assert not follower._link.closed
    follower.send(messages.Beat())
    await until(lambda: not hall.board.absent)


async def test_t8_no_round_starts_by_itself_until_the_room_is_heard_or_given_up_on(hall):
    await hall.open(rules={"grace": 0.5}, rounds=2, final=0, start_at=4, break_seconds=30)
    await hall.phones(ALL)
    await hall.phase("break")
    await hall.crash()
    organiser = await hall.resume(locked=True)
    organiser.ledger.state = organiser.state.but(clock=100)
    await hall.steps(2)
    assert hall.board.waiting_for_room and hall.board.phase == "break"
    with pytest.raises(IllegalMove, match="No entrant is in touch"):
        hall.go_on()
    hall.unlock("Ann")
    await hall.steps(2)
    assert hall.board.waiting_for_room and hall.board.absent == ("Bo", "Cy", "Di")
    hall.go_on()
    await hall.phase("round", 2)
    assert not hall.board.waiting_for_room


async def test_p7_the_absent_are_waited_for_by_name_and_can_still_come_and_play(hall):
    organiser = await hall.open(rules={"dice": 3}, rounds=1, final=0)
    await hall.phones(ALL, playing=False)
    hall.lock("Di")
    organiser.start()
    await until(lambda: hall.board.tables[0].awaited == ("Di",))
    assert 590 < organiser.seconds_left(hall.board.tables[0].awaited_until) <= 600
    organiser.ledger.state = organiser.state.but(clock=organiser.now + 600)
    await hall.bidding()
    assert hall.view().table.members["Di"].away and hall.view().table.in_game("Di")
    hall.unlock("Di")
    hall.play_on()
    await hall.phase("over")
    assert len(hall.board.tables[0].places) == 4 and not hall.board.tables[0].missed


async def test_p7_someone_who_locks_their_phone_as_the_wait_ends_is_not_given_up_on(hall):
    organiser = await hall.open(rules={"dice": 3}, rounds=1, final=0)
    await hall.phones(ALL, playing=False)
    hall.lock("Di")
    organiser.start()
    await until(lambda: hall.board.tables[0].awaited == ("Di",))
    hall.lock("Cy")
    await until(lambda: len(hall.board.tables[0].awaited) == 2)
    organiser.ledger.state = organiser.state.but(clock=organiser.now + 600)
    await hall.bidding()
    assert [each.name for each in hall.view().table.people if each.away] == ["Di"]


@pytest.mark.parametrize("device", ["laptop", "phone"])
async def test_p7_someone_who_never_moves_misses_the_round_and_plays_the_next(hall, device):
    organiser = await hall.open(rounds=2, final=0)
    await getattr(hall, device)("Ann")
    await hall.phones("Bo Cy Di")
    await hall.vanish("Ann") if device == "laptop" else hall.lock("Ann")
    await until(lambda: hall.board.absent == ("Ann",))
    organiser.start()
    with pytest.raises(IllegalMove, match="not waiting"):
        hall.go_on()
    hall.skip("Ann")
    await hall.phase("break")
    assert hall.board.tables[0].missed == ("Ann",)
    assert sorted(hall.board.tables[0].places.values()) == [1, 2, 3]
    await hall.laptop("Ann") if device == "laptop" else hall.unlock("Ann")
    await hall.phones("Late")
    organiser.start()
    await hall.phase("over")
    games = {row.name: row.games for row in hall.board.standings}
    assert games == {"Ann": 1, "Bo": 2, "Cy": 2, "Di": 2, "Late": 1}


async def test_a_table_says_whom_it_waits_for_in_a_game(hall):
    organiser = await hall.open(rules={"dice": 3}, rounds=1, final=0, start_at=4)
    await hall.phones(ALL, playing=False)
    await hall.bidding()
    hall.lock(name := hall.view().table.game.turn)
    await until(lambda: hall.board.tables[0].awaited == (name,))
    assert 590 < organiser.seconds_left(hall.board.tables[0].awaited_until) <= 601
    hall.skip(name)
    await until(lambda: hall.view().table.game.turn != name and not hall.board.tables[0].awaited)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("device", ["laptop", "phone"])
async def test_p8_nobody_is_champion_of_a_final_that_nobody_played(hall, game, device):
    rules = {"dice": 5, "window": 0} if game == "cup" else {}
    organiser = await hall.open(game=game, rules={"grace": 0.3, **rules}, rounds=1, final=2)
    for name in ALL.split():
        await getattr(hall, device)(name, playing=False)
    organiser.start()
    organiser.record(events.Corrected(organiser.state.matches[0].id, {1: 1, 2: 2, 3: 3, 4: 4}))
    for name in ("Ann", "Bo"):
        await hall.vanish(name) if device == "laptop" else hall.lock(name)
    await until(lambda: hall.board.absent == ("Ann", "Bo"))
    organiser.start()
    assert hall.board.waiting_for_room
    hall.go_on()
    hall.call_last_hand()
    await hall.phase("over")
    final = hall.board.tables[-1]
    assert (final.places, final.ending, hall.board.champion) == ({}, "no result", None)
    assert hall.notices == [
        "The final has no result, since nobody moved: undo that, or set its result."
    ]
    organiser.record(events.Undone(new_table_id()))
    assert hall.board.phase == "final"


async def test_leaving_pass_the_cup_while_ahead_does_not_win_it(hall):
    rules = {"dice": 5, "window": 0, "grace": 1}
    await hall.open(game="cup", rules=rules, rounds=1, final=0, table_size=2, start_at=4)
    for name in ALL.split():
        await hall.laptop(name, playing=False)
    await hall.bidding()
    opener = hall.players[hall.view().table.game.turn].entry
    caller = hall.players[next(s for s in hall.view().table.game.seats if s != opener.me)].entry
    await until(lambda: opener.table and opener.table.view.legal)
    opener.table.play(Bid(5, 6), opener.table.view.table.step)
    await until(lambda: caller.table and Call() in caller.table.view.legal)
    caller.table.play(Call(), caller.table.view.table.step)
    await until(lambda: hall.view().table.game.hand == 2 and hall.view().phase == "bidding")
    leader, trailer = hall.view().table.game.places
    await hall.vanish(leader)
    hall.players[trailer].play_on()
    await until(lambda: hall.board.tables[0].places)
    assert hall.board.tables[0].places == {trailer: 1, leader: 2}
    assert hall.board.tables[0].ending == "defaulted"
