"""The places in a game that has to be stopped."""

import os

import pytest

from raider_tui.engine.games import GAMES, make_rules
from raider_tui.engine.moves import Bid, Call
from raider_tui.engine.tournament.state import Match, Seat
from raider_tui.net.event.tournament import table_keeper
from raider_tui.net.event.tournament.results import places_when_stopped
from raider_tui.net.protocol.statements import Proof, Statement
from raider_tui.net.table import acts
from tests.net.history.evening import NAMES, Evening
from tests.net.lan.room import until


def stop(evening, absent, stalled=True):
    seats = tuple(Seat(number, name, b"") for number, name in enumerate(evening.table.members))
    match = Match("", 1, 1, False, seats, 0, present=tuple(seat.entrant for seat in seats))
    places = places_when_stopped(evening.table, match, absent, stalled)
    return [places[seat.entrant] for seat in seats]


def four_seats(game="raider", **rules):
    evening = Evening(1, make_rules(game, changes={"opener": NAMES[0], **rules}), NAMES[:4])
    evening.start()
    evening.settle()
    return evening


@pytest.mark.parametrize("game", GAMES)
def test_the_absent_share_the_last_place_in_any_game(game):
    assert stop(four_seats(game), NAMES[1:3]) == [1, 3, 3, 1]
    assert stop(four_seats(game), NAMES[:4]) == [1, 1, 1, 1]


def test_the_absent_stay_above_someone_who_was_out_already():
    evening = four_seats(dice=1)
    evening.move(NAMES[0], "4 6")
    evening.move(evening.table.game.turn, Call())
    evening.settle()
    assert stop(evening, NAMES[1:2]) == [4, 3, 1, 1]


def test_leaving_at_a_call_costs_nobody_else_a_die():
    evening = four_seats(dice=1)
    evening.move(NAMES[0], "1 6")
    evening.move(evening.table.game.turn, Call())
    assert stop(evening, NAMES[2:4]) == [1, 1, 3, 3]


async def test_leaving_pass_the_cup_while_ahead_does_not_win_it(hall, monkeypatch):
    monkeypatch.setattr(table_keeper, "_STUCK", 0)
    rules = {"dice": 5, "window": 0, "grace": 1}
    await hall.open(game="cup", rules=rules, rounds=1, final=0, table_size=2, start_at=4)
    for name in NAMES[:4]:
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


@pytest.mark.parametrize("game", GAMES)
async def test_a_proved_cheat_ranks_last_at_once_even_after_someone_who_was_out(hall, game):
    rules = {"dice": 5, **({"window": 0} if game == "cup" else {})}
    organiser = await hall.open(game=game, rules=rules, rounds=1, final=0, start_at=4)
    cheat, honest = [await hall.laptop(name, playing=False) for name in ("Ann", "Bo")]
    _, di = await hall.phones("Cy Di", playing=False)
    await hall.bidding()
    await until(lambda: cheat.entry.table and honest.entry.table and di.entry.table)
    di.entry.table.ask(acts.Resign())
    await until(lambda: not hall.view().table.in_game("Di"))
    table, liar = hall.view().table.id, cheat.entry.table.setup.identity
    receipts = (Statement("stored", liar.key, (1, 1), os.urandom(32)) for _ in range(2))
    witness = honest.entry.table.runner
    witness.node.witness.convict(Proof(*(each.signed(table, liar) for each in receipts)))
    witness.poke()
    await hall.phase("over")
    places = hall.board.tables[0].places
    assert places.pop("Ann") == 4 > max(places.values())
    assert hall.board.standings[-1].name == "Ann" and organiser.state.matches[0].ending == "stopped"
