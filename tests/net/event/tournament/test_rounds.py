"""Rounds seat themselves, keep time, and collect their results."""

import asyncio
import os

import pytest

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.games import GAMES
from raider_tui.engine.moves import Bid
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.plan import Plan
from raider_tui.net.event.tournament import table_keeper
from raider_tui.net.event.tournament.follower import follow
from raider_tui.net.history.summary import game_id
from raider_tui.net.history.verify import verify
from raider_tui.net.protocol.messages import Proved
from raider_tui.net.protocol.statements import Proof, Statement
from raider_tui.net.storage.table_store import folder_of
from raider_tui.net.table import acts
from tests.net.lan.room import LOOPBACK, until


async def test_laptops_and_phones_are_carried_from_sign_up_to_a_champion(hall):
    organiser = await hall.open(rounds=2, table_size=3, final=2, start_at=6, break_seconds=0)
    watcher = await follow(await hall.listing(), interface=LOOPBACK)
    hall.push_async_callback(watcher.leave)
    for name in ("Ann", "Bo", "Cy"):
        await hall.laptop(name)
    await hall.phones("Di Ed Flo")
    await hall.phase("over")
    board = hall.board
    assert [(t.round, len(t.places)) for t in board.tables] == [
        (1, 3),
        (1, 3),
        (2, 3),
        (2, 3),
        (3, 2),
    ]
    assert board.tables[-1].places[board.champion] == 1
    assert sum(row.points for row in board.standings) == 600
    for match, table in zip(organiser.state.matches, board.tables, strict=True):
        seat = next(s for s in hall.players[table.seats[0]].tables if s.view.table.id == table.id)
        await until(lambda seat=seat: seat.view.table.game.over)
        assert seat.view.table.game.places == table.places
        assert seat.view.table.game.seats[0] == table.seats[0], "the first seat bids first"
        (report,) = verify(str(folder_of(match.id, organiser.identity.key)))
        assert report.fingerprints == {game_id(match.id, 1): match.fingerprint}
    await until(lambda: not organiser.keepers)
    for feed in (watcher, *(player.entry for player in hall.players.values())):
        await until(lambda feed=feed: feed.board == hall.board and not getattr(feed, "table", None))


@pytest.mark.parametrize("game", GAMES)
async def test_p6_any_game_ends_with_the_last_hand(hall, game):
    rules = {"dice": 5, **({"window": 0} if game == "cup" else {})}
    organiser = await hall.open(game=game, rules=rules, rounds=1, final=0, start_at=4)
    await hall.phones("Ann Bo Cy Di", playing=False)
    await hall.bidding()
    hall.call_last_hand()
    await until(lambda: hall.view().table.game.last_hand)
    hall.play_on()
    await hall.phase("over")
    assert hall.players["Ann"].tables[0].view.table.game.hand == 1
    assert len(hall.board.tables[0].places) == 4 and organiser.state.matches[0].ending == "played"


async def test_p6_in_overtime_whoever_holds_the_hand_up_loses_by_it(hall, monkeypatch):
    monkeypatch.setattr(Plan, "overtime", 0)
    organiser = await hall.open(rules={"dice": 3}, rounds=1, final=0, start_at=4, minutes=10)
    await hall.phones("Ann Bo Cy Di", playing=False)
    await hall.bidding()
    await hall.move(Bid)
    idler = (await until(hall.to_move)).view.me
    for name in hall.players.keys() - {idler}:
        hall.players[name].play_on()
    monkeypatch.setattr(table_keeper, "_HURRIED", 0.5)
    organiser.ledger.state = organiser.state.but(clock=601)
    await hall.phase("over")
    game = hall.players[idler].tables[0].view.table.game
    assert game.hand == 1 and game.outcome.how != "void" and game.dice[idler] == 2
    assert hall.board.tables[0].places == game.places and hall.board.tables[0].ending == "played"


async def test_the_organiser_is_the_only_host_and_has_one_port(hall):
    organiser = await hall.open(rules={"dice": 3}, rounds=1, final=0, start_at=4)
    laptops = [await hall.laptop(name, playing=False) for name in ("Ann", "Bo", "Cy", "Di")]
    await hall.bidding()
    await hall.hand()
    for seat in (laptop.entry.table for laptop in laptops):
        assert seat.view.table.voters == ("Organiser",) and seat.setup.listener is None
        assert {link.address for link in seat.runner._links.values()} == set(organiser.addresses)


async def test_an_entrant_cannot_stop_a_game_by_having_itself_named(hall):
    await hall.open(rules={"dice": 2}, rounds=1, final=0, start_at=4)
    ann = await hall.laptop("Ann", playing=False)
    await hall.phones("Bo Cy Di", playing=False)
    await hall.bidding()
    seat, table = await until(lambda: ann.entry.table), hall.view().table.id
    who, node = seat.setup.identity, seat.runner.node
    stories = (Statement("stored", who.key, (1, 1), os.urandom(32)) for _ in range(2))
    node.replica.send(node.following.link, Proved(Proof(*(s.signed(table, who) for s in stories))))
    seat.runner.poke()
    hall.play_on()
    await hall.phase("over")
    assert (hall.board.tables[0].id, hall.board.tables[0].ending) == (table, "played")
    assert sorted(hall.board.tables[0].places.values()) == [1, 2, 3, 4]


async def test_a_fault_at_one_table_is_told_and_stops_no_other(hall, monkeypatch, faults):
    monkeypatch.setattr(table_keeper, "_REOPEN", 0.3)
    organiser = await hall.open(rounds=1, final=0, start_at=4, table_size=2)
    await hall.phones("Ann Bo Cy Di", playing=False)
    await hall.bidding()
    with monkeypatch.context() as patch:
        patch.setattr(organiser.keepers[hall.board.tables[0].id], "_open", lambda _: 1 / 0)
        organiser.hosted.sessions[hall.board.tables[0].id].runner.node.ended = True
        await until(lambda: "ZeroDivisionError" in (organiser.problem or ""))
        hall.play_on()
        await until(lambda: [table.state for table in hall.board.tables] == ["stalled", "done"])
    await hall.phase("over")
    assert [table.ending for table in hall.board.tables] == ["played"] * 2
    assert not organiser.problem and set(map(type, faults)) == {ZeroDivisionError}
    faults.clear()


async def test_a_pause_stops_the_tables_and_the_clock(hall):
    organiser = await hall.open(rounds=1, final=0, start_at=4, minutes=5)
    laptop = await hall.laptop("Ann", playing=False)
    await hall.phones("Bo Cy Di", playing=False)
    await hall.bidding()
    organiser.record(events.Paused(True))
    left = organiser.seconds_left(hall.board.deadline)
    await until(lambda: laptop.entry.table.view.phase == "paused" and laptop.entry.board.paused)
    assert organiser.seconds_left(hall.board.deadline) == left < 300
    assert laptop.entry.seconds_left(laptop.entry.board.deadline) == left
    organiser.record(events.Paused(False))
    hall.play_on()
    await hall.phase("over")


async def test_the_dropped_and_the_withdrawn_leave_their_game_and_are_not_seated_again(hall):
    organiser = await hall.open(rounds=2, final=0, table_size=5, start_at=5)
    laptop = await hall.laptop("Ann", playing=False)
    await hall.phones("Bo Cy Di Ed", playing=False)
    await hall.bidding()
    laptop.entry.withdraw()
    organiser.record(events.Dropped(hall.number("Bo")))
    await until(lambda: set(hall.view().table.game.leaving) == {"Ann", "Bo"})
    hall.play_on()
    await hall.phase("break")
    await until(lambda: not laptop.entry.table and not hall.players["Bo"].entry.table)
    assert len(hall.board.tables[0].places) == 5
    assert min(hall.board.tables[0].places[name] for name in ("Ann", "Bo")) > 1
    organiser.start()
    assert sorted(hall.board.current[0].seats) == ["Cy", "Di", "Ed"]
    assert len(hall.board.standings) == 5


async def test_a_result_can_be_set_replayed_and_undone(hall):
    organiser = await hall.open(rounds=2, final=0, start_at=4)
    players = await hall.phones("Ann Bo Cy Di", playing=False)
    await hall.bidding()
    organiser.record(events.Corrected(organiser.state.matches[0].id, {4: 1, 3: 2, 2: 3, 1: 4}))
    corrected = hall.board.standings
    assert [row.name for row in corrected] == ["Di", "Cy", "Bo", "Ann"]
    await until(lambda: not any(player.entry.table for player in players))
    organiser.record(events.Replayed(organiser.state.matches[0].id, organiser.new_id()))
    assert hall.board.phase == "round" and {row.points for row in hall.board.standings} == {0}
    hall.play_on()
    await hall.phase("break")
    assert {len(player.tables) for player in players} == {2}
    assert sum(row.points for row in hall.board.standings) == pytest.approx(200)
    organiser.record(events.Undone())
    assert hall.board.standings == corrected


@pytest.mark.parametrize(
    "request_", [acts.CallLastHand(), acts.Close(), acts.Pause(), acts.AddBot(), acts.Remove("Bo")]
)
async def test_no_entrant_has_an_owners_powers(hall, request_):
    await hall.open(start_at=4)
    ann, *_ = await hall.phones("Ann Bo Cy Di", playing=False)
    await hall.bidding()
    with pytest.raises(IllegalMove):
        ann.entry.table.ask(request_)


async def test_no_game_begins_while_someone_in_touch_is_on_their_way(hall, monkeypatch):
    monkeypatch.setattr(table_keeper, "_TOGETHER", 600)
    organiser = await hall.open(rounds=1, final=0, table_size=2)
    slow = await hall.laptop("Ann", playing=False)
    await hall.phones("Bo Cy Di", playing=False)
    may_sit, take_seat = asyncio.Event(), slow.entry._take_seat

    async def slowly(*arguments):
        await may_sit.wait()
        return await take_seat(*arguments)

    slow.entry._take_seat = slowly
    organiser.start()
    await until(lambda: sum(bool(each.entry.table) for each in hall.players.values()) == 3)
    organiser.step()
    await until(lambda: sorted(t.awaited for t in hall.board.tables) == [(), ("Ann",)])
    assert not any(hall.view(number).table.game for number in (1, 2))
    may_sit.set()
    await hall.bidding()
