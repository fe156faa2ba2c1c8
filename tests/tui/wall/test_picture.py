"""Pictures of the wall, from the smallest terminal to the largest."""

import dataclasses
import random
from functools import cache

import pytest
import zxingcpp
from msgspec import structs
from PIL import Image
from rich.cells import cell_len

from raider_tui.engine.text import percent
from raider_tui.net.event.standings import GameRanking, RankingRow
from raider_tui.net.lan.listing import Listing
from raider_tui.net.view import View
from raider_tui.tui.wall.picture import picture
from raider_tui.tui.wall.scene import EventInfo, WallScene
from raider_tui.tui.widgets.lettering import abridged, spelling

from .audience import Audience
from .projector import URL
from .puppet import EIGHT, Puppet

SIZES = [(80, 24), (80, 67), (100, 30), (120, 36), (160, 45), (200, 55), (240, 24), (240, 67)]
PRIVATE_URL = "http://192.168.100.200:8047/?k=-6BdtvHnfCDgbGSAwGM3"
JOIN = ("raider-tui join", "raider-tui join 192.0.2.7:4747")
BOARDS = [
    GameRanking(
        game,
        title,
        [
            RankingRow(n + 1, name, 12 - n, 12, {money: 900 - 333 * n})
            for n, name in enumerate(EIGHT)
        ],
    )
    for game, title, money in (("raider", "Raider Dice", "shells"), ("cup", "Pass the Cup", "gold"))
]


def venue(url=URL, boards=BOARDS):
    tables = [Listing.of(Puppet(seed=100 + n, name=f"Table {n}").table, True) for n in range(3)]
    return EventInfo(boards, tables, JOIN, url)


@cache
def scenes():
    """One of each kind, from both games, at a full table and a small one."""
    found = {}
    for game, names, dice in (("raider", EIGHT, 6), ("cup", EIGHT, 5), ("raider", EIGHT[4:6], 1)):
        for behind in (False, True):
            table = Puppet(game, names, dice=dice, open_cups=True)
            audience = Audience(table, behind=behind)
            seen = [audience.sees]
            table.start()
            while table.table.running and table.game.hand < 3:
                table.step()
                seen += audience.sit_through()
            found |= {(game, dice, s.moment, s.marks is None): s for s in seen}
    return list(found.values())


@pytest.mark.parametrize("ascii", [False, True])
def test_every_scene_fills_every_size_exactly(ascii):
    choice, around = random.Random(1), [venue(), venue(None), venue(PRIVATE_URL, []), EventInfo()]
    assert {s.moment for s in scenes()} >= {"between", "play", "call", "count", "verdict", "over"}
    for scene in scenes():
        odd = [(choice.randint(80, 240), choice.randint(24, 67)) for _ in range(2)]
        for width, height in (*SIZES, *odd):
            canvas = picture(scene, choice.choice(around), width, height, ascii)
            assert [cell_len(row) for row in str(canvas).split("\n")] == [width] * height


@pytest.mark.parametrize("game", ["raider", "cup"])
@pytest.mark.parametrize("behind", [False, True])
def test_until_a_call_the_picture_is_the_same_whatever_the_cups_hold(game, behind):
    moves = ["1x2", "2x5", "4x5"] if game == "raider" else ["1x2", "take", "reroll 1 4", "3x3"]
    films, cups, around = [], set(), venue()
    for seed in range(3):
        table = Puppet(game, seed=seed, open_cups=True).start()
        audience = Audience(table, behind=behind)
        cups.add(table.cup("Ann"))
        stills = [picture(audience.sit_through()[-1], around, 160, 45)]
        for move in moves:
            table.moves(move)
            stills += [picture(scene, around, 160, 45) for scene in audience.sit_through()]
        films.append([[list(still.runs(y)) for y in range(45)] for still in stills])
    assert len(cups) == 3
    assert films[0] == films[1] == films[2]


@pytest.mark.parametrize(
    ("game", "rules", "words"),
    [
        ("raider", {"dice": 3}, "18% true on 9 unseen dice"),  # 3 or more of 9, at 1 in 6
        ("raider", {"dice": 3, "wild_ones": True}, "62% true on 9 unseen dice"),  # at 1 in 3
        ("cup", {}, "4% true in a fresh cup"),  # 3 or more of 5
    ],
)
def test_the_odds_are_those_of_someone_who_has_seen_no_dice(game, rules, words):
    scene = Audience(Puppet(game, **rules).start().moves("3x4")).sees
    assert words in str(picture(scene, EventInfo(), 80, 24))


def test_odds_are_never_rounded_to_a_certainty():
    assert [percent(p) for p in (0, 0.001, 0.5, 0.999, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]


@pytest.mark.parametrize("game", ["raider", "cup"])
def test_the_loser_is_not_given_away_before_the_verdict(game):
    films, outcomes = [], set()
    for seed in range(8):
        table = Puppet(game, seed=seed, dice=3).start()
        audience = Audience(table)
        table.moves("2x2" if game == "raider" else "1x2", "call")
        outcomes.add(table.game.outcome.true)
        still = picture(audience.sees, EventInfo(), 160, 45)
        films.append([list(still.runs(y)) for y in range(45)])
    assert outcomes == {True, False}
    assert all(film == films[0] for film in films)


def test_eight_seats_and_their_names_fit_the_smallest_wall_as_text():
    scene = Audience(Puppet(names=EIGHT, name="[b]Inn[/b]").start().moves("5x6")).sees
    text = str(picture(scene, EventInfo(join=JOIN), 80, 24))
    assert [word for word in (*EIGHT, "[b]Inn[/b]", *JOIN) if word not in text] == []


def test_a_name_is_whole_or_plainly_a_short_form():
    assert abridged("Marguerite", 50, False) == "Marguerite"
    assert abridged("Marguerite", 38, False) == "Marg."
    assert abridged("Christopher", 38, False) == "Chris."
    assert abridged("Wolfgang Amadeus", 40, False) == "Wolfgang"


def scanned(canvas):
    """What a camera reads from the cells that are black and white."""
    image = Image.new("L", (canvas.box.width, 2 * canvas.box.height), 20)
    for y in range(canvas.box.height):
        x = 0
        for text, _, paper in canvas.runs(y):
            for at, cell in enumerate(text if paper == "white" else ""):
                image.putpixel((x + at, 2 * y), 0 if cell in "▀█" else 255)
                image.putpixel((x + at, 2 * y + 1), 0 if cell in "▄█" else 255)
            x += cell_len(text)
    image = image.resize((image.width * 5, image.height * 5), Image.Resampling.NEAREST)
    return [code.text for code in zxingcpp.read_barcodes(image)]


@pytest.mark.parametrize("url", [URL, PRIVATE_URL])
@pytest.mark.parametrize("size", SIZES)
def test_the_code_scans_in_a_game_and_between_games(url, size):
    playing = Audience(Puppet(names=EIGHT).start().moves("5x6")).sees
    for scene in (playing, WallScene()):
        assert scanned(picture(scene, venue(url), *size)) == [url]


@pytest.mark.parametrize("size", SIZES)
def test_the_standings_show_each_games_leader_and_how_to_join(size):
    text = str(picture(WallScene(), venue(), *size))
    assert [w for w in ("+900 shells", "+900 gold", JOIN[1], URL) if w not in text] == []


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("url", [None, URL, PRIVATE_URL])
def test_a_long_name_is_whole_in_the_standings(size, url):
    rows = [RankingRow(1, "Wolfgang Amadeus", 3, 4, {"shells": 0})]
    board = GameRanking("raider", "Raider Dice", rows)
    text = str(picture(WallScene(), venue(url, [board]), *size))
    assert "…" not in text and " 0 shells" in text
    assert "TABLES" not in text or "Table 0" in text


def test_the_block_letters_spell_what_people_put_in_names():
    assert all(map(spelling, ("<img src=x>", "R&D @#1", "Søren", "Łukasz", '"A$*;"')))


def test_a_lobby_says_who_is_in_and_what_it_waits_for():
    table = Puppet(names=EIGHT[:5]).table
    for start_at, words in ((0, "3 seats free"), (7, "2 more to start")):
        lobby = WallScene(View(1, table.but(start_at=start_at)))
        text = str(picture(lobby, venue(boards=[]), 80, 24))
        assert words in text and "Zoë" in text


def test_the_code_grows_with_the_wall_during_a_game():
    playing = Audience(Puppet().start().moves("5x6")).sees

    def across(*size):
        runs = picture(playing, venue(), *size).runs(5)
        return sum(len(text) for text, _, paper in runs if paper == "white")

    assert across(240, 67) == 2 * across(160, 45)


def test_a_seat_that_missed_the_cast_is_not_out_during_a_reveal():
    table = Puppet(dice=2).start().moves("1x2").table
    cups = {seat: size for seat, size in table.game.cups.items() if seat != "Cy"}
    game = structs.replace(table.game, cups=cups).play("Bo", "call")
    scene = WallScene(View(1, table.but(game=game)))
    assert scene.suspense
    text = str(picture(scene, EventInfo(), 80, 24))
    assert " out " not in text


def test_a_prompt_takes_turns_with_a_link_that_has_no_room_for_its_code():
    info = EventInfo(join=["raider-tui join"], url="http://10.0.0.2:8047/", prompt="All here?")

    def foot(scene, page):
        canvas = picture(scene, dataclasses.replace(info, page=page), 80, 24, ascii=True)
        return "".join(text for text, _, _ in canvas.runs(23))

    assert "All here?" in foot(WallScene(), 0)
    assert info.url in foot(WallScene(), 1)
    assert "Bo: hello" in foot(WallScene(talk="Bo: hello"), 0)


@pytest.mark.parametrize("address", ["10.0.0.2:4747", "192.168.100.200:40747"])
def test_the_address_to_join_by_is_whole_beside_a_private_tables_code(address):
    join = ["raider-tui join", f"raider-tui join {address} --code CODE"]
    info = EventInfo(join=join, url=f"http://10.0.0.2:8047/?k={'x' * 20}")
    canvas = picture(WallScene(), info, 80, 24)
    text = "\n".join("".join(text for text, _, _ in canvas.runs(y)) for y in range(24))
    assert address in text and "…" not in text
