"""The whole app: its keys, its pictures, and the real command in a terminal."""

import asyncio
import sys
from types import SimpleNamespace

import aiohttp
import pytest

from raider_tui.net.table import acts
from raider_tui.tui.settings import Settings
from raider_tui.tui.wall.screen import PAGE
from tests.screenshots.camera import text_of
from tests.screenshots.wall import event
from tests.tui.web.venue import LOOPBACK, events, party, until

from .projector import URL, projector
from .puppet import EIGHT, Puppet


def header(app):
    app.wait()
    return app.text.splitlines()[0]


async def test_the_arrows_pin_another_table_and_p_follows_the_action_again():
    game, lobby = Puppet(name="Busy").start(), Puppet(seed=2, name="Quiet")
    async with projector(game, lobby) as (app, pilot):
        assert "Busy" in header(app)
        await pilot.press("right")
        app.wait(600)
        assert "Quiet" in header(app)
        assert "pinned" in header(app)
        await pilot.press("p")
        assert "Busy" in header(app)
        assert "pinned" not in header(app)


async def test_s_holds_the_standings_and_n_clears_them_only_after_y():
    table = Puppet(dice=1).start().finish().start()
    async with projector(table) as (app, pilot):
        await pilot.press("s", "y", "n")
        app.wait()
        assert (app.scene.moment, "RAIDER DICE" in app.text) == ("between", True)
        await pilot.press("y")
        app.wait()
        assert "RAIDER DICE" not in app.text
        await pilot.press("s")
        app.wait()
        assert app.scene.moment == "play"


async def test_q_says_first_what_it_does_to_phones_that_sit_through_this_laptop():
    async with projector(Puppet().start(), url=URL) as (app, pilot):
        app.web.guests = [SimpleNamespace(name="Pip")]
        await pilot.press("q")
        await until(lambda: app._notifications)
        assert [n.message.startswith("Pip cannot play until") for n in app._notifications] == [True]
        assert app.return_code is None
        await pilot.press("q")
    assert app.return_code == 0 and "Pip cannot play until" in app.last_words


async def test_c_takes_chat_off_the_wall_and_the_phones():
    table = Puppet().start()
    async with projector(table, url=URL) as (app, pilot):
        table.act("Bo", acts.Say("[/]something rude"))
        app.wait()
        assert "Bo: [/]something rude" in app.text
        await pilot.press("c")
        app.wait()
        assert ("rude" in app.text, app.web.chat) == (False, False)


async def test_m_hides_renames_mutes_and_leaves_out_at_once_and_for_the_next_screen():
    table = Puppet(names=("Ann", "Rude", "Cy"), name="Rude's table").start()
    table.moves("1x2", "2x2", "call")
    async with projector(table) as (app, pilot):

        async def moderate(*keys):
            await pilot.press("m", *keys)
            await until(lambda: app.screen is app.big_screen and not app.workers)
            app.wait()

        table.act("Cy", acts.Say("Rude is rude"))
        app.wait()
        assert "Cy: Rude" in app.text
        await moderate("end", "up", "enter", "h")
        assert "Player 1's table" in app.text and "rude" not in app.text.lower()
        await pilot.press("m", "enter", "r", *"cy", "enter")
        await until(lambda: 'Someone else is called "cy"' in text_of(app))
        await pilot.press("d", "enter")
        await until(lambda: "cyd" in app.watcher.people())
        await moderate("enter", "m")
        table.act("Cy", acts.Say("still here"))
        app.wait()
        assert "still here" not in app.text
    async with projector(table) as (app, pilot):
        assert "Player 1" in app.text and "cyd" in app.text and "rude" not in app.text.lower()
        await moderate("end", "enter", "w")
        assert (app.watcher.source, app.scene.moment) == (None, "between")


async def test_b_plays_the_last_hand_again_and_the_header_says_which_is_live():
    table = Puppet().start().moves("17x6", "call").cast()
    async with projector(table) as (app, pilot):
        await pilot.press("b")
        assert header(app).startswith(" REPLAY ")
        assert "Ann 17×6 bluff" in app.text
        app.wait(60)
        assert header(app).startswith(" LIVE ")


async def test_it_draws_by_itself_at_a_move_and_at_a_new_size():
    table = Puppet().start()
    async with projector(table) as (app, pilot):
        table.moves("2x5")
        await until(lambda: "Ann opens with 2 fives." in text_of(app))
        await pilot.resize_terminal(240, 67)
        await until(lambda: app.big_screen.wall.canvas.box[2:] == (240, 67))
        await pilot.resize_terminal(70, 20)
        await until(lambda: "needs 80×24" in text_of(app))


async def test_it_goes_from_the_winner_to_the_standings_and_outlives_the_table():
    table = Puppet(names=("Ann", "Bo"), dice=1).start()
    async with projector(table) as (app, _):
        table.moves("total 12", "call").order(acts.Close())
        app.wait(7)
        assert app.scene.moment == "over"
        app.wait(60)
        assert (app.watcher.source, app.scene.moment) == (None, "between")
        assert "right in 1 of 1 call" in app.text  # the awards take turns with the standings
        app.wait(2 * PAGE)
        assert f"+{table.game.purses['Bo'] - table.game.rules.purse} shells" in app.text
        app.watcher.follow(Puppet("cup", seed=2, name="Next").start())
        assert "Next · Pass the Cup" in header(app)


@pytest.mark.parametrize("colour", [True, False])
async def test_without_colour_no_rim_runs_into_the_letters(monkeypatch, colour):
    if not colour:
        monkeypatch.setenv("NO_COLOR", "1")
    async with projector(Puppet().start(), size=(160, 45)) as (app, _):
        with app._context():
            assert ("▄" * 160 in text_of(app)) == colour


@pytest.mark.parametrize(
    ("size", "names", "url", "ascii"),
    [
        ((80, 24), EIGHT, None, False),
        ((80, 24), EIGHT, None, True),
        ((160, 45), EIGHT[:5], URL, False),
    ],
    ids=["small", "ascii", "large"],
)
async def test_snapshots(snapshot, size, names, url, ascii):
    raider, cup = Puppet(names=names, seed=7), Puppet("cup", names, seed=8, name="The Campfire")
    tables = (raider, cup, *event())
    async with projector(*tables, size=size, url=url, settings=Settings(ascii=ascii)) as (app, _):

        def look(seconds, name, moment):
            app.wait(seconds)
            with app._context():
                text = text_of(app)
            assert (app.scene.moment, text.isascii()) == (moment, ascii)
            assert "\n".join(row.rstrip() for row in text.splitlines()) == snapshot(name=name)

        look(60, "standings", "between")
        raider.start().moves("2x3", "3x3", "5x6 bet 4")
        look(1, "bidding", "play")
        raider.moves("call")
        look(3.5, "reveal", "verdict")
        cup.start().moves("1x2", "take", "reroll 1 4", "2x4")
        app.watcher.turn()
        look(1, "cup", "play")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
async def test_the_command_draws_a_real_table_serves_it_and_quits_cleanly():
    from .terminal import big_screen

    async with (
        party() as table,
        big_screen(table.host.addresses[0]) as screen,
        aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=60)) as phone,
    ):
        await table.start()
        await table.play("2x5")
        await until(lambda: b"on 18 unseen dice" in screen.latest, 60)
        _, state = await anext(events(await phone.get(f"http://{LOOPBACK}:{screen.port}/events")))
        assert state["bid"] == {"seat": "Ann", "count": 2, "face": 5}
        screen.press("q")
        assert await asyncio.wait_for(screen.process.wait(), 60) == 0
        assert b"Traceback" not in screen.latest


async def test_the_leaders_do_not_change_until_the_last_reveal_has_its_verdict():
    table = Puppet(names=("Ann", "Bo"), dice=1).start()
    async with projector(table, size=(160, 45)) as (app, _):
        table.moves("total 12", "call")
        app.wait()
        assert app.scene.suspense and "100 points" not in app.text
        app.wait(4)
        assert app.scene.moment == "verdict" and "100 points" in app.text


async def test_m_shows_the_code_that_gives_a_phone_its_seat_back_until_it_is_scanned():
    async with projector(Puppet().start(), size=(160, 45), url=URL) as (app, pilot):
        app.web.guests = [("Zoë", False)]
        app.web.give_back = lambda name: f"{URL}#seat=secret"
        app.web.still_gives_back = lambda link: True
        await pilot.press("m", "end", "up", "enter", "b")
        await until(lambda: "Show this to Zoë alone" in text_of(app))
        assert f"{URL}#seat=secret" in text_of(app)
        app.web.still_gives_back = lambda link: False
        await until(lambda: app.screen is app.big_screen)
