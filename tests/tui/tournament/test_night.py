"""A night at its own laptop: the typed words, the `night` line, the screens and the results."""

import csv
import io
import json
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.moves import Bid, Call
from raider_tui.engine.tournament import events
from raider_tui.net.event.tournament import store
from raider_tui.net.season.events import read_events
from raider_tui.net.season.ratings import Ratings
from raider_tui.net.table import acts, reducer
from raider_tui.tui.actions.command import Actor
from raider_tui.tui.app.destination import Joining
from raider_tui.tui.app.history.wording import events_text
from raider_tui.tui.cli import main
from raider_tui.tui.present.seats import waiting_seat
from raider_tui.tui.present.tournament import next_for
from raider_tui.tui.tournament.organiser_lines import OrganiserLines
from raider_tui.tui.tournament.venue import EventOptions, RunningEvent
from tests.net.event.tournament.hall import quick_plan
from tests.net.event.tournament.test_store import NIGHT
from tests.net.lan.room import until
from tests.tui.app.tavern import visit
from tests.tui.table.rig import Rig
from tests.tui.typed import give, menu_ids

from .test_lines import Keyboard, typed


def entrant(hall, name):
    entry = hall.players[name].entry
    return Actor(entry.table, entry, entry)


async def lines_of(venue, *lines):
    return [json.loads(line) for line in (await typed(venue, *lines, json=True)).splitlines()]


async def test_the_night_line_follows_people_tables_and_points(hall):
    venue = RunningEvent(await hall.open(night=True, minutes=10))
    await hall.phones("Ann Bo Cy Di", playing=False)
    give(entrant(hall, "Cy"), "rest")
    hall.lock("Di")
    await until(lambda: hall.board.absent)
    lines = await lines_of(venue, "start", "add 5 minutes", "game dudo", "quit")
    first, *_, last = (line for line in lines if line["type"] == "night")
    assert (first["phase"], first["seconds_left"], first["tables"]) == ("gathering", None, [])
    assert first["people"] == {"Ann": "free", "Bo": "free", "Cy": "resting", "Di": "absent"}
    assert last["people"] == {"Ann": "playing", "Bo": "playing", "Cy": "resting", "Di": "absent"}
    assert (last["phase"], last["game"]) == ("playing", "dudo") and 880 < last[
        "seconds_left"
    ] <= 900
    [table] = last["tables"]
    assert table | {"seats": sorted(table["seats"])} == {
        "number": 1,
        "game": "raider",
        "seats": ["Ann", "Bo"],
        "places": None,
    }
    assert (hall.board.rules.dice, hall.board.rules.grace) == (3, 600)

    await hall.bidding()
    give(entrant(hall, "Cy"), "back")
    assert next_for(hall.players["Cy"].entry) == (
        "You are in. You play in the next game, as soon as this one ends."
    )
    lines = await lines_of(venue, "end", "result 1: Bo, Ann")
    closing, over = [line for line in lines if line["type"] == "night"][-2:]
    assert (closing["phase"], over["phase"], over["winners"]) == ("closing", "over", ["Bo"])
    assert over["standings"][0] == {"place": 1, "name": "Bo", "points": 1, "wins": 1, "games": 1}
    assert next_for(hall.players["Bo"].entry).endswith("with 1 point. You win the night!")


async def test_a_shared_night_is_shared_in_the_history_and_the_season(hall):
    organiser = await hall.open(night=True)
    await hall.phones("Ann Bo Cy", playing=False)
    organiser.start()
    await hall.bidding()
    await lines_of(RunningEvent(organiser), "end", "result 1: Bo = Cy, Ann")
    [event], _ = read_events()
    assert event.winners == ("Bo", "Cy")
    game = SimpleNamespace(organiser=event.organiser)
    assert events_text([game], [event]).endswith(", won by Bo and Cy")
    season = Ratings().season()
    assert [season.winners_of(evening) for evening in season.evenings] == [["bo", "cy"]]


async def test_each_is_offered_only_a_nights_commands(hall):
    organiser = await hall.open(night=True, minutes=10)
    await hall.phones("Ann Bo", playing=False)
    organiser.start()
    await hall.bidding()
    laptop = RunningEvent(organiser).actor()
    offered = set(menu_ids(laptop))
    assert {"end", "event_game", "event_rules", "add_minutes", "pause"} <= offered
    assert not {"start", "add_round", "skip_to_final"} & offered
    for line, why in (("swap Ann = Bo", "not swapped"), ("replay 0 1", "not replayed")):
        with pytest.raises(RaiderError, match=why):
            give(laptop, line)
    assert "rest" in menu_ids(entrant(hall, "Ann"))
    give(entrant(hall, "Ann"), "rest")
    assert {"rest", "come_back"} & set(menu_ids(entrant(hall, "Ann"))) == {"come_back"}


async def test_the_laptops_own_person_plays_in_a_line_mode_and_is_back_after_a_restart(hall):
    organiser = await hall.open(night=True)
    await hall.phone("Bo", playing=False)
    venue, keyboard = RunningEvent(organiser), Keyboard("play Ann", "start", json=True)
    await OrganiserLines(venue, keyboard.terminal).run()
    await hall.bidding()
    seat = await until(lambda: venue.own_player.entry.table)
    cup = await until(lambda: seat.view.cup)
    assert f'"cup": {list(cup)}' in (await typed(venue, json=True)).replace('":[', '": [')
    organiser.tell_ratings({venue.own_player.entry.key: "Your rating: 1016."})
    await until(lambda: venue.own_player.entry.rating)
    assert "Your rating: 1016." in await typed(venue, json=True)
    await venue.close()

    venue = RunningEvent(await hall.resume(night=True))
    hall.push_async_callback(venue.close)
    await venue.own_player.come_back()
    seat = await until(lambda: venue.own_player.entry.table)
    assert await until(lambda: seat.view.cup) == cup


async def test_the_home_screen_opens_one_with_its_usual_rules(room):
    async with visit(size=(120, 36)) as ann:
        await ann.press("n")
        await ann.sees("Run a game night", "16 people at 4 tables")
        await ann.press("enter")
        await ann.reaches("NightScreen")
        await ann.sees("Game night", "Gathering", "Raider Dice, quick", "j plays on this laptop")
        rules = store.latest().founding.plan.rules
        assert (rules.clock, rules.dice) == (30, 3)
        await ann.press("s")
        await ann.sees("A night needs 2 people")
        await ann.press("o")
        await ann.reaches("OrganiserScreen")
        await ann.press("w", "q")
        await ann.reaches("HomeScreen")
        store.organiser_lock().release()


@asynccontextmanager
async def playing_at_the_laptop(hall):
    setup = EventOptions(quick_plan(night=True), port=0, night=True)
    async with visit(size=(120, 36), night=setup) as ann:
        await ann.reaches("NightScreen")
        hall.organiser = ann.app.controller.venue.organiser
        await hall.phone("Bo", playing=False)
        await ann.press("j")
        await ann.sees("Your dice will show")
        await ann.press("enter")
        await until(lambda: len(hall.board.entrants) == 2)
        await ann.press("s")
        await ann.reaches("TableScreen")
        yield ann


async def test_the_laptops_own_person_goes_from_the_wall_to_their_table_and_back(hall):
    async with playing_at_the_laptop(hall) as ann:
        hall.organiser.record(
            events.Ended(), events.Corrected(hall.board.current[0].id, {1: 1, 2: 2})
        )
        await ann.reaches("NightScreen")
        await ann.sees("Bo wins the night")


async def test_their_turn_brings_the_laptops_own_person_back_from_the_lists(hall):
    async with playing_at_the_laptop(hall) as ann:
        own, bo = ann.app.screen.source, await until(lambda: hall.players["Bo"].entry.table)
        await until(lambda: own.view.legal or bo.view.legal)
        if own.view.legal:
            own.play(own.view.legal[0], own.view.table.step)
        await until(lambda: bo.view.legal and not own.view.legal)
        assert "is back" not in ann.text
        await ann.press("m", "o")
        await ann.reaches("OrganiserScreen")
        await ann.sees("w back")
        bo.play(bo.view.legal[0], bo.view.table.step)
        await ann.reaches("TableScreen")


@pytest.fixture
def stored_night(home):
    (home / "tournaments").mkdir(parents=True)
    (home / "tournaments" / f"{11:020x}.log").write_bytes(NIGHT.read_bytes())


def test_results_in_every_form(stored_night, capsys):
    def results(*flags):
        assert main(["results", *flags]) == 0
        return capsys.readouterr().out

    line = json.loads(results("--json"))
    assert (line["type"], line["phase"], line["winners"]) == ("night", "over", ["Ann"])
    assert [(table["game"], table["places"]) for table in line["tables"]] == [
        ("raider", {"Ann": 1, "Bo": 2, "Cyril": 3}),
        ("dudo", {"Ann": 1, "Bo": 2}),
    ]
    bluff = "got away with 3 fives, with 1 there"
    assert line["awards"][0] == {"title": "Best bluff", "names": ["Bo"], "figure": bluff}
    for page in (results(), results("--html")):
        assert all(each in page for each in ("Ann wins the night.", bluff, "Raider Dice and Dudo"))
    rows = list(csv.reader(io.StringIO(results("--csv"))))
    assert rows[2] == ["2", "Bo", "1", "0", "2", "Best bluff", ""]
    assert json.loads(results("--list", "--json"))["kind"] == "night"


@pytest.mark.parametrize(
    ("words", "status", "why"),
    [
        ("--resume", 1, "No night has been run"),
        ("--resume --game cup", 2, "as the night was set up"),
        ("--start-at 1", 2, "2 to 128"),
        ("--rounds 2", 2, "--rounds"),
        ("--game cup --preset quick", 2, "quick"),
        ("--rule opener=Ann", 2, "A night passes the first bid round"),
    ],
)
def test_wrong_flags_are_refused(words, status, why, capsys):
    assert main(["night", *words.split(), "--plain", "--interface", "127.0.0.1"]) == status
    assert why in capsys.readouterr().err


async def test_a_terminal_entrant_is_told_their_table_and_then_what_comes_next(hall):
    organiser = await hall.open(night=True)
    await hall.phones("Bo Cy", playing=False)
    async with visit(size=(120, 36), joining=Joining(organiser.addresses[0])) as ann:
        await ann.sees("You are in. Play starts when the host says")
        organiser.start()
        await ann.reaches("TableScreen")
        await ann.sees("at table 1.")
        await hall.bidding()
        ann.app.clear_notifications()
        ann.app.controller.give("rest")
        ann.app.controller.give("resign", agreed=True)
        await until(lambda: not hall.view().table.in_game("Ann") or hall.view().table.game.leaving)
        await hall.move(Bid)
        await hall.move(Call)
        await ann.sees("You are resting")


def finished_table():
    rig = Rig(seats=("Ann", "Bo"), dice=1)
    rig.play_out("Ann")
    return rig.table.but(reserved={name: each.key for name, each in rig.table.members.items()})


def test_a_late_move_is_told_to_wait_for_the_next_table():
    table = finished_table()
    with pytest.raises(RaiderError, match="The game is over: wait to be seated again"):
        reducer._play(table, "Bo", acts.Play(step=table.step, move=Call()))


def test_nobody_is_offline_at_an_events_table_once_its_game_is_over():
    table = finished_table().with_member("Bo", link="dropped")
    assert waiting_seat(table, "Bo", None).presence == ""
    assert waiting_seat(table.but(reserved={}), "Bo", None).presence == "offline"


async def test_warnings_keep_off_the_menu_and_private_ones_off_the_wall(hall):
    setup = EventOptions(quick_plan(night=True), port=0, night=True)
    async with visit(size=(80, 24), night=setup) as ann:

        def shown(words):
            return any(words in each.message for each in ann.app._notifications)

        await ann.reaches("NightScreen")
        organiser = hall.organiser = ann.app.controller.venue.organiser
        await hall.laptop("Bo")
        await hall.laptop("Cy")
        organiser.notices.append("For anyone")
        await until(lambda: shown("For anyone"))
        assert not shown("one address")
        await ann.press("o")
        await until(lambda: shown("one address"))
        lists = ann.app.screen
        await ann.press("m")
        await until(lambda: ann.app.screen is not lists)
        organiser.notices.append("Later")
        lists.draw()
        assert organiser.notices == ["Later"] and not shown("one address")
        await ann.press("escape")
        await until(lambda: shown("Later"))
