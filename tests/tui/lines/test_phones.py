"""Serving phones from a line mode."""

import json
from urllib.request import Request, urlopen

import pytest

from .processes import LOOPBACK, PATIENCE


def sit(url, name):
    body, headers = json.dumps({"name": name}).encode(), {"Content-Type": "application/json"}
    with urlopen(Request(url + "seat", body, headers), timeout=PATIENCE) as answer:
        assert answer.status == 201


def test_a_player_turns_phones_on_gives_a_seat_back_and_turns_them_off(host):
    ann, _, _ = host("--web", "0")
    url = ann.line("web")["url"]
    sit(url, "Bo")
    ann.line("state", phones={"Bo": "Ann"})
    ann.send("give back\ngive back bo\nphones")
    assert "the name" in ann.line("error")["message"]
    assert ann.line("give_back")["url"].startswith(f"{url}#seat=")
    ann.line("web", url=url)
    ann.send("phones off")
    ann.line("state", phones={}, seats=["Ann"])
    ann.line("notice", message="Phones are off.")
    with pytest.raises(OSError):
        sit(url, "Cy")


def test_a_screen_with_seats_gives_a_seat_back(host, start):
    _, address, _ = host()
    screen = start("watch", address, "--plain", "--web", "0", "--seats", *LOOPBACK)
    url = screen.sentence("Phones can play at").split()[-1]
    sit(url, "Bo")
    screen.send("give back Bo")
    screen.sentence(f"Bo has their seat back at {url}#seat=")
