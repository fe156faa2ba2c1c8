"""Any number of seats, any names, any window and any terminal."""

from itertools import combinations, product
from random import Random

import pytest
from rich.cells import cell_len
from textual.geometry import Region

from raider_tui.engine.moves import FACES
from raider_tui.tui.table.layout import lay_out
from raider_tui.tui.widgets.dice import SIZES, TINY, die_art
from tests.screenshots.camera import lines_of, until

from .rig import AWKWARD, EIGHT, Rig, seated

WINDOWS = [*product((80, 95, 111, 112, 132, 160, 200, 240), (24, 29, 30, 39, 40, 50, 67))]


def test_nothing_overlaps_or_leaves_the_window():
    for (width, height), seats, dice, playing in product(WINDOWS, range(2, 9), (1, 3, 6), (0, 1)):
        layout = lay_out(width, height, seats, dice, bool(playing), 0)
        parts = [*layout.seats, layout.centre, layout.log, layout.picker, layout.keys]
        case = (width, height, seats, dice, playing)
        assert len(layout.seats) == seats and layout.centre.width >= 36, case
        assert all(Region(0, 2, width, height - 2).contains_region(part) for part in parts), case
        assert not any(a.overlaps(b) for a, b in combinations(parts, 2)), case
        assert all(seat.width - 2 >= layout.seat_dice.across(dice) for seat in layout.seats), case


def test_dice_grow_with_the_window():
    windows = ((80, 24), (200, 50), (240, 67))
    heights = [lay_out(*window, 4, 6, True, 0).own_dice.height for window in windows]
    assert heights == [5, 7, 10]


@pytest.mark.parametrize("ascii", [False, True])
def test_every_face_can_be_told_apart_without_colour(ascii):
    for size in SIZES:
        shapes = [die_art(face, size, ascii) for face in FACES]
        arts = [["".join(run.text for run in row) for row in shape] for shape in shapes]
        assert len({tuple(art) for art in arts}) == 6
        assert {(cell_len(row), len(art)) for art in arts for row in art} == {size[:2]}
        assert size == TINY or not any(c.isdigit() for art in arts for c in "".join(art))


async def test_eight_seats_fit_in_playing_order_with_you_at_the_bottom():
    async with seated(Rig(seats=EIGHT, me="Cy").moves("cast")) as cy:
        scene, rows = cy.screen.table.scene, cy.text.splitlines()
        assert cy.seats == (*EIGHT[2:], *EIGHT[:2])
        for name, area in zip(("You", *cy.seats[1:]), scene.layout.seats, strict=True):
            assert name in rows[area.y][area.x : area.right]
        own, right, *_, left = scene.layout.seats
        assert own.y > right.y == left.y and left.x < right.x


@pytest.mark.parametrize("game", ["raider", "cup"])
@pytest.mark.parametrize("size", [(80, 24), (132, 40)])
async def test_awkward_names_and_large_sums_break_no_row_of_a_random_game(game, size):
    rules = {"dice": 1, "max_bet": 5000} if game == "raider" else {"ante": 1000}
    rig, rng = Rig(game, AWKWARD, me="骰子", purse=1_000_000, **rules), Random(3)
    async with seated(rig, size) as player:
        for _ in range(45):
            if rig.game.over:
                break
            moves = rig.table.legal_moves(rig.game.turn) if rig.table.in_hand else []
            if moves and not rig.table.window:
                rig.moves(str(rng.choice(moves[:2] + moves[-2:])))
            else:
                rig.time_up()
            for seconds in (0.3, 1, 3):
                rig.now += seconds
                player.screen.table.draw()
                assert {
                    cell_len(row) for row in str(player.screen.table.board.canvas).splitlines()
                } == {size[0]}
        assert "[/]Bob" in player.text and rig.game.hand > 2


async def test_the_buttons_fit_whatever_they_say():
    rig = Rig(seats=EIGHT, opener="Hal", purse=1_000_000, max_bet=100_000)
    async with seated(rig.moves("cast", "20x2 bet 12345")) as ann:
        for words in ("Bid 20 threes · pay 12,345", "Raider! · pay 12,345", "Fold · lose a die"):
            assert words in ann.text
        assert all(area.right <= 80 for area, _ in ann.screen.table.board.canvas.spots)


async def test_resizing_keeps_the_bid_being_picked():
    rig = Rig().moves("cast")
    async with seated(rig) as ann:
        await ann.press("6", "up")
        for size in ((200, 50), (40, 10), (79, 24), (80, 24)):
            await ann.pilot.resize_terminal(*size)
            await until(lambda: ann.screen.table.board.size == size)  # noqa: B023
            await ann.wait()
            small = size[0] < 80
            assert ("80×24" in ann.text, "Bid 2 sixes" in ann.text) == (small, not small)
        await ann.press("enter")
    assert rig.game.bid.words == "2 sixes"


@pytest.mark.parametrize("game", ["raider", "cup"])
async def test_ascii_is_only_ascii(game):
    rig = Rig(game, AWKWARD)
    async with seated(rig, ascii=True) as ann:
        for move in ("cast", "2x2", "call"):
            rig.moves(move)
            for seconds in (0.2, 1, 2):
                await ann.wait(seconds)
                assert ann.text.isascii()
                assert {len(row) for row in ann.text.splitlines()} == {80}


async def test_no_colour_still_tells_the_turn_the_face_and_the_dice_that_count(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    rig = Rig().moves("cast")
    async with seated(rig) as ann:
        assert "▶ You" in ann.text and "[2]" in ann.text
        rig.moves("2x2", "call")
        await ann.wait(4)
        assert ann.text.count("[2]") + ann.text.count("▲") == rig.game.outcome.found > 0
        styles = {segment.style for row in lines_of(ann.app) for segment in row}
        assert all(style.color.is_default and style.bgcolor.is_default for style in styles)


async def test_a_crowded_table_has_no_outline_to_tangle_with_its_seats():
    async with seated(Rig(seats=EIGHT).moves("cast"), ascii=True) as ann:
        top = ann.screen.table.scene.layout.felt.y
        assert "||" not in ann.text.splitlines()[top + 1] and "|--|" not in ann.text
