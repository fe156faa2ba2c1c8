"""Which table the watcher puts on show, on a clock that the test turns."""

import asyncio
import gc
import weakref

import pytest

from raider_tui.net.event import picker
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.lan.listing import Listing
from raider_tui.net.table import acts
from raider_tui.net.view import Update, View
from tests.tui.wall.puppet import Puppet


class Gallery(Watcher):
    now = 1000.0

    def __init__(self, *tables, **options):
        super().__init__(**options)
        self.clock = lambda: self.now
        for table in tables:
            self.follow(table)

    def after(self, seconds):
        self.now += seconds
        self.refresh()
        return self.shown

    @property
    def shown(self):
        return self.source and self.source.original


def playing(seed, game="raider", **rules):
    return Puppet(game, seed=seed, name=f"Table {seed}", **rules).start()


def last_die(seed):
    return playing(seed, dice=2).moves("6x6", "call").cast()


def duel(seed):
    return playing(seed, names=("Di", "Ed"), dice=1)


def test_a_game_draws_it_from_a_lobby():
    lobby, game = Puppet(seed=1), Puppet(seed=2)
    watcher = Gallery(lobby, game)
    assert watcher.after(60) is lobby
    game.start()
    assert watcher.shown is game


def test_a_last_die_beats_plain_bidding_and_a_duel_beats_that():
    plain = playing(1)
    watcher = Gallery(plain, close := last_die(2))
    assert watcher.after(picker.DWELL - 1) is plain
    assert watcher.after(1) is close
    watcher.follow(final := duel(3))
    assert watcher.after(picker.DWELL) is final
    assert watcher.after(10 * picker.TOUR) is final


@pytest.mark.parametrize("game", ["raider", "cup"])
def test_it_cuts_to_a_call_but_never_away_from_a_reveal(game):
    one, other = playing(1).moves("1x2"), playing(2, game).moves("1x2")
    watcher = Gallery(one, other)
    assert watcher.after(picker.DWELL) is one
    other.moves("call")
    assert watcher.shown is other
    watcher.follow(final := duel(3))
    other.cast().moves("1x2")
    watcher.now += picker.DWELL
    other.moves("call")
    assert watcher.after(picker.REVEAL - 1) is other
    assert watcher.after(1) is final


def test_tables_that_are_as_lively_take_turns_between_hands():
    one, other = playing(1).moves("1x2"), playing(2)
    watcher = Gallery(one, other)
    assert watcher.after(picker.TOUR) is one
    one.moves("call")
    assert watcher.after(picker.REVEAL) is other


async def test_a_winner_and_then_the_standings_get_their_time():
    ending, other = duel(1), playing(2)
    watcher = Gallery(ending, other)
    ending.finish().order(acts.Close())
    assert watcher.after(picker.VICTORY + picker.STANDINGS - 1) is ending
    assert watcher.after(1) is other


def test_a_paused_table_gives_way():
    one, other = playing(1), playing(2)
    watcher = Gallery(one, other)
    one.order(acts.Pause())
    assert watcher.after(picker.GLANCE) is other


async def test_a_pin_holds_until_it_is_lifted_or_its_table_closes():
    lobby, final = Puppet(seed=1), duel(2)
    watcher = Gallery(lobby, final)
    watcher.pin()
    assert watcher.after(600) is lobby
    watcher.pin(False)
    assert watcher.shown is final
    watcher.turn()
    assert (watcher.after(600), watcher.pinned) == (lobby, True)
    lobby.order(acts.Close())
    assert (watcher.after(1), watcher.pinned) == (final, False)


def test_a_pin_follows_its_table_through_a_fork():
    table = playing(1)
    watcher = Gallery(table, duel(2))
    watcher.pin()
    table.fork(absent=["Cy"])
    assert watcher.after(600) is table


async def test_a_table_that_is_out_of_touch_is_kept_only_while_it_is_listed():
    table = playing(1)
    watcher = Gallery(table)
    watcher.connector.listings = [Listing.of(table.table, hosting=False)]
    table.publish(Update(View(table.view.seq, table.table, link="stalled")))
    assert watcher.after(600) is table
    watcher.connector.listings = []
    assert watcher.after(29) is table
    assert watcher.after(2) is None
    await asyncio.wait_for(table.ended.wait(), 20)


@pytest.mark.parametrize(("missing", "kept"), [((), True), (("Ann",), False)])
async def test_a_lone_target_is_let_go_only_when_all_its_people_are_gone(missing, kept):
    table = playing(1)
    watcher = Gallery(table, target="192.0.2.7")
    table.publish(Update(View(table.view.seq, table.table, link="stalled", missing=missing)))
    watcher.after(31)
    assert len(watcher.sources) == kept


async def test_a_closed_table_is_let_go_even_if_its_host_never_says_goodbye():
    table = Puppet()
    watcher = Gallery(table)
    watcher.pin()
    table.publish(Update(View(table.view.seq, table.table.but(closed=True), link="seeking")))
    assert (watcher.source, watcher.sources) == (None, [])


async def test_nothing_is_kept_of_a_table_that_has_closed():
    table = duel(1)
    watcher, gone = Gallery(table), weakref.ref(table)
    table.finish().order(acts.Close())
    assert watcher.after(60) is None and watcher.just_closed
    assert watcher.after(1800) is None and not watcher.just_closed  # its winner has been shown
    await table.ended.wait()
    await asyncio.sleep(0)
    del table
    gc.collect()
    assert gone() is None
    assert watcher.standings()


def test_a_table_that_is_not_on_show_still_counts():
    shown, other = duel(1), playing(2, dice=1)
    watcher = Gallery(shown, other)
    other.finish()
    assert watcher.shown is shown
    assert {row.name for row in watcher.standings()[0].rows} == {"Ann", "Bo", "Cy"}


def test_a_new_event_passes_over_games_that_were_played_before_it():
    table = duel(1).finish()
    watcher = Gallery()
    watcher.begin_event()
    watcher.follow(table)
    assert watcher.standings() == []
    table.start().finish()
    assert [row.games for row in watcher.standings()[0].rows] == [1, 1]
