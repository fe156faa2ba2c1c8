"""The organiser's typed words, with names that look like their punctuation."""

import pytest

from raider_tui.engine.errors import RaiderError
from raider_tui.tui.actions.parse import read
from raider_tui.tui.lines.interpreter import Interpreter
from raider_tui.tui.lines.json_output import JsonOutput
from raider_tui.tui.tournament.venue import RunningEvent
from tests.net.lan.room import until

NAMES = ["Ann", "Ed, Jr", "=1+1", "a = b"]


def read_order(organiser, text):
    return read(RunningEvent(organiser).actor(), text)


@pytest.fixture
async def type_(hall):
    organiser = await hall.open(rounds=2, final=2)
    for name in NAMES:
        await hall.phone(name, playing=False)

    def type_(text):
        order = read_order(organiser, text)
        order.do()
        return order.done

    return type_


def names(hall):
    return [each.name for each in hall.board.entrants]


async def test_a_result_with_a_tie_and_awkward_names(hall, type_):
    type_("START")
    await hall.bidding()
    said = type_("result 1: =1+1, a = b = ed, jr,#1")
    assert hall.board.tables[0].places == {"=1+1": 1, "a = b": 2, "Ed, Jr": 2, "Ann": 4}
    assert said.startswith("The result of round 1, table 1 is now =1+1, ")
    corrected = hall.board.tables[0].places
    type_("result 1: #1, #2, #3, #4")
    assert type_("undo") == "Undone: the correction to round 1, table 1."
    assert hall.board.tables[0].places == corrected
    type_("replay 1 1")
    assert hall.board.phase == "round"


@pytest.mark.parametrize("text", ["replay 1 1", "result 1: #1, #2, #3, #4"])
async def test_ending_a_running_game_says_first_that_it_cannot_be_undone(hall, type_, text):
    type_("start")
    await hall.bidding()
    assert "cannot be undone" in read_order(hall.organiser, text).warning
    type_(text)
    with pytest.raises(RaiderError, match="That cannot be undone"):
        type_("undo")


async def test_an_undo_that_was_asked_about_takes_back_nothing_else(hall, type_):
    type_("mute Ann")
    said = []
    person = Interpreter(JsonOutput(said.append), RunningEvent(hall.organiser).actor)
    await person.obey("undo", asking=True)
    type_("mute #2")
    await person.obey("yes", asking=True)
    assert [line["text"] for line in said] == ["Undo muting Ann?", "Undo muting Ed, Jr?"]
    assert hall.board.moderation.muted == ("ann", "ed, jr")


async def test_someone_who_entered_twice_is_merged_in_mid_game_and_plays_on(hall, type_):
    again = await hall.phone("Ann2", playing=False)
    type_("start")
    await hall.bidding()
    type_("merge Ann = Ann2")
    assert names(hall) == NAMES and again.entry.me == "Ann"
    hall.play_on()
    await hall.phase("break")
    played = next(table for table in hall.board.tables if "Ann" in table.seats)
    assert played.id == again.tables[0].view.table.id and "Ann" in played.places
    assert sorted(row.name for row in hall.board.standings) == sorted(NAMES)


async def test_the_final_is_seated_afresh(hall, type_):
    for text in ("start", "result 1: #1, #2, #3, #4", "skip to final", "start", "strike Ann"):
        type_(text)
    type_("replay final")
    assert set(hall.board.tables[-1].seats) == {"Ed, Jr", "=1+1"}
    hall.play_on()
    await hall.phase("over")
    assert hall.board.champion in ("Ed, Jr", "=1+1")


async def test_start_warns_of_an_entrant_who_is_out_of_touch(hall, type_):
    await until(lambda: not hall.board.absent)
    assert not read_order(hall.organiser, "start").warning
    await hall.laptop("Gone")
    await hall.vanish("Gone")
    await until(lambda: hall.board.absent)
    assert read_order(hall.organiser, "start").warning.startswith("Gone cannot be reached")


async def test_names_are_changed_hidden_and_muted(hall, type_):
    type_("rename a = b = c = d")
    type_("rename =1+1=Two")
    type_("hide ann")
    type_("mute Ed, Jr")
    assert names(hall) == ["Player 1", "Ed, Jr", "Two", "c = d"]
    assert hall.board.moderation.muted == ("ed, jr",)
    type_("unmute #2")
    assert not hall.board.moderation.muted


async def test_the_other_words(hall, type_):
    type_("close entries")
    await hall.phones("Late Spare", playing=False)
    type_("admit Late")
    type_("move Ann = Spare")
    type_("drop =1+1")
    type_("announce Pizza at \x1b[31mnine")
    assert names(hall) == ["Ann", "Ed, Jr", "a = b", "Late"]
    assert hall.players["Spare"].entry.me == "Ann"
    assert hall.board.announcement == "Pizza at [31mnine"
    for text in ("announce", "open entries", "start", "leave out 1", "pause"):
        type_(text)
    assert hall.board.paused and hall.board.tables[0].hidden and not hall.board.announcement
    for text in ("resume", "show 1", "last hand", "skip to final"):
        type_(text)
    hall.play_on()
    await hall.phase("break")
    type_("end")
    await until(lambda: hall.board.champion)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("strat", 'did you mean "start"'),
        ("start", "still playing"),
        ("drop Anne", 'did you mean "Ann"'),
        ("drop", "Give the name"),
        ("rename Ann", "rename OLD = NEW"),
        ("rename Ann = =1+1", "is taken"),
        ("rename Ann = " + "x" * 17, "1 to 16"),
        ("result Ann", "result 1: Ann, Bo, Cy"),
        ("result 2: Ann", "Round 2 has not been seated"),
        ("result one: Ann", "not a round"),
        ("result 1: Ann, =1+1", "played at round 1, table 1 too"),
        ("result 1: Ann, Ann, =1+1, a = b", "once each"),
        ("result 1: " + "Ann,=" * 500, "once each"),
        ("replay 1", "replay ROUND TABLE"),
        ("replay 1 2", "has no table 2"),
        ("move Ann = =1+1", "has been seated"),
        ("merge Ann", "merge NAME = OTHER"),
        ("merge Ann = ann", "two names"),
        ("strike Nobody", "Nobody has entered"),
        ("skip Ann", "out of touch"),
        ("go on", "not waiting"),
        ("undo", "nothing to undo"),
        ("resume", "not paused"),
    ],
)
async def test_a_wrong_line_says_why_and_changes_nothing(hall, type_, text, words):
    type_("start")
    await hall.bidding()
    before = hall.organiser.state
    with pytest.raises(RaiderError, match=words):
        type_(text)
    assert hall.organiser.state is before
