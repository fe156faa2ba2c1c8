"""The wall at a night, and names that have entered."""

import pytest

from raider_tui.engine.games import make_rules
from raider_tui.net.event.tournament.board import (
    BoardAward,
    BoardEntrant,
    BoardNight,
    BoardRow,
    BoardTable,
    EventBoard,
)
from raider_tui.tui.wall.night import table_to_call
from raider_tui.tui.wall.picture import picture
from raider_tui.tui.wall.scene import EventInfo, WallScene

from .audience import Audience
from .projector import URL
from .puppet import Puppet
from .test_picture import scanned
from .test_tournament import MANY, SIZES, missing

TITLES = "Best bluff,Sharpest caller,Most wrongly doubted,Best comeback,Best guesser".split(",")  # noqa: SIM905
NEW = BoardTable("2" * 20, 0, 2, ("Ж", "Я"))


def night(names, **facts):
    entrants = tuple(BoardEntrant(n, name) for n, name in enumerate(names, 1))
    rows = tuple(BoardRow(n, name, 200 - n, 1, 3) for n, name in enumerate(names, 1))
    rules = make_rules("dudo", "quick")
    board = EventBoard("c" * 20, "Thursday", rules, "round", entrants=entrants, standings=rows)
    return board.but(**{"night": BoardNight(), **facts})


@pytest.mark.parametrize("size", SIZES)
def test_the_way_in_and_the_leaders_are_on_show_during_a_game(size):
    board, game = night(MANY[:12]), Audience(Puppet().start()).sees
    assert missing(MANY[:3], size, game, tournament=board, seats=True) == []
    for page in range(4):
        info = EventInfo(url=URL, tournament=board, seats=True, page=page, call=NEW)
        assert scanned(picture(game, info, *size)) == [URL]


def test_a_new_tables_names_are_called_for_a_while():
    tables = [BoardTable(f"{n:020}", 0, n, tuple(MANY[2 * n :][:2]), opened=100) for n in (1, 2)]
    board = night(MANY[:8], tables=tuple(tables))
    assert {table_to_call(board, now).number for now in range(100, 109)} == {1, 2}
    assert not table_to_call(board, 109)
    for size in SIZES:
        info = EventInfo(tournament=board, call=NEW)
        assert "TABLE 2 IS OPEN: Ж and Я" in str(picture(WallScene(), info, *size))


@pytest.mark.parametrize("size", SIZES)
def test_it_ends_with_the_winner_every_award_and_every_name(size):
    figure = "got away with 10 threes, with 1 there"
    awards = tuple(BoardAward(title, (MANY[n],), figure) for n, title in enumerate(TITLES, 1))
    board = night(MANY, phase="over", night=BoardNight(True, (MANY[0],), awards))
    text = str(picture(WallScene(), EventInfo(tournament=board), *size))
    assert all(each in text for each in (*MANY[:6], *map(str.upper, TITLES)))
    assert text.count(figure) == 5 and missing(MANY, size, tournament=board) == []


@pytest.mark.parametrize("kind", [BoardNight(), None])
def test_sign_up_names_the_game_and_letters_a_long_name_as_large_as_the_rest(kind):
    board = night(["Ann", "Wolfgang Amadeus", "Bo"], phase="signup", night=kind, standings=())
    text = str(picture(WallScene(), EventInfo(url=URL, tournament=board), 160, 45))
    assert "Dudo, quick" in text and "Wolfgang" not in text and "Ann" not in text
