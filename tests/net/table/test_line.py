"""T4: a table takes turns when more than eight want to play."""

from collections import Counter
from random import Random

import pytest

from raider_tui.engine import make_rules
from raider_tui.net import limits
from raider_tui.net.errors import TableFull
from raider_tui.net.lan.listing import Listing
from raider_tui.net.table import acts, reducer
from raider_tui.net.table.checkpoint import compared
from raider_tui.net.table.line import games_to_wait, in_line
from tests.net.simulation.party import Party
from tests.tui.table.rig import EIGHT, Rig


def lobby(*extra, game="raider", **rules):
    rig = Rig(game, EIGHT, **rules).act("Ann", acts.Cancel())
    for name in extra:
        rig.arrive(name)
    return rig


def play(rig, order=None):
    """A game in which the seats go out in this order, and the rest in the order of sitting."""
    if not rig.table.running:
        rig.act("Ann", acts.Start())
    seats = rig.game.seats
    for seat in [*dict.fromkeys([*(n for n in order or () if n in seats), *seats])][:-1]:
        if rig.table.in_game(seat):
            rig.act(seat, acts.Resign())
    assert not rig.table.running
    return set(seats)


def test_a_ninth_waits_in_the_lobby_and_takes_the_seat_of_the_first_out():
    rig = lobby("Ivy")
    assert (rig.table.names("seated"), in_line(rig.table)) == ([*EIGHT], ["Ivy"])
    assert (Listing.of(rig.table, True).waiting, Listing.of(rig.table, True).free) == (1, 0)
    play(rig, ["Flo"])
    assert in_line(rig.table) == ["Flo"]
    assert play(rig, ["Ivy", "Cy"]) == {*EIGHT, "Ivy"} - {"Flo"}
    assert in_line(rig.table) == ["Cy"]  # Ivy went out sooner, but has played only one


@pytest.mark.parametrize("people", [9, 12, 16, 17, 25])
def test_everyone_plays_as_often_and_is_dealt_in_when_they_were_told(people):
    rng, rig = Random(people), lobby(*(f"Guest {n}" for n in range(people - 8)))
    played, promised = Counter(dict.fromkeys(rig.table.members, 0)), {}
    for number in range(9):
        rig.act("Ann", acts.Start())
        seats, line = rig.game.seats, in_line(rig.table)
        assert all(promised.pop(name, number) == number for name in seats)
        for name in line:
            due = number + 1 + games_to_wait(rig.table, name)
            assert promised.setdefault(name, due) == due
        played.update(play(rig, rng.sample(seats, 8)))
        assert set(line[:8]) <= set(rig.table.names("seated"))
        assert max(played.values()) - min(played.values()) <= 2


def test_someone_who_arrives_between_games_plays_before_anyone_plays_again():
    rig = lobby()
    play(rig, ["Di", "Bo"])
    rig.arrive("Ivy").arrive("Jo")
    assert in_line(rig.table) == ["Bo", "Di"]
    rig.act("Hal", acts.Leave())
    assert in_line(rig.table) == ["Di"]  # the last to make way has the seat back


def test_someone_who_played_and_is_out_of_touch_makes_way_for_someone_who_is_there():
    rig = lobby("Ivy", "Jo")
    play(rig, ["Di", "Bo"])
    assert in_line(rig.table) == ["Bo", "Di"]
    for name in ("Hal", "Ivy", "Bo"):
        rig.act(reducer.HOST, acts.Noticed(name, "dropped"))
    rig.act("Ann", acts.Start())
    assert set(in_line(rig.table)) == {"Bo", "Hal"}  # Ivy has waited, and is waited for
    assert {"Di", "Ivy"} <= set(rig.game.seats)


def test_the_line_keeps_its_order_once_the_game_starts_and_when_it_is_cancelled():
    rig = lobby("Ivy")
    play(rig, ["Di"])
    rig.act("Ann", acts.Start()).arrive("Jo")
    assert in_line(rig.table) == ["Di", "Jo"]
    rig.act("Jo", acts.Leave()).act("Ann", acts.Cancel())
    assert in_line(rig.table) == ["Di"]


@pytest.mark.parametrize("trick", ["stand up", "quit"])
def test_going_and_coming_back_jumps_no_line(trick):
    rig = lobby("Ivy")
    play(rig, ["Di"])
    if trick == "quit":
        rig.act("Di", acts.Leave()).act("Di", acts.Join(rig.table.members["Di"].key, ()))
    else:
        rig.act("Di", acts.Sit(False)).act("Di", acts.Sit())
    assert in_line(rig.table) == ["Di"]


def test_a_place_in_line_outlasts_a_locked_phone_and_a_closed_lid():
    rig = lobby("Ivy")
    rig.act("Pip", acts.Join(b"p" * 32, (), at="Ann")).arrive("Jo").act("Ann", acts.Start())
    rig.lock("Pip").act("Pip", acts.GoneHome())
    rig.drop("Ivy").act(reducer.HOST, acts.Noticed("Ivy", "gone"))
    assert in_line(rig.table) == ["Jo"]
    rig.act("Pip", acts.InTouch()).arrive("Ivy")
    assert in_line(rig.table) == ["Ivy", "Pip", "Jo"]


@pytest.mark.parametrize("game", ["raider", "cup"])
def test_a_bot_gives_its_seat_to_a_person_and_has_it_back_when_they_go(game):
    party = Party(game, people=1, bots=7, pause=30)
    last = party.table.bots[-1]
    if game == "cup":
        party.start().play("Ann: 5x6")
    party.arrive("Ivy")
    party.until(lambda: "Ivy" in party.table.names("seated"))
    assert party.table.names("queued") == [last] and in_line(party.table) == []
    party["Ivy"].leave()
    party.until(lambda: last in party.table.names("seated"))


@pytest.mark.parametrize("waiting", [(), ("Ivy",)])
def test_pass_the_cup_ends_after_two_rounds_each_only_if_someone_waits(waiting):
    rig = lobby(*waiting, game="cup", window=0).act("Ann", acts.Start())
    while rig.table.running and rig.game.hand < 18:
        rig.moves("cast", "1x2", "call")
    assert rig.game.hand == (16 if waiting else 18)
    assert set(waiting) <= set(rig.table.names("seated"))


def test_a_table_of_an_earlier_release_keeps_its_rules():
    table = compared(lobby().table.but(version=2), 2)
    join = acts.Join(b"i" * 32, ())
    with pytest.raises(TableFull):
        reducer.apply(table, "Ivy", join)
    table = reducer.apply(reducer.apply(table, "Ann", acts.Start()), "Ivy", join)
    for seat in EIGHT[1:]:
        table = reducer.apply(table, seat, acts.Resign())
    assert not table.running and table.names("queued") == ["Ivy"]
    assert compared(table, 2).members == table.members
    assert reducer.apply(table, "Ann", acts.Configure(make_rules())).names("seated") == [*EIGHT]


def test_the_table_hears_of_a_refusal_but_not_of_every_knock(monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 2)
    party = Party(people=2)
    party.referee.honest = False
    for name in ("Ivy", "Jo"):
        party.arrive(name)
        assert "is full" in party.errors[name]
    assert len(party.acts(acts.TurnedAway)) == 1
