"""The forms remember, and the home screen opens an evening as it was last time."""

import json

import pytest

from raider_tui.engine.games import make_rules
from raider_tui.engine.tournament.plan import Plan
from raider_tui.net.event.tournament import store
from raider_tui.tui.commands import play
from raider_tui.tui.commands.parser import parse
from raider_tui.tui.last_time import LastEvent, last_setup, last_times, remember, remember_as_played
from raider_tui.tui.resumable import Resumable
from raider_tui.tui.table_plan import TablePlan
from raider_tui.tui.wifi import Wifi
from tests.net.lan.conftest import room  # noqa: F401
from tests.net.season.club import Club

from .tavern import LOOPBACK, visit

INN = TablePlan(make_rules("dudo", "quick"), bots=1, level="hard", name="[b]Inn", private=True)


async def choose(guest, dial):
    while guest.app.screen.dials.current != dial:
        await guest.press("down")


async def test_a_table_is_opened_again_with_one_key_and_its_form_remembers():
    async with visit() as ann:
        await ann.press("g")
        await ann.sees("Nothing has been hosted")
        assert "Same as last time" not in ann.text
        await ann.press("h")
        await ann.reaches("TableForm")
        for dial, keys in (("game", ["left"]), ("bots", "2"), ("name", "Inn"), ("minutes", "12")):
            await choose(ann, dial)
            await ann.press(*keys)
        await ann.press("enter")
        await ann.reaches("LobbyScreen")
        first = ann.table
    assert (first.name, len(first.bots), first.minutes) == ("Inn", 2, 12)
    async with visit() as ann:
        await ann.press("h")
        await ann.sees("Dudo", "Inn", "12 minutes")
        await ann.press("escape")
        await ann.click("Same as last time")
        await ann.reaches("LobbyScreen")
        again = ann.table
    assert again.id != first.id
    assert (again.name, again.rules, len(again.bots), again.minutes) == ("Inn", first.rules, 2, 12)


async def test_what_was_changed_in_the_lobby_is_remembered_once_it_is_played(friends):
    remember("table", INN)
    async with visit() as ann:
        await ann.click("Same as last time")
        await ann.reaches("LobbyScreen")
        for line in ("game raider quick", "add bot easy", "start"):
            seq = ann.view.seq
            ann.app.controller.give(line)
            await ann.until(lambda seq=seq: ann.view.seq > seq)
        await ann.reaches("GameScreen")
        played = ann.table
    kept = last_setup("table")
    assert kept == INN.but(rules=played.rules, bots=2) and kept.rules.dice == 3
    remember_as_played((await friends.host()).view.table, True, "")  # another's, handed over
    assert last_setup("table") == kept


async def test_a_tournament_is_opened_again_and_the_latest_evening_is_offered_first(room):  # noqa: F811
    remember("table", INN)
    plan = Plan(rules=make_rules("dudo"), title="Friday", rounds=2, minutes=7.5)
    remember("tournament", LastEvent(plan, expected=24))
    async with visit() as ann:
        await ann.press("t")
        await ann.sees("Friday", "24 people at 6 tables")
        await choose(ann, "minutes")
        await ann.press("right")
        assert ann.app.screen.plan.minutes == 8
        await ann.press("escape", "g")
        await ann.sees("Tournament: Friday", "2 rounds", "Table: [b]Inn", "1 bot · private")
        await ann.press("enter")
        await ann.reaches("OrganiserScreen")
        assert store.latest().founding.plan == plan


async def test_a_night_comes_back_with_its_wifi_whose_password_is_asked_for_and_not_stored(
    room,  # noqa: F811
    home,
):
    async with visit() as ann:
        await ann.press("n")
        await ann.reaches("TournamentForm")
        for dial, keys in (("title", "Fri"), ("wifi", "Den"), ("password", "swordfish")):
            await choose(ann, dial)
            await ann.press(*keys)
        await ann.press("enter")
        await ann.sees("Fri", "Gathering")
    first = store.latest().founding
    assert not [f for f in home.rglob("*") if f.is_file() and b"swordfish" in f.read_bytes()]
    async with visit() as ann:
        await ann.press("n")
        await ann.sees("Fri", "Den")
        await ann.press("escape")
        await ann.reaches("HomeScreen")
        assert ann.app.wifi == Wifi()
        await ann.press("g")
        await ann.sees('the code that joins "Den"')
        await ann.answer("short")
        await ann.sees("8 to 64 characters")
        await ann.answer("swordfish")
        await ann.sees("Fri", "Gathering")
        assert ann.app.wifi == Wifi("Den", "swordfish")
    assert [each.founding.plan for each in store.readable()] == [first.plan] * 2
    assert first.plan.night


async def test_a_number_can_be_typed_and_one_out_of_range_opens_nothing():
    async with visit() as ann:
        await ann.press("t")
        await ann.reaches("TournamentForm")
        await choose(ann, "expected")
        await ann.press("2", "enter")
        await ann.sees("Type a whole number from 4 to 128.")
        await ann.press("4")
        await ann.sees("24 people at 6 tables")
        await choose(ann, "rounds")
        await ann.press("1", ".", "5", "enter")
        await ann.sees("Type a whole number from 1 to 20.")
        assert not store.paths()


async def test_the_command_line_is_remembered_and_keeps_its_own_defaults(monkeypatch):
    monkeypatch.setattr(play, "_play", lambda _, opener: opener("Bo"))
    remember("table", INN)
    for flags, kept in ((["--json"], INN), (["--bots", "3"], TablePlan(make_rules(), bots=3))):
        session = await play.host(parse(["host", "--port", "0", "--interface", LOOPBACK, *flags]))
        await session.leave()
        assert (session.view.table.rules, session.view.table.private) == (make_rules(), False)
        assert last_setup("table") == kept


@pytest.mark.parametrize("damage", ["text", "bots", "rules", "version"])
def test_a_file_that_cannot_be_used_is_named_and_left_alone(home, damage):
    remember("table", INN)
    path = home / "last-time.json"
    stored = json.loads(path.read_text())
    setup = stored["latest"]["table"]["setup"]
    {"bots": setup, "rules": setup["rules"]}.get(damage, stored).update(
        {"bots": 99, "dice": 0, "version": 1 + (damage == "version")}
    )
    path.write_text(text := json.dumps(stored)[damage == "text" :])
    assert last_times() == {}
    assert "last-time.json" in remember("table", INN)
    assert path.read_text() == text


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (150, 42)])
async def test_the_fullest_home_screen_shows_every_choice(size, monkeypatch, home):
    (home / "tables").mkdir(parents=True)
    remember("table", INN)
    unfinished = [Resumable("Ann", Club(("Ann", "Bo")).table)]
    monkeypatch.setattr("raider_tui.tui.resumable.resumable", lambda _: unfinished)
    async with visit(size=size) as ann:
        await ann.sees("Resume", "Same as last time", "Settings", "quit")
        await ann.until(
            lambda: "doctor" in ann.text.lower().splitlines()[-1] or "Doctor" in ann.text
        )
        await ann.until(lambda: not ann.app.focused.max_scroll_y)
