"""Changing a tournament's plan, and what its standings say of the cut."""

import pytest

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.tournament import events
from raider_tui.net.event.tournament import store
from raider_tui.tui.actions.menu import item_for
from raider_tui.tui.commands.parser import parse
from raider_tui.tui.commands.tournament import _plan
from raider_tui.tui.lines.tournament_news import standings_lines
from raider_tui.tui.present.tournament import event_line, next_for, timing
from raider_tui.tui.tournament.panes import people_rows
from raider_tui.tui.tournament.results import as_text, of_tournament
from raider_tui.tui.tournament.venue import RunningEvent
from raider_tui.tui.wall.picture import picture
from raider_tui.tui.wall.scene import EventInfo, WallScene
from raider_tui.tui.web.room import _standings
from tests.net.lan.room import until
from tests.tui.typed import give

from .test_lines import typed

EIGHT = "Ann Bo Cy Di Ed Flo Gus Hal"


def everywhere(organiser):
    """The standings on the wall, the page, the laptops' lists, a line mode and in the results."""
    board = organiser.board
    info = EventInfo(tournament=board, standings_only=True)
    panes = (" ".join(map(str, (row.text, row.aside))) for row in people_rows(organiser))
    texts = [str(picture(WallScene(), info, 120, 22)), str(_standings(board)), " ".join(panes)]
    texts += [" ".join(standings_lines(board)), as_text(of_tournament(store.latest()))]
    return [" ".join(text.split()) for text in texts]


async def test_games_wait_for_people_to_find_their_tables_and_seats_can_be_swapped(hall):
    organiser = await hall.open(wait=300, minutes=10)
    await hall.phones(EIGHT, playing=False)
    laptop = RunningEvent(organiser).actor()
    give(laptop, "start")
    await until(lambda: all(player.entry.table for player in hall.players.values()))
    await hall.steps(2)
    assert {table.state for table in hall.board.current} == {"seating"}
    assert timing(organiser).startswith(("play begins in 5:00", "play begins in 4:"))
    one, other = (table.seats[0] for table in hall.board.current)
    give(laptop, f"swap {one} = {other}")
    assert [table.seats[0] for table in hall.board.current] == [other, one]
    give(laptop, "start")
    await hall.bidding()
    assert hall.view().table.game.seats == hall.board.current[0].seats
    assert 570 < organiser.seconds_left(hall.board.deadline) <= 600
    await hall.move()
    with pytest.raises(RaiderError, match="too late to swap"):
        give(laptop, f"swap {one} = {other}")


async def test_time_a_round_and_another_game_are_added_and_undone(hall):
    organiser = await hall.open(rounds=1, minutes=10)
    await hall.phones("Ann Bo Cy Di", playing=False)
    laptop = RunningEvent(organiser).actor()
    give(laptop, "start")
    before = hall.board
    for line in ("add 5 minutes", "add round", "game dudo"):
        give(laptop, line)
    board = hall.board
    assert (board.deadline - before.deadline, board.rounds) == (pytest.approx(300), 2)
    assert [type(rules).__name__ for rules in (organiser.state.running[0].rules, board.rules)] == [
        "RaiderRules",
        "DudoRules",
    ]
    for _ in range(3):
        give(laptop, "undo")
    assert (hall.board.deadline, hall.board.rounds) == (before.deadline, 1)
    assert hall.board.rules == before.rules
    for line in ("add", "add five minutes", "add 0 minutes", "game chess", "rules dice=9"):
        with pytest.raises(RaiderError):
            give(laptop, line)


async def test_the_cut_its_tie_break_and_the_finals_places_are_shown_everywhere(hall):
    organiser = await hall.open(rounds=1, final=3)
    await hall.phones(EIGHT, playing=False)
    organiser.start()
    for match in organiser.state.running:
        organiser.record(events.Corrected(match.id, {e: n for n, e in enumerate(match.entrants)}))
    third, fourth = (row.name for row in hall.board.standings[2:4])
    why = f"{third} is in ahead of {fourth} by lot."
    assert all(why in text for text in everywhere(organiser))
    assert all("the cut" in everywhere(organiser)[at] for at in (0, 2, 3))
    assert _standings(hall.board)["cut"] == 3 and why in next_for(hall.players[fourth].entry)
    cut = {"place": 3, "last_in": third, "first_out": fourth, "by": "lot"}
    assert event_line(hall.board)["cut"] == cut
    organiser.start()
    final = organiser.state.final
    organiser.record(events.Corrected(final.id, {e: n for n, e in enumerate(final.entrants)}))
    assert all("final" in text.lower() for text in everywhere(organiser))
    assert [row[-1] for row in _standings(hall.board)["rows"][:4]] == ["1", "2", "3", ""]


async def test_points_that_are_certain_count_during_a_round_and_a_latecomer_is_told(hall):
    organiser = await hall.open(rounds=2)
    await hall.phones("Ann Bo Cy Di", playing=False)
    organiser.start()
    await hall.bidding()
    await hall.hand()
    await until(lambda: hall.board.has_results)
    assert [row.certain for row in hall.board.standings] == [33.33, 33.33, 33.33, 0]
    assert all("+33.3" in text or "33.3 more" in text for text in everywhere(organiser))
    leader = hall.players[hall.board.standings[0].name].entry
    assert next_for(leader).startswith("You are 1st of 4, with 0 points and 33.3 more that are")
    late = await hall.phone("Ed")
    assert next_for(late.entry) == "You are in. 1 table still to finish, then you play in round 2."


@pytest.mark.parametrize(
    ("words", "coach"),
    [("tournament", False), ("tournament --rule coach=on", True), ("night", True)],
)
def test_a_tournaments_coach_is_off_unless_asked_for(words, coach):
    assert _plan(parse(words.split()), night=words == "night").rules.coach is coach


async def test_entries_from_one_laptop_are_pointed_out_once_and_stay_in_the_list(hall):
    organiser = await hall.open()
    await hall.laptop("Ann")
    assert not organiser.notices
    await hall.laptop("Ann2")
    said = "Ann and Ann2 entered from one address, 127.0.0.1"
    assert (await typed(RunningEvent(organiser))).count(said) == 1
    await hall.crash()
    organiser = await hall.resume()
    await until(lambda: not hall.board.absent)
    assert not organiser.notices
    assert said in await typed(RunningEvent(organiser), "entrants")


async def test_a_shared_place_at_a_table_is_called_joint(hall):
    organiser = await hall.open(rounds=2)
    await hall.phones("Ann Bo Cy Di", playing=False)
    organiser.start()
    [match] = organiser.state.running
    numbers = sorted(match.entrants)
    organiser.record(events.Corrected(match.id, dict(zip(numbers, (1, 1, 3, 4), strict=True))))
    assert "You came joint 1st at your table" in next_for(hall.players["Ann"].entry)
    assert "You came 3rd at your table" in next_for(hall.players["Cy"].entry)


async def test_a_tournaments_menu_does_not_describe_a_night(hall):
    organiser = await hall.open()
    await hall.phones("Ann Bo Cy Di", playing=False)
    laptop = RunningEvent(organiser).actor()
    about = {item_for(laptop, "start").about}
    organiser.start()
    about.add(item_for(laptop, "end").about)
    assert about == {"Seat the players.", "Open no more tables."}
