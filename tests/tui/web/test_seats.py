"""The seat routes, against real tables on loopback."""

import asyncio
from pathlib import Path

import pytest

from raider_tui.net.errors import StorageError
from raider_tui.net.keys import Identity
from raider_tui.net.table import acts
from raider_tui.tui.web import guest_file, limits
from raider_tui.tui.web.phones import Phones

from .venue import LOOPBACK, moves_announced, party, screen, seats_after, serving, until

SAMPLES = Path(__file__).parent / "samples"


async def to_bos_turn(table, bo):
    """Ann opens, and Bo is next. Returns Bo's events."""
    events = await bo.read()
    await table.start()
    await table.play("1x2")
    await events.wait(lambda state: state["legal"])
    return events


async def test_a_phone_plays_a_hand_with_a_terminal(phone):
    async with party(names=["Ann"], dice=3) as table, serving(table.host) as phones:
        bo = await phone(phones.url).sit(" Bo ")
        events = await to_bos_turn(table, bo)
        first, state = events.lines[0], events.state
        assert (first["type"], first["phase"], first["seats"]) == ("state", "lobby", ["Ann", "Bo"])
        assert (state["you"], len(state["cup"])) == ("Bo", 3)
        assert table.host.view.table.members["Bo"].at == "Ann"
        assert phones.server.guests == [("Bo", True)]

        await bo.do(f"@{state['step']} 2x5 bet 3")
        assert table.game.bid.words == "2 fives"  # since it is answered only once confirmed
        await bo.do("say hi <b>")
        await table.last_hand()
        await table.play("call")
        end = await events.wait(lambda state: state["shown"])
        assert end["shown"]["Bo"] == state["cup"]
        assert [line["text"] for line in events.lines if line["type"] == "chat"] == ["hi <b>"]

        status, answer = await bo.post("/seat/line", data="rules")
        assert (status, answer["lines"][0]) == (200, "Raider Dice.")
        await bo.do("quit")
        await until(lambda: events.ended and not table.host.view.table.members["Bo"].at_table)
        assert (await bo.type("say hi"))[0] == 401


async def test_a_stale_illegal_or_repeated_move_changes_nothing_and_says_why(phone):
    async with party(names=["Ann"], dice=3) as table, serving(table.host) as phones:
        bo = await phone(phones.url).sit("Bo")
        step = (await to_bos_turn(table, bo)).state["step"]
        for line in (f"@{step - 1} 2x5", "1x1", "7x6", "take", "dance", "start", "2x5\ncall"):
            status, why = await bo.type(line)
            assert status == 409 and why
        assert table.host.view.table.step == step
        answers = await asyncio.gather(*(bo.type(f"@{step} 2x5") for _ in range(3)))
        assert sorted(status for status, _ in answers) == [200, 409, 409]
        await table.play("3x2")
        assert (await bo.type(f"@{step} call"))[0] == 409
        assert len(table.game.history) == 3


async def test_a_seat_needs_its_token_and_a_name_gives_none(phone):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        bo, thief = await phone(phones.url).sit("Bo"), phone(phones.url)
        for name in ("Bo", "bo", "Ann"):
            status, why = await thief.refused(name)
            assert status == 409 and "taken" in why and "--name" not in why
        stored = guest_file.load_all()[0]
        assert [file.name for file in stored] == ["Bo"]
        for thief.token in (None, "Bo", bo.token[:-1], bo.token.swapcase(), stored[0].token):
            assert (await thief.type("say hi"))[0] == 401
            async with thief.request("GET", "/seat/events") as response:
                assert response.status == 401 and (await response.json())["error"]
        bo.token = None  # its cookie is enough
        await bo.do("say hi")
        assert "has a seat already" in (await bo.refused("Bob"))[1]


async def test_a_token_works_from_any_address_and_after_the_server_restarts(phone):
    async with party(names=["Ann"]) as table:
        async with serving(table.host) as phones:
            bo = await phone(phones.url).sit("Bo")
            cup = (await to_bos_turn(table, bo)).state["cup"]
        again = Phones(table.host, LOOPBACK)
        await again.resume()
        moved = phone(again.url)
        assert moved.url == bo.url
        moved.token = bo.token
        assert (await (await moved.read()).wait())["cup"] == cup
        await moved.do("2x5")

        await again.stop()
        await until(lambda: table.host.view.table.members["Bo"].quit)
        await again.resume()
        assert again.url is None


async def test_a_seat_is_given_back_by_a_link_that_works_once(phone, monkeypatch):
    async with party(names=["Ann"], opener="Bo") as table, serving(table.host) as phones:
        table.host.ask(acts.Sit(False))
        await table.host.add_guest(Identity("Cy", bytes(32)))
        lost = await phone(phones.url).sit("Bo")
        old = await lost.read()
        table.host.ask(acts.Start())
        await old.wait(lambda state: state["legal"])
        _, why = await phone(phones.url).refused("bo")
        assert why.endswith("if that is you, ask at Ann's laptop for your seat back.")
        assert "seat back" not in (await phone(phones.url).refused("Ann"))[1]
        links = [phones.server.give_back("bo") for _ in range(2)]
        assert [phones.server.still_gives_back(link) for link in links] == [False, True]
        stale, claim = (link.partition("#seat=")[2] for link in links)
        assert (await phone(phones.url).refused("", claim=stale))[0] == 403
        found = await phone(phones.url).sit("", claim=claim)
        assert (await (await found.read()).wait())["cup"] == old.state["cup"]
        assert not phones.server.still_gives_back(links[1])
        await until(lambda: old.ended)
        assert (await lost.type("call"))[0] == 401
        assert (await phone(phones.url).refused("", claim=claim))[0] == 403
        monkeypatch.setattr(limits, "CLAIM", -1)
        late = phones.server.give_back("Bo").partition("#seat=")[2]
        assert (await phone(phones.url).refused("", claim=late))[0] == 403
        await found.do("2x5")
        assert moves_announced(table.host) == ["Bo"]


async def test_the_laptops_own_player_cannot_open_a_phones_seat_in_mid_hand(phone):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        bo, tab = await phone(phones.url).sit("Bo"), phone(phones.url)
        early = phones.server.give_back("Bo").partition("#seat=")[2]
        await to_bos_turn(table, bo)
        status, why = await tab.refused("", claim=early)
        assert status == 409 and why.startswith("Ann is playing on the laptop")
        claim = phones.server.give_back("Bo").partition("#seat=")[2]
        assert (await tab.refused("", claim=claim))[0] == 409
        await table.last_hand()
        await bo.do("call")
        await until(lambda: table.game.over)
        assert not moves_announced(table.host)
        await tab.sit("", claim=claim)
        await until(lambda: moves_announced(table.host) == ["Bo"])
        await until(lambda: not guest_file.load_all()[0][0].unannounced)


async def test_nor_can_a_player_in_another_window_of_the_big_screens_laptop(phone):
    async with party(names=["Ann"]) as table, screen(table, seats=True) as server:
        await to_bos_turn(table, await phone(server.url).sit("Bo"))
        claim = server.give_back("Bo").partition("#seat=")[2]
        assert (await phone(server.url).refused("", claim=claim))[0] == 409


async def test_a_seat_is_deleted_after_30_days_unless_its_table_can_be_resumed(phone):
    async with party(names=["Ann"]) as table:
        async with serving(table.host) as phones:
            _, cy = [await phone(phones.url).sit(name) for name in ("Bo", "Cy")]
            await cy.do("quit")
        assert seats_after(days=29) == ["Bo", "Cy"]
        assert seats_after(days=31) == ["Bo"]
        table.host.ask(acts.Close())
        await until(lambda: table.host.view.table.closed)
    assert seats_after(days=29) == ["Bo"]
    assert seats_after(days=31) == []


async def test_someone_who_left_comes_back_to_their_own_purse(phone):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        bo = await phone(phones.url).sit("Bo")
        await to_bos_turn(table, bo)
        await table.last_hand()
        await bo.do("call")
        purse = (await until(lambda: table.game.over and table.game)).purses["Bo"]
        await bo.do("quit")
        assert (await phone(phones.url).refused("Bo"))[0] == 409
        await bo.sit("Bo")
        assert (await (await bo.read()).wait())["members"]["Bo"]["role"] == "seated"
        assert table.host.view.table.account("Bo").purse == purse != 2000


async def test_with_no_clock_a_phone_that_has_gone_does_not_stall_the_table(phone, monkeypatch):
    monkeypatch.setattr(limits, "TICK", 0.05)
    async with party(names=["Ann"], grace=1) as table, serving(table.host) as phones:
        bo = await phone(phones.url).sit("Bo")
        await (await phone(phones.url).sit("Cy")).read()  # T8: someone is there over the network
        (await to_bos_turn(table, bo)).close()
        await until(lambda: table.game.dice["Bo"] == 5)


async def test_a_private_tables_link_is_its_invitation(phone):
    async with party(names=["Ann"], private=True) as table, serving(table.host) as phones:
        stranger = phone(phones.url.partition("?")[0])
        assert (await stranger.refused("Cy"))[0] == 403
        assert (await stranger.post("/guess", json={}))[0] == 403
        stranger.token = (await phone(phones.url).sit("Bo")).token
        events = await stranger.read()
        await stranger.do("say in")
        await until(lambda: b'"in"' in events.raw)
        assert table.host.code.encode() not in events.raw


async def test_a_big_screen_seats_phones_only_when_asked_to(phone):
    async with party(names=["Ann"]) as table:
        async with screen(table) as server:
            assert (await phone(server.url).refused("Bo"))[0] == 403
            assert (await phone(server.url).ask("seat", {"name": "Bo"}))[0] == 403
        async with screen(table, seats=True) as server:
            assert "Blacktop" in (await phone(server.url).refused("Bo", table="Other"))[1]
            bo = await phone(server.url).sit("Bo", table="blacktop")
            cup = (await to_bos_turn(table, bo)).state["cup"]
            assert table.host.view.table.members["Bo"].at == "Big screen"
        async with screen(table, server.port, seats=True):
            assert (await (await bo.read()).wait(lambda state: state["legal"]))["cup"] == cup
            await bo.do("2x5")


async def test_a_big_screen_is_at_a_table_only_while_it_has_a_guest_there(phone, monkeypatch):
    monkeypatch.setattr(limits, "TICK", 0.005)  # so that it tidies up while it is joining
    async with party(names=["Ann"]) as table, screen(table, seats=True) as server:
        await table.host.add_guest(Identity("Big Screen", bytes(32)))
        clients = await asyncio.gather(*(phone(server.url).sit(name) for name in ("Bo", "Cy")))
        await until(lambda: len(table.host.view.table.people) == 5)
        members = table.host.view.table.members
        assert members["Bo"].at == members["Cy"].at == "Big screen 2"
        for client in clients:
            await client.do("quit")
        await until(lambda: len(table.host.view.table.people) == 2)
        await clients[0].sit("Bo")


async def test_a_phone_can_run_a_table(phone):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        bo = await phone(phones.url).sit("Bo")
        table.host.ask(acts.Appoint("Bo"))
        page = await bo.read("/scenes")
        await page.shows(lambda scene: "now the table's owner" in str(scene["talk"]))
        menu = str(await bo.ask("seat/menu"))
        assert "Hand the table over" in menu and "Close the table" in menu and "Remove" not in menu
        for line in ("menu game dudo quick", "menu add bot easy"):
            await bo.do(line)
        assert "Remove someone" in str(await bo.ask("seat/menu"))
        assert "cannot remove yourself" in (await bo.type("remove Ann"))[1]
        await bo.do(page.scene["seat"]["offer"]["actions"][0]["typed"])
        assert len(table.game.seats) == 3


@pytest.mark.parametrize("version", [1, 2])
def test_a_seat_of_each_version_opens_for_ever(version):
    file = guest_file.read(SAMPLES / f"guest-v{version}.json")
    assert file.unannounced == (version == 2)
    assert (file.name, file.laptop, file.port, file.left) == ("Zoë", "Ann", 8047, False)
    assert Identity(file.name, file.seed).key.hex().startswith("03a107bff3ce10be")


@pytest.mark.parametrize("data", [b"", b"\xff", b'{"version":1}', b'{"version":3}', b"[" * 9999])
async def test_a_seat_that_cannot_be_read_is_named_and_kept_and_hides_no_other(phone, data):
    async with party(names=["Ann"]) as table:
        async with serving(table.host) as phones:
            await phone(phones.url).sit("Bo")
        broken = guest_file.folder() / "broken.json"
        broken.write_bytes(data)
        async with serving(table.host) as phones:
            assert "broken.json" in phones.server.notice
            await until(lambda: phones.server.guests == [("Bo", False)])
    assert broken.read_bytes() == data


async def test_a_seat_that_cannot_be_stored_is_not_taken(phone, monkeypatch):
    def full(path, data):
        raise StorageError(f"Cannot write {path} (the disk is full).")

    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        monkeypatch.setattr(guest_file, "write_whole", full)
        status, why = await phone(phones.url).refused("Bo")
        assert status == 503 and str(guest_file.folder()) not in why
        assert "disk is full" in phones.server.notice
        assert list(table.host.view.table.members) == ["Ann"] and not phones.server.guests
