"""The watcher against real tables: on loopback, and found by mDNS on a sealed LAN."""

import asyncio

import pytest

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import Bid
from raider_tui.net.errors import CodeNeeded, TableError
from raider_tui.net.event import connector
from raider_tui.net.event.watcher import Watcher
from raider_tui.net.protocol import host_tasks
from raider_tui.net.session import background, connect
from raider_tui.net.table import acts
from tests.lan import Lan, need_namespaces
from tests.tui.web.venue import LOOPBACK, free_port, party, until


async def test_a_spectator_holds_no_cup_and_can_neither_move_nor_talk():
    async with party() as table:
        await table.start()
        async with Watcher(table.host.addresses[0], interface=LOOPBACK) as watcher:
            source = watcher.source
            await table.play("1x2")
            await until(lambda: source.view.table.game.bid)
            assert (source.view.me, source.view.cup, source.view.legal) == (None, None, ())
            with pytest.raises(IllegalMove, match="only watch"):
                source.play(Bid(2, 2), source.view.table.step)
            with pytest.raises(IllegalMove, match="only watch"):
                source.ask(acts.Say("Ann has two sixes"))
        await table.play("2x2")
        assert list(table.host.view.table.members) == ["Ann", "Bo", "Cy"]


async def test_it_stays_with_a_table_whose_host_changes():
    async with party() as table, Watcher(table.host.addresses[0], interface=LOOPBACK) as watcher:
        await table.start()
        await table.play("1x2")
        await table.host.leave()
        table.host = table.players["Bo"]
        await table.play("2x6")
        await until(lambda: (game := watcher.source.view.table.game) and game.bid == Bid(2, 6))
        assert watcher.source.view.table.host != "Ann"


async def test_a_patient_screen_waits_for_its_table_and_for_the_next_one_there(monkeypatch):
    monkeypatch.setattr(connector, "RETRY", 0.05)
    port = free_port()
    address = f"{LOOPBACK}:{port}"
    with pytest.raises(TableError):
        await Watcher(address, interface=LOOPBACK).__aenter__()
    async with Watcher(address, interface=LOOPBACK, patient=True) as watcher:
        assert address in watcher.problem
        for name in ("First", "Second"):
            host = await connect.host(
                "Ann", make_rules("raider"), table_name=name, port=port, interface=LOOPBACK
            )
            try:
                await until(lambda: watcher.source)
                assert (watcher.source.view.table.name, watcher.problem) == (name, None)
                assert watcher.join_help() == ["raider-tui join", f"raider-tui join {address}"]
                host.ask(acts.Close())
                await until(lambda: not watcher.source)
            finally:
                await host.leave()


async def test_a_private_table_needs_its_code_which_is_never_put_on_show():
    async with party(private=True) as table:
        address, code = table.host.addresses[0], table.host.code
        with pytest.raises(CodeNeeded):
            await Watcher(address, interface=LOOPBACK, patient=True).__aenter__()
        async with Watcher(address, code, LOOPBACK) as watcher:
            assert watcher.join_help()[-1] == f"raider-tui join {address} --code CODE"


async def test_a_mistyped_address_is_not_waited_for():
    with pytest.raises(RaiderError, match="99999"):
        await Watcher(f"{LOOPBACK}:99999", interface=LOOPBACK, patient=True).__aenter__()


async def standings_of(screen, people):
    """They are asked for until that many people are in them."""

    def answer():
        screen.type("standings")
        boards = (line["standings"].get("raider", ()) for line in screen.lines if is_event(line))
        return next((rows for rows in boards if len(rows) == people), None)

    def is_event(line):
        return line["type"] == "event"

    return await until(answer, 90, every=0.2)


async def test_a_pinned_screen_counts_both_tables_outlives_a_crash_and_keeps_the_standings(
    tmp_path,
):
    need_namespaces()
    quick = ["--rule", "pause=0", "--rule", "dice=2", "--rule", "grace=5"]
    with Lan(6, tmp_path) as lan:
        ann = lan.start(2, "host", "--name", "Ann", "--table", "One", "--start-at", 3, *quick)
        ann.wait(lambda state: state["phase"] == "lobby")
        screen = lan.start(1, "watch", "One", "--web")
        others = [lan.start(n, "join", "One", "--name", name) for n, name in ((3, "Bo"), (4, "Cy"))]
        screen.wait(lambda state: state["phase"] == "bidding")
        di = lan.start(5, "host", "--name", "Di", "--table", "Two", "--start-at", 2, *quick)
        others.append(lan.start(6, "join", "Two", "--name", "Ed"))
        ann.kill()
        screen.saw(lambda line: line.get("host") in ("Bo", "Cy"))
        for player in (*others, di):
            player.play_on()
        winners = [player.wait(lambda state: state["winner"])["winner"] for player in (di, *others)]
        standings = await standings_of(screen, 5)
        assert {row["name"]: row["wins"] for row in standings} == {
            name: name in winners for name in ("Ann", "Bo", "Cy", "Di", "Ed")
        }
        for process in (screen, di, *others):
            process.kill()
        assert await standings_of(lan.start(1, "watch"), 5) == standings


async def test_a_listener_steers_between_tables_and_is_told_of_each_cut(tmp_path):
    need_namespaces()
    with Lan(3, tmp_path) as lan:
        screen = lan.start(1, "watch")

        def told(words):
            return [line for line in screen.lines if words in line.get("message", "")]

        for n, table in ((2, "One"), (3, "Two")):
            lan.start(n, "host", "--name", "Ann", "--table", table)
        await until(lambda: screen.type("next") or told("Pinned to One"), 90, every=0.2)
        await until(lambda: screen.type("next") or told("Now watching Two."), 90, every=0.2)
        screen.type("follow")
        await until(lambda: told("Following the action."))


async def test_a_pinned_table_with_room_is_the_one_to_join():
    async with party(private=True) as private, party() as public:
        address = private.host.addresses[0]
        async with Watcher(address, private.host.code, LOOPBACK) as watcher:
            watcher.follow(await connect.watch(public.host.addresses[0], interface=LOOPBACK))
            assert address in watcher.join_help()[-1]
            watcher.pin(False)
            assert public.host.addresses[0] in watcher.join_help()[-1]


def games_counted(watcher):
    return [row.games for board in watcher.standings() for row in board.rows]


async def test_a_table_is_shown_at_once_and_counted_only_when_its_log_is_checked(monkeypatch):
    monkeypatch.setattr(host_tasks, "_CHECKPOINT_EVERY", 5)
    may_check, check = asyncio.Event(), background.check_log

    async def later(*arguments):
        await may_check.wait()
        await check(*arguments)

    monkeypatch.setattr(background, "check_log", later)
    async with party(names=("Ann", "Bo"), dice=3) as table:
        await table.play_out()
        await until(lambda: table.game.over)
        async with Watcher(table.host.addresses[0], interface=LOOPBACK) as watcher:
            source, heard = watcher.source, []
            watcher.subscribe(lambda update: update and update.change and heard.append(update))
            assert source.view.table.number == 1 and source.recent[0].seq > 1
            await table.play_out()
            await until(lambda: source.view.table.number == 2 and source.view.table.game.over)
            assert games_counted(watcher) == []
            may_check.set()
            await table.play_out()
            await until(lambda: games_counted(watcher) == [3, 3])
            entries = [update.change.seq for update in heard]
            assert watcher.source is source and entries == [*range(entries[0], entries[-1] + 1)]


async def test_games_that_ended_while_no_screen_was_on_count_once_and_are_not_shown_again():
    async with party(names=("Ann", "Bo"), dice=3) as table:
        for played in (2, 3):
            while table.host.view.table.number < played:
                await table.play_out()
                await until(lambda: table.game.over)
            heard = []
            watcher = Watcher(table.host.addresses[0], interface=LOOPBACK)
            watcher.subscribe(heard.append)
            async with watcher:
                await until(lambda w=watcher, n=played: games_counted(w) == [n, n])
                assert watcher.source.view.table.number == played
                assert not any(update and update.change for update in heard)
