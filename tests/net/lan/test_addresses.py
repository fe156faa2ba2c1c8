"""Which of a machine's addresses is given out, and which typed texts are addresses."""

import json
import subprocess
import sys

import pytest

from raider_tui.net.errors import Unreachable
from raider_tui.net.lan import addresses
from raider_tui.net.session.find import by_address
from tests.lan import Lan, need_namespaces

ASK = "from raider_tui.net.lan.addresses import *; import json; print(json.dumps(own_addresses()))"


@pytest.fixture
def lan(tmp_path):
    need_namespaces()
    with Lan(1, tmp_path) as lan:
        yield lan


def test_an_adapter_with_no_link_and_virtual_ones_come_last(lan):
    machine = lan.machines[1]
    for number, name in enumerate(("bridge100", "ppp0", "ipsec0", "wlan1"), 1):
        machine.ip(
            f"link add {name} up type veth peer name far{number}",
            f"link set far{number} up",
            f"addr add 10.89.{number}.1/24 dev {name}",
        )
    lan.pull(1)  # the first adapter keeps its address
    found = json.loads(subprocess.check_output(machine.command(sys.executable, "-c", ASK)))
    assert found == ["10.89.4.1", "10.89.1.1", "10.89.2.1", "10.89.3.1", lan.ip(1)]


def test_the_link_is_on_the_wifi_and_a_cable_is_offered_too(lan):
    lan.machines[1].ip(
        "link set wifi down",
        "link set wifi name eth0",
        "link set eth0 up",
        "link add wlp2s0 up type veth peer name far",
        "link set far up",
        "addr add 10.89.1.1/24 dev wlp2s0",
    )
    host = lan.start(1, "host", "--name", "Ann", "--web")
    assert host.saw(bool, kind="web")["url"] == "http://10.89.1.1:8047/"
    host.saw(lambda line: f"also at {lan.ip(1)} (cable)" in line["message"], kind="notice")
    host.type("address 10.89.1.2")
    assert lan.ip(1) in host.saw(bool, kind="error")["message"]
    host.type(f"address {lan.ip(1)}")
    host.saw(lambda line: line["url"] == f"http://{lan.ip(1)}:8047/", kind="web")


@pytest.mark.parametrize("command", ["host", "tournament"])
def test_with_no_address_that_phones_can_call_it_says_so_and_gives_a_link_later(lan, command):
    """192.0.0.2 is what a Mac gives itself on a hotspot with only IPv6."""
    lan.machines[1].ip("addr flush dev wifi", "addr add 192.0.0.2/32 dev wifi")
    host = lan.start(1, command, "--web", *(["--name", "Ann"] if command == "host" else []))
    host.saw(lambda line: "needs IPv4" in line["message"], kind="notice")
    if command == "host":
        assert "PROBLEM  This network has only IPv6" in lan.run(1, "doctor").stdout
    lan.readdress(1, 7)
    host.saw(lambda line: line["url"] == f"http://{lan.ip(7)}:8047/", kind="web")
    assert "192.0.0.2" not in str(host.lines)


def test_on_a_network_with_only_ipv6_host_and_doctor_say_that_ipv4_is_needed(lan):
    try:
        lan.machines[1].ip("addr flush dev wifi", "addr add fd00::1/64 dev wifi nodad")
    except subprocess.CalledProcessError:
        pytest.skip("This kernel has no IPv6.")
    host = lan.start(1, "host", "--name", "Ann")
    host.saw(lambda line: "needs IPv4" in line["message"], kind="notice")
    assert "needs IPv4" in lan.run(1, "doctor").stdout


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("annpc:4747", ("annpc", 4747)),
        (" Ann-PC.lan:80 ", ("Ann-PC.lan", 80)),
        ("annpc", None),
        ("Friday 8:30", None),
        ("8:30", None),
        ("room:0", None),
    ],
)
def test_a_machines_name_with_a_port_is_an_address(text, place):
    assert addresses.parse_address(text) == place


async def test_a_name_that_no_machine_has_may_be_a_tables(monkeypatch):
    def unknown(*_):
        raise OSError

    monkeypatch.setattr("socket.getaddrinfo", unknown)
    assert await by_address("room:2") is None
    with pytest.raises(Unreachable, match="No machine is called"):
        await by_address("annpc.local:2")
