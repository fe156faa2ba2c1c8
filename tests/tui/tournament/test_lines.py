"""The organiser's line modes, for a person at the keyboard and for a program."""

import asyncio
from argparse import Namespace
from types import SimpleNamespace

import pytest
from msgspec import structs

from raider_tui.tui.lines.console import Typed
from raider_tui.tui.lines.terminal import Terminal
from raider_tui.tui.lines.tournament_news import EventNarrator
from raider_tui.tui.tournament.organiser_lines import OrganiserLines, offer_unfinished
from raider_tui.tui.tournament.venue import EventOptions, RunningEvent
from tests.net.event.tournament.hall import quick_plan
from tests.tui.wall.contest import Contest


class Keyboard:
    """A console that is given its lines beforehand."""

    def __init__(self, *lines, interactive=True, json=False):
        self.interactive, self.printed, self._lines = interactive, [], list(lines)
        self.terminal = Terminal(Namespace(json=json), self)

    async def read(self):
        await asyncio.sleep(0)
        line = self._lines.pop(0) if self._lines else None
        return line if line is None else Typed(line() if callable(line) else line, None)

    def print(self, line):
        self.printed.append(line)

    prompt = print

    @property
    def text(self):
        return "\n".join(self.printed)


@pytest.fixture
async def venue(hall):
    """Ann, Bo, Cy and Di have finished the only round in that order."""
    organiser = await hall.open(rounds=1, final=2)
    await hall.phones("Ann Bo Cy Di", playing=False)
    organiser.start()
    await hall.bidding()
    venue = RunningEvent(organiser)
    await typed(venue, "result 1: Ann, Bo, Cy, Di", json=True)
    return venue


async def typed(venue, *lines, **mode):
    keyboard = Keyboard(*lines, **mode)
    await OrganiserLines(venue, keyboard.terminal).run()
    return keyboard.text


def leader(venue):
    return venue.organiser.board.standings[0].name


@pytest.mark.parametrize(
    ("answers", "first"),
    [
        ([], "Ann"),
        (["no", "yes"], "Ann"),
        (["tables", "yes"], "Ann"),
        (["yes"], "Bo"),
        (["strike Ann"], "Bo"),
    ],
)
async def test_a_person_is_asked_before_points_change(venue, answers, first):
    text = await typed(venue, "strike Ann", *answers)
    assert "Cy will play the final instead of Ann.\nStrike Ann from the standings?" in text
    assert leader(venue) == first


async def test_a_yes_does_not_hold_once_the_warning_has_changed(venue):
    def meanwhile():
        venue.organiser.withdraw(venue.organiser.state.entrants[3].key)
        return "yes"

    text = await typed(venue, "strike Ann", meanwhile)
    assert "Di will play the final instead of Ann." in text and leader(venue) == "Ann"


@pytest.mark.parametrize("mode", [{"json": True}, {"interactive": False}])
async def test_a_program_is_told_first_and_not_held_up(venue, mode):
    text = await typed(venue, "what if strike Ann", **mode)
    assert "Ann leaves the standings" in text and leader(venue) == "Ann"
    text = await typed(venue, "strike Ann", **mode)
    assert text.index("Ann leaves the standings") < text.index("Ann is struck out.")
    assert leader(venue) == "Bo"


async def test_give_back_and_link_are_one_command(venue):
    venue.server = SimpleNamespace(
        guests=[("Ann", True)],
        give_back=lambda name: f"http://laptop/#{name}",
        url="http://laptop/",
        other_addresses=[],
        remote=None,
        follow=lambda *_: None,
    )
    lines = (await typed(venue, "link ann", "Give  back Ann", json=True)).splitlines()
    told = '{"type": "%s", "name": "Ann", "url": "http://laptop/#Ann"}'
    assert lines[-4:] == [told % "give_back", told % "link"] * 2


@pytest.mark.parametrize(
    ("lines", "mode", "resumes"),
    [(["what", "yes"], {}, True), (["no"], {}, False), (["yes"], {"json": True}, False)],
)
async def test_a_new_tournament_first_offers_the_unfinished_one(venue, lines, mode, resumes):
    keyboard, new = Keyboard(*lines, **mode), EventOptions(quick_plan(), phones=True)
    unfinished = venue.organiser.board.id
    chosen = await offer_unfinished(new, keyboard.terminal)
    assert chosen == (EventOptions(None, phones=True, id=unfinished) if resumes else new)
    assert "is unfinished (4 entrants, round 1)." in keyboard.text
    assert (f"--resume {unfinished}" in keyboard.text) == bool(mode)


async def test_plain_tells_who_is_absent_who_is_waited_for_and_what_was_not_played_out():
    contest, keyboard = Contest(["Ann", "Bo", "Cy", "Di"]), Keyboard()
    contest.seat()
    teller = EventNarrator(contest, keyboard.terminal.output, in_full=True)
    teller.tell_news()

    def news(table, **changes):
        keyboard.printed.clear()
        contest.change(tables=(structs.replace(contest.board.tables[0], **table),), **changes)
        teller.tell_news()
        return keyboard.printed

    present = contest.board.entrants
    absent = (structs.replace(present[0], connected=False), *present[1:])
    assert news({"awaited": ("Ann",), "awaited_until": 45}, entrants=absent) == [
        "Out of touch: Ann.",
        "Table 1 is waiting for Ann, 0:45.",
    ]
    assert "no clock runs" in news({}, waiting_for_room=True)[0]
    assert news({"awaited": ()}, entrants=present, waiting_for_room=False) == [
        "In touch: Ann.",
        "The wait for the room is over.",
    ]
    assert news({"places": {"Bo": 1, "Ann": 2}, "ending": "stopped"}) == [
        "Round 1, table 1 ended: Bo, Ann (stopped early)."
    ]
