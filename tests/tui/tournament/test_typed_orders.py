"""The organiser's typed words, with names that look like their punctuation."""

import pytest

from raider_tui.engine.errors import RaiderError
from raider_tui.tui.tournament.typed_orders import HELP, read_order
from tests.net.lan.room import until

NAMES = ["Ann", "Ed, Jr", "=1+1", "a = b"]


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
    assert type_("undo") == "Undone: the correction to round 1, table 1."
    type_("replay 1 1")
    assert hall.board.phase == "round"


async def test_names_are_changed_hidden_and_muted(hall, type_):
    type_("rename a = b = c = d")
    type_("rename =1+1=Two")
    type_("hide ann")
    type_("mute Ed, Jr")
    assert names(hall) == ["Player 1", "Ed, Jr", "Two", "c = d"]
    assert hall.board.muted == {"Ed, Jr"}
    type_("unmute #2")
    assert not hall.board.muted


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


def test_the_guide_lists_every_word(request):
    guide = (request.config.rootpath / "docs" / "event.md").read_text(encoding="utf-8")
    assert [words for words in HELP if f"`{words}`" not in guide] == []
