"""Serving phones from a line mode."""

import json
import os
import signal
import subprocess
import sys
from urllib.request import Request, urlopen

import pytest

from tests.tui.web.client import Client

from .processes import COMMAND, LOOPBACK, PATIENCE, environment_with, run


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


async def test_a_request_for_a_seat_is_answered_by_a_typed_line(host):
    ann, _, _ = host("--wifi", "Cafe", "--web", "0")
    url = ann.line("web")["url"]
    assert "Cafe" in ann.line("notice")["message"]
    bo, cy, new = clients = [Client(url, "127.0.0.1") for _ in range(3)]
    await bo.enter("Bo")
    await cy.enter("Cy")
    await new.ask("seat", {"name": "Bo"})
    asking = ann.line("seat_request", name="Bo")["phone"]
    ann.send(f"let in 1\nlet in {asking}\nkeep out")
    assert f"It is phone {asking} that asks" in ann.line("error")["message"]
    assert "No phone is asking" in ann.line("error")["message"]
    await new.enter("Bo")
    for client in clients:
        await client.close()


def test_a_screen_with_seats_gives_a_seat_back(host, start):
    _, address, _ = host()
    screen = start("watch", address, "--plain", "--web", "0", "--seats", *LOOPBACK)
    url = screen.sentence("Phones can play at").split()[-1]
    sit(url, "Bo")
    screen.send("Link Bo")
    screen.sentence("gets their seat and cup.")
    assert screen.sentence(f"{url}#seat=").startswith(url)  # alone, so that it does not wrap
    screen.send("quit")
    screen.sentence("Bo cannot play until watch --web --seats runs here again.")
    assert screen.status() == 0


@pytest.mark.parametrize("way", ["quit", "end of input", "signal"])
def test_a_host_that_stops_before_the_first_game_warns_and_resumes_with_its_phones(
    host, start, way
):
    if way == "signal" and sys.platform == "win32":
        pytest.skip("needs SIGTERM")
    run("solo", "--json", typed="table\n")  # an older unfinished game, under the usual name
    tv, _, _ = host("--web", "0", "--spectate", name="TV")
    url = tv.line("web")["url"]
    sit(url, "Bo")
    tv.line("state", phones={"Bo": "TV"})
    if way == "signal":
        tv.process.send_signal(signal.SIGTERM)
    else:
        tv.send("quit") if way == "quit" else tv.process.stdin.close()
    tv.until(lambda line: "Bo cannot play until this laptop is back" in line.get("message", ""))
    assert tv.status() == 0
    again = start("resume", "--json", *LOOPBACK)
    again.line("web", url=url)
    again.send("table")
    again.line("state", name="TV", you=None, seats=["Bo"])


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_person_who_types_quit_is_told_about_the_phones_and_must_type_it_again():
    ours, theirs = os.openpty()
    words = ["host", "--plain", "--name", "Ann", "--port", "0", "--web", "0", *LOOPBACK]
    ann = subprocess.Popen([*COMMAND, *words], stdin=theirs, stdout=theirs, env=environment_with())
    os.close(theirs)
    try:
        with open(ours, encoding="utf-8") as screen:

            def said(part):
                return next(line for line in screen if part in line)

            sit(said("Phones can sit at").split()[4], "Bo")
            said("Bo sits down")
            os.write(ours, b"quit\nsay still here\n")
            assert said("Bo cannot play until this laptop is back") and said(
                "Leave? Type yes or no."
            )
            said("You say: still here")
            os.write(ours, b"quit\nquit\n")
            assert ann.wait(PATIENCE) == 0
    finally:
        ann.kill()
        ann.wait()
