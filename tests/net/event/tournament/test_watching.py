"""A screen on another laptop follows a real tournament."""

from raider_tui.engine.tournament import events
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.lan.dialer import probe
from tests.net.lan.room import LOOPBACK, until
from tests.tui.web.venue import party


async def test_it_shows_only_the_tournament_until_that_is_over_and_its_organiser_has_gone(hall):
    await hall.open(rounds=1, final=0, table_size=2)
    await hall.phones("Ann Bo Cy Di", playing=False)
    async with party() as bystanders, Watcher(hall.organiser.addresses[0], None, LOOPBACK) as wall:
        wall.connector.listings = [await probe(bystanders.host.addresses)]
        assert (wall.tournament.phase, wall.people()) == ("signup", ["Ann", "Bo", "Cy", "Di"])
        hall.organiser.start()
        await hall.bidding()
        await until(lambda: len(wall.sources) == 2)
        assert {s.view.table.id for s in wall.sources} == {t.id for t in hall.board.current}
        assert all(source.view.cup is None for source in wall.sources)

        hall.organiser.record(events.Renamed(hall.number("Ann"), "Annie"))
        await until(lambda: any("Annie" in s.view.table.game.seats for s in wall.sources))
        assert "Ann" not in wall.people()
        hall.play_on()
        await until(lambda: wall.tournament.champion)
        assert wall.tournament.champion == hall.board.champion

        await hall.organiser.leave()
        await until(lambda: wall.source and wall.source.view.table.name == "Blacktop")
        assert (wall.tournament, wall.standings()) == (None, [])


async def test_a_tournament_that_is_left_out_gives_the_screen_back_until_it_is_let_back(hall):
    await hall.open()
    async with party() as table, Watcher(interface=LOOPBACK) as wall:
        listings = [await hall.listing(), await probe(table.host.addresses)]

        def listed(condition):
            wall.connector.listings = listings
            return condition

        await until(lambda: listed(wall.tournament))
        assert wall.table_names()[hall.board.id] == "Friday"
        wall.moderate(lambda moderation: moderation.leaving_out(hall.board.id))
        await until(lambda: listed(wall.source))
        assert wall.tournament is None
        wall.moderate(lambda moderation: moderation.leaving_out(hall.board.id, False))
        await until(lambda: listed(wall.tournament))
        assert wall.source is None
