"""Finding each other with no host, and being told why no table is seen."""

import json
from concurrent.futures import ThreadPoolExecutor

from tests.games.company import NAMES, everyone_here, finish, sit_down


def listed(lan, machine):
    return [json.loads(line) for line in lan.run(machine, "tables", "--json").stdout.splitlines()]


def test_people_who_only_join_elect_one_lobby(make_lan):
    lan = make_lan(4)
    lan.split_off(3, 4)  # so that there are at least two lobbies, with people to bring along
    players = {name: lan.start(n, "join", "--name", name) for n, name in enumerate(NAMES[:4], 1)}
    pairs = [player.wait(lambda state: len(state["seats"]) == 2) for player in players.values()]
    assert len({state["table"] for state in pairs}) == 2

    lan.plug(3)
    lan.plug(4)

    full = [player.wait(lambda state: len(state["seats"]) == 4) for player in players.values()]
    assert {state["table"] for state in full} == {min(state["table"] for state in pairs)}
    owner = players[full[0]["owner"]]
    owner.wait(everyone_here)
    for line in ("rules dice=1 pause=0", "start"):
        owner.type(line)
    finish(players.values())


def test_a_crashed_table_leaves_the_list(make_lan):
    lan = make_lan(2)
    host = sit_down(lan, 1, "--table", "The [b]Wreck")["Ann"]
    home = lan.python(1, _LISTS)  # it shares port 5353 with the host
    assert home.saw(lambda line: line["tables"], kind="list")["tables"] == ["The [b]Wreck"]
    (table,) = listed(lan, 2)
    assert (table["address"], table["people"]) == ("10.88.0.1:4747", ["Ann"])

    host.kill()

    home.saw(lambda line: not line["tables"], kind="list")
    assert listed(lan, 2) == []


_LISTS = """
import asyncio, json, sys
from raider_tui.net.lan.browser import Browser

async def main():
    async with Browser() as browser:
        def tell():
            names = [table.name for table in browser.tables]
            print(json.dumps({"type": "list", "tables": names}), flush=True)
        browser.subscribe(tell)
        await asyncio.to_thread(sys.stdin.read)

asyncio.run(main())
"""

_HOLDS_5353 = """
import socket, sys
held = socket.socket(type=socket.SOCK_DGRAM)
held.bind(("", 5353))
print('{"type": "holding"}', flush=True)
sys.stdin.read()
"""


def test_the_doctor_tells_each_fault_from_the_others(make_lan):
    lan = make_lan(7)
    sit_down(lan, 1)
    lan.machines[3].ip("link del wifi")
    lan.machines[4].filter("ip protocol udp drop")
    lan.split_off(5)
    lan.machines[6].filter("ip protocol tcp drop")
    lan.python(7, _HOLDS_5353).saw(bool, kind="holding")
    faults = {
        3: "is on no network",
        4: "A firewall on this machine blocks multicast",
        5: "this network blocks multicast or isolates its clients",
        6: "announced at 10.88.0.1:4747 but does not answer",
        7: "port 5353 will not open",
    }

    with ThreadPoolExecutor(3) as pool:
        well, *unwell = pool.map(lambda n: lan.run(n, "doctor"), [2, *faults])

    assert well.returncode == 0, well.stdout
    assert '"Ann\'s table" answers at 10.88.0.1:4747' in well.stdout
    assert "2. It is using mobile data" in well.stdout
    for own, report in zip(faults.values(), unwell, strict=True):
        assert [fault for fault in faults.values() if fault in report.stdout] == [own]
        assert report.returncode == 1 and "raider-tui join 192.168" in report.stdout
    bo = lan.start(7, "join", "Ann's table", "--name", "Bo")
    assert bo.wait()["seats"] == ["Ann", "Bo"]
    bo.saw(lambda line: "port 5353" in line["message"], kind="notice")
