"""What someone who records the Wi-Fi learns of a phone's seat, and can do with it."""

import asyncio
import json
import re
from base64 import b64decode, b64encode
from contextlib import asynccontextmanager, suppress
from itertools import count
from random import Random
from urllib.parse import unquote_to_bytes

import pytest
from msgspec import structs
from playwright.async_api import expect

from raider_tui.engine.games import GAMES, make_rules
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.tui.web import guest_file, limits, story
from raider_tui.tui.web.guest import Guest

from .browser import own_cup, play_by_taps
from .client import apply_patch
from .test_secrecy import dice_in
from .venue import LOOPBACK, moves_announced, party, serving, until


@asynccontextmanager
async def wiretap(port):
    """A relay to the server. Yields its link, and the bytes each way on each connection."""
    recorded, relays = [], set()

    async def copy(reader, writer, record):
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                record.extend(data)
                writer.write(data)
        writer.close()

    async def relay(reader, writer):
        relays.add(asyncio.current_task())
        recorded.append((sent := bytearray(), answered := bytearray()))
        with suppress(asyncio.CancelledError):
            there, to_there = await asyncio.open_connection(LOOPBACK, port)
            await asyncio.gather(copy(reader, to_there, sent), copy(there, writer, answered))

    async with await asyncio.start_server(relay, LOOPBACK, 0) as server:
        yield f"http://{LOOPBACK}:{server.sockets[0].getsockname()[1]}/", recorded
        for task in relays:
            task.cancel()


def requests_in(recorded):
    for sent, _ in recorded:
        yield from filter(None, re.split(rb"(?=(?:GET|POST|HEAD) /\S* HTTP/1\.1\r\n)", bytes(sent)))


async def status_again(port, request):
    """From the same address as the browser that sent it."""
    reader, writer = await asyncio.open_connection(LOOPBACK, port)
    writer.write(request)
    try:
        return int((await reader.readline()).split()[1])
    finally:
        writer.close()


def readable(data):
    """The bytes, and whatever in them is base64, decoded."""
    data = unquote_to_bytes(bytes(data))
    blobs = re.findall(rb"[A-Za-z0-9+/]{24,}={0,2}", data)
    return b"\n".join([data, *(b64decode(blob) for blob in blobs if len(blob) % 4 == 0)])


def scenes_in(answered):
    scene = {}
    for line in re.findall(rb'\{"type":"scene".*', readable(answered)):
        event = json.loads(line)
        scene = json.loads(json.dumps(event.get("whole", scene)))
        apply_patch(scene, event.get("patch", []))
        yield event["seq"], scene


async def test_a_recording_of_whole_games_holds_no_cup_and_opens_no_seat(browser):
    async with (
        party(names=["Ann"], dice=3, opener="Bo") as table,
        serving(table.host) as phones,
        wiretap(phones.server.port) as (url, recorded),
    ):
        table.host.ask(acts.Sit(False))
        watcher = await browser.phone(url)
        await watcher.locator("#just-watch").tap()
        pages = [await browser.seated(url, name) for name in ("Bo", "Cy")]
        code = await pages[1].locator("#seat-code").text_content()
        secrets = [code, await pages[1].evaluate("localStorage.secret")]
        pages[1] = await browser.phone(url)
        await pages[1].locator("#have-code").tap()
        await pages[1].locator("#code").fill(code)
        await pages[1].locator("#enter").tap()
        await until(lambda: moves_announced(table.host) == ["Cy"])
        secrets += [file.code for file in guest_file.load_all()[0]]
        secrets += [await page.evaluate("localStorage.secret") for page in pages]
        shown_at = {}

        def note(update):
            outcome = update.view.table.game and update.view.table.game.outcome
            for faces in outcome.shown.values() if outcome else ():
                shown_at.setdefault(tuple(sorted(faces)), update.view.seq)

        def standing():
            now = table.host.view.table
            return now.step, list(now.members), moves_announced(table.host), guest_file.load_all()

        table.host.subscribe(note)
        for number, game in enumerate(GAMES, 1):
            quick = {"dice": 3, "pause": 0, "clock": 0, "opener": "Bo"}
            rules = make_rules(game, changes=quick | ({"window": 0} if game == "cup" else {}))
            table.host.ask(acts.Configure(rules))
            table.host.ask(acts.Start())
            await until(lambda n=number: table.host.view.table.number == n and table.game.turn)
            await table.last_hand()
            await expect(pages[0].locator("body.my-turn")).to_be_visible()
            if number == 1:
                assert len(await own_cup(pages[0])) == 3
            await asyncio.gather(*(play_by_taps(page, lambda: table.game.over) for page in pages))

        table.host.ask(acts.Start())  # where a recorded first bid would be legal again
        await expect(pages[0].locator("body.my-turn [data-key=bid]")).to_be_enabled()
        before, requests = standing(), list(requests_in(recorded))
        sealed = [each for each in requests if re.match(rb"\w+ /sealed(/scenes)?\?", each)]
        assert len(sealed) > 15
        for request in requests:
            status = await status_again(phones.server.port, request)
            assert status == (409 if request in sealed else 200), request
        assert standing() == before
        await expect(pages[0].locator("body.live.my-turn")).to_be_visible()

    found = 0
    for sent, answered in recorded:
        heard = readable(sent) + readable(answered)
        assert not [secret for secret in secrets if secret.encode() in heard]
        assert b"cookie" not in heard.lower()
        if not sent.count(b"GET /scenes?"):
            assert not re.search(rb'"(face|dice|cup|type)"', heard)
        for seq, scene in scenes_in(answered):
            assert "seat" not in scene
            for path, faces in dice_in(scene):
                if not {"rerolled", "steps", "tally"} & set(path):
                    assert shown_at.get(tuple(faces), seq + 1) <= seq, path
                    found += 1
    assert found  # the search does read cups where they are public


class WithOtherCups(Source):
    """A seat's own table, as it would be had its dice fallen otherwise."""

    def __init__(self, seat, seed):
        super().__init__()
        self._seed, self.view = seed, seat.view
        seat.subscribe(lambda u: self.publish(structs.replace(u, view=self._swapped(u.view))))

    def _swapped(self, view):
        def other(faces):
            rng = Random(f"{self._seed} {faces}")
            return faces and tuple(rng.randint(1, 6) if self._seed else 1 for _ in faces)

        return structs.replace(view, cup=other(view.cup), passed=other(view.passed))


@pytest.mark.parametrize("game", GAMES)
async def test_the_lengths_of_a_seats_messages_are_the_same_whatever_its_cup(game, monkeypatch):
    monkeypatch.setattr(story, "_line_numbers", count(10**6))  # all of one length
    async with party(game, dice=5) as table, serving(table.host) as phones:
        seat, rng, site = table.players["Bo"], Random(1), phones.server._site
        file = guest_file.GuestFile(2, "Bo", bytes(32), "", "Ann", "", 0, "")
        guests = [Guest(file, site.feed, site.book.venue) for _ in range(4)]
        for seed, guest in enumerate(guests):
            guest.go_to(WithOtherCups(seat, seed))
        sent = []
        seat.subscribe(lambda _: sent.append([guest.scenes.changes(True) for guest in guests]))
        await table.start()
        for turn in range(12):
            legal = list(map(str, (await table.mover()).view.legal))
            eager = [m for m in ("call" if turn % 5 == 4 else "take", "reroll") if m in legal]
            await table.play((eager or [rng.choice(legal[:2])])[0])
    assert [each for each in sent if len(set(map(len, each))) > 1] == []
    assert any(len({len(message.rstrip()) for message in each}) > 1 for each in sent)


async def test_the_answer_that_gives_a_seat_holds_a_scene_but_never_a_cup(phone):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        _, answer = await phone(phones.url).ask("seat", {"name": "Bo"})
        seat, (guest,) = answer["first"]["whole"]["seat"], phones.server._site.guests
        assert seat["name"] == "Bo"
        await table.start()
        await until(lambda: guest.view.cup)
        assert await phone(phones.url).ask("seat", {"code": seat["code"]}) == (201, {})


async def test_a_replayed_or_altered_message_changes_nothing_and_says_why(phone):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        bo = await phone(phones.url).enter("Bo")
        early, request = [await bo.sealed("seat/line", f"say {word}") for word in ("one", "two")]
        body, query, seq = request.body, request.query, table.host.view.seq
        flipped = bytearray(b64decode(body))
        flipped[-1] ^= 1
        for request.body in (b64encode(flipped), body[:-4], "", "not base64", "é"):
            status, answer = await bo.send(request)
            assert status == 400 and "was altered" in answer["error"]
        request.body = body
        for number in (early.query["n"], "-1", "x", str(1 << 32)):
            request.query = {**query, "n": number}
            assert (await bo.send(request))[0] == 400
        request.query = {**query, "c": "0" * 16}
        assert (await bo.send(request))[0] == 410
        request.query = query
        assert table.host.view.seq == seq
        assert [(await bo.send(each))[0] for each in (request, early)] == [200, 200]
        status, answer = await bo.send(request)
        assert status == 409 and "sent before" in answer["error"]
        for _ in range(70):
            await bo.alive()
        assert (await bo.send(early))[0] == 409
        assert sum(isinstance(change.act, acts.Say) for change in table.host.recent) == 2
        for key in ("", "AAAA", b64encode(bytes(32))):
            assert (await bo.post("/sealed/key", data=key))[0] == 400
    async with party(names=["Ann"]) as table, serving(table.host, bo.url.port):
        assert (await bo.send(request))[0] == 410


async def test_a_seat_in_a_cookie_is_kept_and_the_cookie_then_opens_nothing(browser, phone):
    """As release 1.1 left it, and among another program's cookies."""
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        old = await phone(phones.url).sit("Bo")
        await table.start()
        cup = (await (await old.read()).wait(lambda state: state["cup"]))["cup"]
        page = await browser.phone("about:blank")
        jar = {"json": '{"a": [1, 2]}', "seat-8047": old.token}
        jar |= {f"other{n}": "x" * 4000 for n in range(3)}
        url = phones.url.replace(LOOPBACK, "laptop.lan")
        await page.context.add_cookies(
            [{"name": n, "value": v, "url": url} for n, v in jar.items()]
        )
        await page.goto(url)
        assert sorted(await own_cup(page)) == sorted(cup)
        assert (await old.type("resign"))[0] == 401
        await page.reload()
        assert sorted(await own_cup(page)) == sorted(cup)


async def test_other_programs_cookies_cost_no_seat_and_too_many_get_a_sentence(phone):
    async with party(names=["Ann"]) as table, serving(table.host) as phones:
        bo, other = await phone(phones.url).sit("Bo"), phone(phones.url)
        jar = f'a={{"b": "c d"}}; big={"x" * 20_000}; seat-1={bo.token}; $odd'
        assert (await other.post("/seat/line", data="say hi", headers={"Cookie": jar}))[0] == 200
        async with other.request("GET", "/", {"Cookie": "x" * (limits.HEAD + 1)}) as response:
            assert response.status == 431 and "too many cookies" in await response.text()
