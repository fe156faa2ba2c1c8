"""The wall during a tournament, and the crowd's game."""

import pytest
from msgspec import structs

from raider_tui.net.crowd import CrowdScores, Guesser, Split
from raider_tui.net.event.standings import GameRanking, RankingRow
from raider_tui.net.table import acts
from raider_tui.tui.wall import screen
from raider_tui.tui.wall.picture import picture
from raider_tui.tui.wall.scene import EventInfo, WallScene

from .audience import Audience
from .contest import NAMES, Contest
from .projector import URL, projector
from .puppet import Puppet
from .test_picture import scanned

# No block font has a Cyrillic letter, so these are always drawn as text that a test can find.
MANY = [f"Д{number:03}" for number in range(128)]
LONG = [name.ljust(16, "ж") for name in MANY[:24]]
SIZES = [(80, 24), (120, 36), (160, 45), (240, 67)]


def missing(names, size, scene=None, **info):
    """The names that no page shows."""
    for page in range(80):
        text = str(picture(scene or WallScene(), EventInfo(url=URL, page=page, **info), *size))
        if not (names := [name for name in names if name not in text]):
            break
    return names


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("names", [MANY, LONG], ids=["many", "long"])
def test_every_name_comes_round_in_an_events_standings(names, size):
    rows = [RankingRow(n, name, 200 - n, 200, {"shells": -n}, 5) for n, name in enumerate(names, 1)]
    boards = [
        GameRanking("raider", "Raider Dice", rows[4:]),
        GameRanking("cup", "Pass the Cup", rows[:4]),
    ]
    crowd = CrowdScores(best=(Guesser("Ж", 1, 1),))
    assert missing([*names, "Ж"], size, boards=boards, crowd=crowd) == []
    if size[0] >= 160:  # beside a game too
        assert missing(names, size, Audience(Puppet().start()).sees, boards=boards) == []


@pytest.mark.parametrize("names", [MANY, LONG, LONG[:4]], ids=["many", "long", "four"])
def test_every_entrant_comes_round_at_every_stage(names):
    contest = Contest(names, dice=1)
    for next_stage in (contest.seat, contest.finish, None):
        for size in SIZES:
            assert missing(names, size, tournament=contest.board) == [], (contest.board.phase, size)
        if next_stage:
            next_stage()


async def test_it_goes_from_sign_up_to_the_champion_and_shows_no_other_table():
    contest, other = Contest(NAMES[:8], dice=1), Puppet(name="Bystanders").start()
    contest.change(rounds=1)
    async with projector(other) as (app, pilot):

        async def sees(seconds):
            await pilot.pause()
            app.wait(seconds)
            return app.text

        app.watcher.follow_tournament(contest)
        assert "raider-tui join 192.0.2.9:4747" in await sees(0)
        assert "Sign-up" in app.text and other.ended.is_set()
        contest.seat()
        assert "TABLE 2" in await sees(0) and app.scene.moment == "between"
        assert "Round 1, table 1 · Raider Dice" in await sees(screen.SEATING)
        assert "10:00 left" in app.text and app.scene.moment == "play"
        contest.change(announcement="Pizza is here")
        assert "Pizza is here" in await sees(0)
        contest.finish()
        contest.now += 30
        assert "starts in 1:00" in await sees(60) and "Pizza is here" in app.text
        [final] = contest.seat([("Жанна", "Bo")])
        await sees(0)
        await sees(screen.SEATING)
        final.moves("total 2", "call")
        contest.points["Жанна"] = 0
        contest.finish()
        assert "The final" in await sees(0) and app.scene.suspense  # the last reveal is seen out
        await sees(9)
        await sees(5)
        assert app.scene.moment == "between" and app.scene.beat and "Жанна" in app.text
        assert "STANDINGS" in await sees(2 * screen.PAGE)
        assert app.watcher.standings() == []
    assert not final.ended.is_set()  # it is the feed's to close


async def test_the_organisers_moderation_reaches_a_table_that_is_in_play():
    contest = Contest(["Rude", *NAMES[:7]])
    async with projector() as (app, pilot):
        app.watcher.follow_tournament(contest)
        first, second = contest.seat()
        await pilot.pause()
        app.wait()
        first.act("Rude", acts.Say("something ruder"))
        app.wait(0)
        app.now += screen.SEATING
        first.moves("1x2", "call")
        app.wait(0)
        assert "Rude" in app.text
        rude, *rest = contest.board.entrants
        renamed = structs.replace(rude, name="Rudy", former=("Rude",), muted=True)
        contest.change(entrants=(renamed, *rest))
        first.act("Rude", acts.Say("again"))
        app.wait(0)
        assert "Rudy" in app.text and "rude" not in app.text.lower() and "again" not in app.text
        one, two = contest.board.tables
        contest.change(tables=(structs.replace(one, hidden=True), two))
        assert app.watcher.source.original is second


@pytest.mark.parametrize(("size", "words"), [((80, 24), "Crowd: 25%"), ((160, 45), "CROWD OF 8")])
async def test_the_crowds_split_appears_only_with_the_reveal(size, words):
    table = Puppet().start().moves("18x6")
    async with projector(table, size=size) as (app, _):
        splits = {table.table.id: Split(table.table.hand.number, truth=2, bluff=6)}
        app.watcher.share_crowd("page", CrowdScores(splits))
        app.wait(1)
        assert words not in app.text
        table.moves("call")
        app.watcher.share_crowd("page", CrowdScores(splits, (Guesser("Otto", 1, 1),)))
        app.wait(1.5)
        assert words in app.text and "✓" not in app.text and "Otto" not in app.text
        app.wait(2)
        assert "said bluff ✓" in app.text and ("Otto" in app.text or size == (80, 24))
        table.cast().moves("17x6", "call")
        app.wait(3.5)
        assert app.scene.moment == "verdict" and words not in app.text


async def test_the_code_is_the_organisers_if_phones_can_enter_there():
    contest = Contest()
    async with projector(url=URL) as (app, _):
        app.watcher.follow_tournament(contest)
        app.wait()
        assert "Watch on your phone" in app.text and URL in app.text
        contest.change(web_url="http://192.0.2.1:8047/")
        app.wait()
        assert "Enter on your phone" in app.text
        assert scanned(app.big_screen.wall.canvas) == ["http://192.0.2.1:8047/"]


def test_a_long_name_is_as_large_as_its_tablemates_in_the_seating():
    names = ["Marguerite", *(f"Bo {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVW")]
    contest = Contest(names)
    contest.seat([tuple(names[at : at + 4]) for at in range(0, 24, 4)])
    canvas = picture(WallScene(), EventInfo(url=URL, tournament=contest.board), 160, 45)
    text = "".join(text for y in range(45) for text, _, _ in canvas.runs(y))
    assert "TABLE 6" in text and "Bo A" not in text and "Marguerite" not in text


def with_table(contest, at, **changes):
    tables = list(contest.board.tables)
    tables[at] = structs.replace(tables[at], **changes)
    contest.change(tables=tuple(tables))


@pytest.mark.parametrize("size", SIZES)
def test_it_says_who_is_absent_and_waited_for_and_what_was_not_played_out(size):
    contest = Contest(MANY[:8], dice=1)
    contest.change(rounds=1)
    contest.seat()

    def lacks(*words, **info):
        return missing(words, size, tournament=contest.board, **info)

    gone, *others = contest.board.entrants
    contest.change(entrants=(structs.replace(gone, connected=False), *others))
    with_table(contest, 0, state="seating", awaited=(gone.name,))
    waits = {contest.board.tables[0].id: 32}
    assert not lacks(f"Out of touch: {gone.name}.", "absent", "waiting 0:32", waits=waits)
    contest.change(waiting_for_room=True)
    assert not lacks("Too few are in touch")
    contest.change(waiting_for_room=False)
    contest.finish()
    with_table(contest, 1, ending="stopped")
    assert not lacks("Not played out: round 1, table 2")
    contest.seat([MANY[:4]])
    contest.finish()
    with_table(contest, -1, ending="corrected")
    assert not lacks("The final was not played out: corrected.")
