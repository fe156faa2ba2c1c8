"""Which table the director puts on show, on a clock that the test turns."""

import asyncio
import gc
import weakref

import pytest

from raider_tui.net.lan.listing import Listing
from raider_tui.net.table import acts
from raider_tui.net.view import Update, View
from raider_tui.tui.event import camera
from raider_tui.tui.event.director import Director
from tests.tui.wall.puppet import Puppet


class Gallery(Director):
    now = 1000.0

    def __init__(self, *tables, **options):
        super().__init__(**options)
        self.clock = lambda: self.now
        for table in tables:
            self.follow(table)

    def after(self, seconds):
        self.now += seconds
        self.direct()
        return self.source


def playing(seed, game="raider", **rules):
    return Puppet(game, seed=seed, name=f"Table {seed}", **rules).start()


def last_die(seed):
    return playing(seed, dice=2).moves("6x6", "call").cast()


def duel(seed):
    return playing(seed, names=("Di", "Ed"), dice=1)


def test_a_game_draws_it_from_a_lobby():
    lobby, game = Puppet(seed=1), Puppet(seed=2)
    director = Gallery(lobby, game)
    assert director.after(60) is lobby
    game.start()
    assert director.source is game


def test_a_last_die_beats_plain_bidding_and_a_duel_beats_that():
    plain = playing(1)
    director = Gallery(plain, close := last_die(2))
    assert director.after(camera.DWELL - 1) is plain
    assert director.after(1) is close
    director.follow(final := duel(3))
    assert director.after(camera.DWELL) is final
    assert director.after(10 * camera.TOUR) is final


@pytest.mark.parametrize("game", ["raider", "cup"])
def test_it_cuts_to_a_call_but_never_away_from_a_reveal(game):
    one, other = playing(1).moves("1x2"), playing(2, game).moves("1x2")
    director = Gallery(one, other)
    assert director.after(camera.DWELL) is one
    other.moves("call")
    assert director.source is other
    director.follow(final := duel(3))
    other.cast().moves("1x2")
    director.now += camera.DWELL
    other.moves("call")
    assert director.after(camera.REVEAL - 1) is other
    assert director.after(1) is final


def test_tables_that_are_as_lively_take_turns_between_hands():
    one, other = playing(1).moves("1x2"), playing(2)
    director = Gallery(one, other)
    assert director.after(camera.TOUR) is one
    one.moves("call")
    assert director.after(camera.REVEAL) is other


async def test_a_winner_and_then_the_standings_get_their_time():
    ending, other = duel(1), playing(2)
    director = Gallery(ending, other)
    ending.finish().order(acts.Close())
    assert director.after(camera.VICTORY + camera.STANDINGS - 1) is ending
    assert director.after(1) is other


def test_a_paused_table_gives_way():
    one, other = playing(1), playing(2)
    director = Gallery(one, other)
    one.order(acts.Pause())
    assert director.after(camera.GLANCE) is other


async def test_a_pin_holds_until_it_is_lifted_or_its_table_closes():
    lobby, final = Puppet(seed=1), duel(2)
    director = Gallery(lobby, final)
    director.pin()
    assert director.after(600) is lobby
    director.pin(False)
    assert director.source is final
    director.turn()
    assert (director.after(600), director.pinned) == (lobby, True)
    lobby.order(acts.Close())
    assert (director.after(1), director.pinned) == (final, False)


def test_a_pin_follows_its_table_through_a_fork():
    table = playing(1)
    director = Gallery(table, duel(2))
    director.pin()
    table.fork(absent=["Cy"])
    assert director.after(600) is table


async def test_a_table_that_is_out_of_touch_is_kept_only_while_it_is_listed():
    table = playing(1)
    director = Gallery(table)
    director.listings = [Listing.of(table.table, hosting=False)]
    table.publish(Update(View(table.view.seq, table.table, link="stalled")))
    assert director.after(600) is table
    director.listings = []
    assert director.after(29) is table
    assert director.after(2) is None
    await asyncio.wait_for(table.ended.wait(), 20)


@pytest.mark.parametrize(("missing", "kept"), [((), True), (("Ann",), False)])
async def test_a_lone_target_is_let_go_only_when_all_its_people_are_gone(missing, kept):
    table = playing(1)
    director = Gallery(table, target="192.0.2.7")
    table.publish(Update(View(table.view.seq, table.table, link="stalled", missing=missing)))
    director.after(31)
    assert director.sources == [table] * kept


async def test_a_closed_table_is_let_go_even_if_its_host_never_says_goodbye():
    table = Puppet()
    director = Gallery(table)
    director.pin()
    table.publish(Update(View(table.view.seq, table.table.but(closed=True), link="seeking")))
    assert (director.source, director.sources) == (None, [])


async def test_nothing_is_kept_of_a_table_that_has_closed():
    table = duel(1)
    director, gone = Gallery(table), weakref.ref(table)
    table.finish().order(acts.Close())
    assert director.after(60) is None
    await table.ended.wait()
    await asyncio.sleep(0)
    del table
    gc.collect()
    assert gone() is None
    assert director.standings()


def test_a_table_that_is_not_on_show_still_counts():
    shown, other = duel(1), playing(2, dice=1)
    director = Gallery(shown, other)
    other.finish()
    assert director.source is shown
    assert {row.name for row in director.standings()[0].rows} == {"Ann", "Bo", "Cy"}


def test_a_new_event_passes_over_games_that_were_played_before_it():
    table = duel(1).finish()
    director = Gallery()
    director.begin_event()
    director.follow(table)
    assert director.standings() == []
    table.start().finish()
    assert [row.games for row in director.standings()[0].rows] == [1, 1]
