"""Changed names, muted people and tables that are left out."""

import shutil
from pathlib import Path

import msgspec
import pytest

from raider_tui.engine.errors import BadSetting
from raider_tui.engine.games import GAMES
from raider_tui.net.crowd import CrowdScores, Guesser
from raider_tui.net.event.moderated_source import ModeratedSource
from raider_tui.net.event.moderation import Moderation, stored_moderation
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.lan.listing import Listing
from raider_tui.net.table import acts
from tests.tui.wall.puppet import Puppet
from tests.tui.web.venue import LOOPBACK, party, until


def evening(game, names):
    table = Puppet(game, names, name=f"{names[0]}'s table", dice=2).start()
    table.act(names[1], acts.Say(f"go {names[0]}!"))
    for _ in range(30):
        if table.table.running:
            table.step()
    return table.order(acts.Close())


@pytest.mark.parametrize("game", GAMES)
def test_a_changed_name_is_nowhere_in_what_a_screen_gets(game):
    table = evening(game, ("Rude", "Bo", "Cy"))
    source = ModeratedSource(table, Moderation().renamed("rude", "Ann"))
    text = msgspec.json.encode([source.view, *source.recent])
    assert b"Rude" not in text
    assert b"go Ann!" in text and b"Ann's table" in text
    undone = ModeratedSource(source, Moderation().renamed("Ann", "Rude"))
    assert [undone.view, *undone.recent] == [table.view, *table.recent]


@pytest.mark.parametrize("name", ["shells", "seated", "here", "over", "call"])
def test_a_name_that_is_one_of_the_tables_own_words_changes_nothing_else(name):
    table = Puppet(names=(name, "Bo"), dice=1).start().moves("total 12", "call")
    shown = ModeratedSource(table, Moderation().renamed(name, "Player 1")).view.table
    member, game = shown.members["Player 1"], shown.game
    assert (member.role, member.presence, game.phase) == ("seated", "here", "over")
    assert (game.outcome.how, game.outcome.losers) == ("call", ("Player 1",))
    assert shown.account("Player 1") == table.table.account(name)


def test_two_seats_never_get_one_name():
    source = ModeratedSource(Puppet().start(), Moderation().renamed("Ann", "bo"))
    assert source.view.table.game.seats == ("bo 2", "Bo", "Cy")
    with pytest.raises(BadSetting, match="Someone else"):
        Moderation().renamed("Ann", "Di").renamed("Bo", "di")


def test_a_person_is_named_by_either_name_and_can_have_their_own_back():
    moderation = (
        Moderation().renamed("Ann", "Player 1").renamed("Bo", "Player 2").muting("player 2")
    )
    assert (moderation.shown("BO"), moderation.is_muted("Bo")) == ("Player 2", True)
    assert moderation.renamed("Player 1", "Ann").names == {"bo": "Player 2"}


def test_muting_takes_away_what_was_said_and_what_is_said_next():
    table, heard = Puppet().start(), []
    source = ModeratedSource(table, Moderation())
    table.act("Bo", acts.Say("rude"))
    source.subscribe(heard.append)
    source.moderation = Moderation().muting("Bo")
    assert heard[-1].change.before is None
    table.act("Bo", acts.Say("ruder"))
    table.act("Cy", acts.Say("hello"))
    assert [c.act.text for c in source.recent if isinstance(c.act, acts.Say)] == ["hello"]
    assert heard[-2].change is None and heard[-2].view.seq == table.view.seq - 1


def test_a_table_that_is_not_affected_hears_nothing():
    source, heard = ModeratedSource(Puppet().start(), Moderation()), []
    source.subscribe(heard.append)
    source.moderation = Moderation().renamed("Zed", "Player 1").muting("Ann")
    assert heard == []


def test_the_watcher_moderates_all_that_it_hands_out_and_so_does_the_next():
    table = Puppet(names=("Rude", "Bo"), name="Rude's table", dice=1).start().finish().start()
    for first in (True, False):
        watcher = Watcher()
        watcher.follow(table)
        watcher.connector.listings = [Listing.of(table.table, hosting=True)]
        watcher.share_crowd("page", CrowdScores(best=(Guesser("rude", 1, 1),)))
        if first:
            watcher.moderate(lambda moderation: moderation.renamed("Rude", "Player 1"))
        everything = [watcher.source.view, watcher.standings(), watcher.listings, watcher.crowd]
        assert b"rude" not in msgspec.json.encode([everything, watcher.table_names()]).lower()
        assert watcher.people() == ["Bo", "Player 1"]


def test_a_table_that_is_left_out_leaves_the_screen_and_the_standings_even_if_pinned():
    table, watcher = Puppet(dice=1).start().finish().start(), Watcher()
    watcher.follow(table)
    watcher.pin()
    watcher.moderate(lambda moderation: moderation.leaving_out(table.table.id))
    assert (watcher.source, watcher.sources, watcher.standings()) == (None, [], [])
    table.finish()
    watcher.moderate(lambda moderation: moderation.leaving_out(table.table.id, False))
    assert watcher.source.original is table
    assert {row.games for row in watcher.standings()[0].rows} == {2}


async def test_a_change_at_one_screen_reaches_another_on_the_same_machine():
    async with party() as table, Watcher(table.host.addresses[0], interface=LOOPBACK) as wall:
        Watcher().moderate(lambda moderation: moderation.renamed("Bo", "Bob"))
        await until(lambda: "Bob" in wall.source.view.table.members)


async def test_a_renamed_seat_still_plays_and_can_be_removed_by_its_new_name():
    async with party() as table:
        moderation = Moderation().renamed("Ann", "Player 1").renamed("Cy", "Player 2")
        seat = ModeratedSource(table.host, moderation)
        await table.start()
        assert (seat.view.me, seat.view.cup) == ("Player 1", table.host.view.cup)
        seat.play(seat.view.legal[0], seat.view.table.step)
        seat.ask(acts.Remove("player 2"))
        await until(lambda: table.host.view.table.members["Cy"].role == "removed")
        assert seat.view.table.game.bidder == "Player 1"


def test_a_version_1_file_reads(home):
    home.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).parent / "samples" / "moderation-v1.json", home / "moderation.json")
    assert stored_moderation() == Moderation(
        {"rude": "Player 1"}, ("bo",), ("29de0a01fdff5f90fd42",)
    )
