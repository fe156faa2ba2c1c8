"""A night on loopback, with real tables, phones and laptops."""

import pytest

from raider_tui.engine.moves import Bid, Call
from raider_tui.engine.tournament import events, night
from raider_tui.engine.tournament.state import Tournament
from raider_tui.net.crowd import CrowdScores, Guesser
from raider_tui.net.event.tournament import snapshot, store
from raider_tui.net.history.library import read_library
from raider_tui.net.season.ratings import Ratings
from raider_tui.net.table import acts
from tests.net.lan.room import until

from .scripted_night import ScriptedNight
from .test_night_rules import GAMES, run


def points(board):
    return {row.name: (row.points, row.games) for row in board.standings}


def to_move(players):
    seats = filter(None, (player.entry.table for player in players))
    return next((s for s in seats if s.view.legal and s.view.table.game.turn == s.view.me), None)


async def test_n3_someone_who_is_out_plays_on_while_their_old_table_goes_on(hall):
    organiser = await hall.open(night=True, table_size=3)
    await hall.phones("Ann Bo Cy Di Ed Flo", playing=False)
    for name in ("Gus", "Hal", "Ivy"):
        await hall.laptop(name, playing=False)
    organiser.start()
    await hall.bidding()
    first = hall.board.current
    for table in first:  # one hand at each, whose caller or bidder is then out
        players = [hall.players[name] for name in table.seats]
        for kind in (Bid, Call):
            seat = await until(lambda players=players: to_move(players))
            step = seat.view.table.step
            seat.play(next(move for move in seat.view.legal if isinstance(move, kind)), step)
            await until(lambda seat=seat, step=step: seat.view.table.step != step)
    await until(lambda: len(hall.board.current) == 4)
    *old, new = hall.board.current
    assert set(new.seats) == {name for table in old for name in table.released}
    assert {points(hall.board)[name] for name in new.seats} == {(0, 1)}
    await until(lambda: all(len(hall.players[name].tables) == 2 for name in new.seats))
    organiser.record(events.Ended())
    hall.play_on()
    await hall.phase("over")
    assert [table.ending for table in hall.board.tables] == ["played"] * 4


async def test_n4_resigning_gains_no_point(hall):
    organiser = await hall.open(night=True, game="dudo")
    await hall.phones("Ann Bo Cy Di", playing=False)
    organiser.start()
    await hall.bidding()
    await hall.move(Bid)
    seat = await until(hall.to_move)
    quitter = seat.view.me
    seat.ask(acts.Resign())
    await until(lambda: quitter in hall.view().table.game.leaving)
    await until(lambda: hall.to_move() not in (None, seat))
    await hall.move(Call)
    await until(lambda: len(hall.board.current[0].released) == 2)
    [loser] = set(hall.board.current[0].released) - {quitter}
    assert (points(hall.board)[quitter], points(hall.board)[loser]) == ((0, 1), (1, 1))
    organiser.record(events.Ended())
    hall.play_on()
    await hall.phase("over")
    assert (points(hall.board)[quitter], points(hall.board)[loser]) == ((0, 1), (1, 1))


async def test_a_crash_loses_no_person_game_or_point_and_all_of_it_counts_in_the_season(hall):
    organiser = await hall.open(night=True)
    await hall.phones("Ann Bo Cy")
    await hall.laptop("Di")
    organiser.start()
    await until(lambda: hall.organiser.state.night.tables > 1)
    for player in hall.players.values():
        player.playing = False
    await until(lambda: hall.board.current)
    await hall.bidding()
    hall.players["Bo"].entry.rest(True)
    before, step = hall.board, hall.view().table.step
    await hall.crash()

    organiser = await hall.resume(night=True)
    assert points(hall.board) == points(before) and hall.board.entrants[1].resting
    await hall.bidding()
    assert (hall.board.current[0].id, hall.view().table.step) == (before.current[0].id, step)
    organiser.record(events.Ended())
    hall.play_on()
    await hall.phase("over")

    games = store.every_game(store.latest())
    assert [match.ending for match in games] == ["played"] * before.current[-1].number
    earned = sum(a < b for m in games for a in m.places.values() for b in m.places.values())
    assert sum(row.points for row in hall.board.standings) == earned
    assert hall.board.night.winners and hall.board.night.awards
    await hall.players["Di"].entry.leave()
    await organiser.leave()
    assert {game.table for game in read_library().games} == {match.id for match in games}
    season = Ratings().season()
    assert [len(career.games) for _, career in season.standings()] == [len(games)] * 4


@pytest.mark.parametrize("device", ["laptop", "phone"])
async def test_someone_who_quits_in_mid_game_is_not_waited_for_and_can_come_back(hall, device):
    organiser = await hall.open(night=True)
    await hall.phones("Ann Bo", playing=False)
    cy = await getattr(hall, device)("Cy", playing=False)
    organiser.start()
    await hall.bidding()
    await hall.move()
    while (await until(hall.to_move)).view.me != "Cy":  # or a rival might go out before him
        await hall.move()
    cy.entry.go_home()
    await cy.entry.leave()
    await until(lambda: hall.view().table.members["Cy"].away)
    hall.play_on()
    await until(lambda: hall.organiser.state.night.tables > 1)
    assert hall.board.current[-1].seats in (("Ann", "Bo"), ("Bo", "Ann"))
    assert points(hall.board)["Cy"] == (0, 1)
    await getattr(hall, device)("Cy")
    await until(lambda: hall.board.row_of("Cy").games > 1)
    assert len(hall.board.entrants) == 3


async def test_the_best_guesser_gets_an_award_which_a_restart_does_not_change(hall):
    def guessed(*best):
        hall.organiser.share_crowd("page", CrowdScores({}, tuple(Guesser(*each) for each in best)))
        hall.organiser.step()
        return [(award.title, *award.names) for award in hall.board.night.awards]

    organiser = await hall.open(night=True)
    await hall.phones("Ann Bo")
    organiser.record(events.Ended())
    assert guessed(("Cy", 3, 4), ("Di", 1, 4)) == [("Best guesser", "Cy")]
    await hall.crash()
    await hall.resume(night=True)
    assert guessed(("Di", 1, 4)) == [("Best guesser", "Cy")]
    assert guessed(("Player 1", 3, 4), ("Di", 1, 4)) == [("Best guesser", "Player 1")]


class StoredNight(ScriptedNight):
    def __init__(self):
        def course(match):
            return [(each, 2) for each in match.entrants]

        super().__init__(GAMES[0], course, table_size=2, start_at=16)
        self.path = store.create(self.founding)
        self.writer = store.Writer(store.read(self.path))
        for _ in range(16):
            self.enter()

    def store(self, record):
        self.writer.append(record)


def test_resuming_a_long_night_folds_only_its_end_and_needs_no_snapshot(monkeypatch):
    monkeypatch.setattr(store, "sync", lambda _: None)
    room = StoredNight()
    room.director.record(events.Announced("Pizza"))
    run(room, 120)
    room.writer.close()
    stored = store.read(room.path)
    assert stored.tournament == room.state and stored.folded < 100
    assert len(store.every_game(stored)) == room.state.night.tables > 2 * night.KEPT
    cache = room.path.with_suffix(".snapshot")
    whole = cache.read_bytes()
    other = snapshot.Snapshot(stored.size, 1, Tournament(room.state.plan, "another"))
    for spoil in (lambda: cache.write_bytes(whole[:-9]), lambda: snapshot.save(room.path, other)):
        spoil()
        again = store.read(room.path)
        assert again.tournament == room.state and again.folded > 100
