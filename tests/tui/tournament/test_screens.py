"""The form, the organiser's screen and the waiting room, by their keys."""

import pytest

from raider_tui.engine.tournament import events
from raider_tui.net.event.tournament import store
from raider_tui.net.table import acts
from raider_tui.tui.app.destination import Joining
from raider_tui.tui.app.shell import RaiderApp
from raider_tui.tui.cli import main
from raider_tui.tui.tournament.organiser_screen import OrganiserScreen
from raider_tui.tui.tournament.venue import EventOptions
from raider_tui.tui.web.qr import qr_lines
from raider_tui.tui.widgets.dialog import QuestionDialog
from tests.net.event.tournament.hall import quick_plan
from tests.net.lan.room import LOOPBACK, until
from tests.tui.app.tavern import visit

from .desk import at_the_desk


async def test_the_form_says_how_long_it_takes_and_opens_the_sign_up(room):
    async with visit() as ann:
        await ann.press("t")
        await ann.sees("16 people at 4 tables take about 45 minutes")
        await ann.press(*"Cup [b]", "down", "down", "down", "right", "right")
        await ann.sees("take about 1 hour 5 minutes")
        await ann.press(*["down"] * 5, "left", "enter")
        await ann.sees("Cup [b] · Sign-up", "raider-tui join 127.0.0.1:")
        plan = store.latest().founding.plan
        assert (plan.title, plan.rounds, plan.minutes, plan.rules.dice) == ("Cup [b]", 5, 12, 3)
        await ann.press("s")
        await ann.sees("needs 4 entrants, and has 0")
        await ann.press("q")
        await ann.reaches("HomeScreen")
        store.organiser_lock().release()


@pytest.mark.parametrize(("key", "words"), [("t", '"Friday" is unfinished'), ("r", "2 entrants")])
async def test_the_home_screen_offers_to_go_on_with_an_unfinished_one(hall, key, words):
    await hall.open()
    await hall.phones("Bo Cy")
    await hall.crash()
    async with visit() as ann:
        await ann.press(key)
        await ann.sees(words)
        await ann.press("enter")
        await ann.sees("Friday · Sign-up · 2 entered", "Cy")
        await ann.press("ctrl+c")
        await ann.sees("Press that again to quit", "Every table waits")


async def test_resume_points_an_organiser_to_their_event(hall, capsys):
    await hall.open()
    await hall.phones("Bo Cy")
    await hall.crash()
    assert main(["resume", "--plain", "--name", "Ann"]) == 1
    assert capsys.readouterr().err.endswith("run raider-tui tournament --resume.\n")


async def test_the_command_offers_the_unfinished_one_first(hall):
    organiser = await hall.open()
    await hall.phones("Bo Cy")
    await hall.crash()
    app = RaiderApp(event=EventOptions(quick_plan(), port=0), interface=LOOPBACK)
    async with app.run_test() as pilot:
        await until(lambda: isinstance(app.screen, QuestionDialog) and app.takes_keys)
        await pilot.press("enter")
        await until(lambda: isinstance(app.screen, OrganiserScreen))
        assert app.screen.organiser.board.id == organiser.board.id
    assert len(store.paths()) == 1


async def test_an_entry_is_merged_or_struck_out_after_asking_and_can_be_undone(hall):
    organiser = await hall.open(rounds=1, final=2)
    await hall.phones("Bo Cy Di Ed Bo2", playing=False)
    async with at_the_desk(organiser) as desk:
        await desk.press("home", "enter", "g", "enter")
        await desk.sees("Merge Bo2 into Bo?")
        await desk.press("y")
        await desk.sees("Entrants (4)", "struck out")
        organiser.start()
        organiser.record(events.Corrected(hall.board.tables[0].id, {1: 1, 2: 2, 3: 3, 4: 4}))
        await desk.sees("Standings (4)", "corrected", "100.0*")
        await desk.press("home", "enter", "x")
        await desk.sees("Strike Bo from the standings?", "Bo leaves the standings, with 100")
        await desk.press("y")
        await desk.sees("Standings (3)")
        await desk.press("u", "y")
        await desk.sees("Standings (4)")
        await desk.press("u")
        await desk.sees("That cannot be undone")


async def test_a_result_is_changed_only_after_asking_and_can_be_undone(hall):
    organiser = await hall.open(rounds=1, final=0)
    await hall.phones("Bo Cy Di [/]Ed")
    async with at_the_desk(organiser) as desk:
        await desk.sees("4 entered", "[/]Ed")
        await desk.press("s")
        await desk.sees("is the champion")
        played = hall.board.standings
        order = [row.name for row in reversed(played)]
        for said in "ny":
            desk.app.screen.tables.focus()
            await desk.press("enter", "c")
            await desk.reaches("Prompt")
            await desk.answer("Bo, Cy")
            await desk.sees("list everyone")
            await desk.answer(", ".join(order))
            await desk.sees("Set the result of round 1, table 1")
            assert hall.board.standings == played
            await desk.press(said)
            await desk.reaches("OrganiserScreen")
        await desk.sees(f"{order[0]} is the champion")
        await desk.press("u")
        await desk.sees("Undo the correction to round 1, table 1?")
        await desk.press("y")
        await desk.until(lambda: hall.board.standings == played)


async def test_entrants_are_hidden_muted_moved_dropped_and_admitted(hall):
    organiser = await hall.open()
    await hall.phones("Rude Cy Di Ed Spare", playing=False)
    async with at_the_desk(organiser) as desk:

        async def first():
            await desk.reaches("OrganiserScreen")
            await desk.press("home", "enter")
            await desk.reaches("QuestionDialog")

        for keys in (["h"], ["m"], ["v", "enter", "y"]):
            await first()
            await desk.press(*keys)
        await desk.until(lambda: hall.players["Spare"].entry.me == "Player 1")
        assert hall.board.moderation.muted == ("player 1", "rude")
        await first()
        await desk.press("d", "y")
        await desk.sees("Entrants (3)", "withdrawn")
        await desk.press("end", "enter", "a")
        await desk.sees("Entrants (4)")
        await desk.press("a")
        await desk.reaches("Prompt")
        await desk.answer("Pizza")
        await desk.press("p")
        await desk.until(lambda: hall.board.paused and hall.board.announcement == "Pizza")


async def test_the_organiser_skips_an_absent_seat_and_goes_on_without_the_room(hall):
    organiser = await hall.open()
    await hall.phones("Bo Cy Di Ed Flo Gus", playing=False)
    hall.lock("Bo")
    async with at_the_desk(organiser) as desk:
        await desk.sees("out of touch")
        await desk.press("s")
        await desk.sees("Bo cannot be reached")
        await desk.press("y")
        await desk.sees("waiting for Bo", "Out of touch: Bo.")
        await desk.press("home", "enter", "s")
        await desk.sees("Stop waiting for Bo?")
        await desk.press("y")
        await hall.bidding()
        hall.lock("Cy Di Ed")
        await desk.sees("waiting for the room", "g go on")
        await desk.press("g")
        await desk.sees("Go on without them?")
        assert hall.board.waiting_for_room
        await desk.press("y")
        await desk.until(lambda: not hall.board.waiting_for_room)


async def test_the_qr_code_fits_the_smallest_screen(hall):
    organiser = await hall.open()
    await hall.phone("Bo", locked=True)
    organiser.set_web_url(url := "http://192.168.100.200:8047/")
    async with at_the_desk(organiser) as desk:
        await desk.sees(url, "raider-tui join")
        await desk.until(lambda: all(line in desk.text for line in qr_lines(url)))


async def test_the_wall_opens_in_the_same_window(hall):
    organiser = await hall.open(start_at=4)
    await hall.phones("Bo Cy Di Ed", playing=False)
    async with at_the_desk(organiser) as desk:
        await desk.press("w")
        await desk.reaches("EventScreen")
        await desk.until(lambda: desk.app.screen.watcher.source)
        assert desk.app.screen.watcher.source.view.table.id == hall.board.tables[0].id
        await desk.press("q")
        await desk.sees("Standings (4)")


async def test_an_entrant_is_taken_to_their_table_and_back_with_no_key(hall):
    organiser = await hall.open(rounds=2, final=0)
    await hall.phones("Bo Cy Di", playing=False)
    async with visit(joining=Joining(organiser.addresses[0])) as ann:
        await ann.sees("You are in. Round 1 starts when the organiser says")
        organiser.start()
        await ann.reaches("TableScreen")
        organiser.record(events.Announced("Pizza"))
        await ann.sees("The organiser says", "Pizza")
        organiser.record(events.Muted(1))
        organiser.record(events.Renamed(1, "Polite"))
        for name, word in (("Bo", "swearword"), ("Cy", "hello")):
            hall.players[name].entry.table.ask(acts.Say(word))
        await ann.sees("Polite", "hello")
        assert "swearword" not in ann.words
        organiser.record(events.Corrected(hall.board.tables[0].id, {1: 1, 4: 2, 2: 3, 3: 4}))
        await ann.sees("You are 2nd of 4, with 66.7 points.", "your table for round 2")
        await ann.press("escape")
        await ann.click("Withdraw")
        await ann.press("y")
        await ann.sees("You are out of the tournament")
        assert organiser.state.playing == [1, 2, 3]


async def test_a_watcher_looks_in_on_a_table(hall):
    organiser = await hall.open(start_at=4)
    await hall.phones("Bo Cy Di Ed", playing=False)
    await hall.bidding()
    async with visit(joining=Joining(organiser.addresses[0], watching=True)) as ann:
        await ann.sees("Round 1 of 3", "Table 1")
        await ann.press("tab", "enter")
        await ann.reaches("TableScreen")
        await ann.press("q")
        await ann.reaches("WaitingScreen")
    assert len(organiser.state.entrants) == 4


async def test_an_early_entrant_practises_until_their_table_is_seated(hall):
    organiser = await hall.open(start_at=4)
    async with visit(joining=Joining(organiser.addresses[0])) as ann:
        await ann.sees("You are in", "w practise")
        await ann.press("w", "p")
        await ann.reaches("LessonScreen")
        await hall.phones("Bo Cy Di", playing=False)
        await ann.reaches("TableScreen")
        assert "Bo" in ann.app.screen.source.view.table.game.seats
