"""What release 1.1 left unfinished resumes, survives another restart, and is played to its end."""

import json
import time

import pytest

from tests.lan import Lan, need_namespaces

from .rooms import install, machines, read

MACHINES = {"organiser": 1, "ann": 1, "lena": 2, "bo": 2, "max": 3, "di": 3}
PHONES = 4
RUN_PHONES = "import runpy; runpy.run_module('tests.releases.old_phones', run_name='__main__')"
HAND = ("hand", "bid", "cup", "dice", "turn")


class OldLan(Lan):
    @staticmethod
    def ip(n):
        return f"10.77.0.{n}"  # as when the samples were made


class Room:
    """A sample's machines, and its phones on a fourth."""

    def __init__(self, lan, name):
        self.lan, self.name, self.recorded = lan, name, read(name, "room")
        self.organiser, self.laptops, self.phones = None, {}, None
        for machine in machines(name):
            install(name, machine, lan.environment(MACHINES[machine])["RAIDER_HOME"])

    def start(self):
        lan, names = self.lan, machines(self.name)
        if "organiser" in names:
            names.remove("organiser")
            self.organiser = lan.start(1, "tournament", "--resume")
            self.organiser.saw(bool, kind="tournament")
        for name in names:
            words = ("join", "--name", name.title()) if self.organiser else ("resume",)
            self.laptops[name.title()] = lan.start(MACHINES[name], *words)
        url = (self.organiser or self.laptops["Ann"]).saw(bool, kind="web")["url"]
        assert url == "http://10.77.0.1:8047/"
        self.phones = lan.python(PHONES, RUN_PHONES, url, json.dumps(self.recorded["tokens"]))

    def kill(self):
        for process in self.lan.processes:
            process.popen.kill()
        for process in self.lan.processes:
            process.kill()

    def states(self, ready, since=0):
        """By name, each seat's first state that is `ready`."""
        found = {name: laptop.saw(ready, since) for name, laptop in self.laptops.items()}
        for name in self.recorded["tokens"]:

            def own(line, name=name):
                return line["phone"] == name and ready(line["state"])

            found[name] = self.phones.saw(own, since, kind="phone")["state"]
        return found

    def hands(self):
        """What each seat sees once everyone is back and play goes on."""

        def ready(state):
            here = all(state["members"][seat]["presence"] == "here" for seat in state["seats"])
            return here and (state["phase"], state["link"]) == ("bidding", "ok")

        steps = {}
        for state in self.states(ready).values():  # a move may have been on its way
            steps[state["table"]] = max(state["step"], steps.get(state["table"], 0))
        return self.states(
            lambda state: ready(state) and state["step"] >= steps.get(state["table"], 0)
        )

    def bid_at_each_table(self):
        before, began = self.hands(), time.monotonic()
        for name, state in before.items():
            if state["turn"] == state["you"]:
                self.type(name, next(m for m in state["legal"] if m[0].isdigit() or m == "take"))
        steps = {state["table"]: state["step"] for state in before.values()}

        def moved(state):
            return state["step"] > steps[state["table"]] and state["turn"] is not None

        return self.states(moved, began)

    def type(self, name, line):
        if name in self.laptops:
            self.laptops[name].type(line)
        else:
            self.phones.type(f"{name} {line}")

    def play(self):
        self.phones.type("play")
        for laptop in self.laptops.values():
            laptop.play_on()

    def printed(self, machine, *words):
        done = self.lan.run(MACHINES[machine], *words, "--json")
        assert done.returncode == 0, done
        return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def room(request, tmp_path):
    need_namespaces()
    with OldLan(PHONES, tmp_path) as lan:
        yield Room(lan, request.param)


def only(keys, states):
    return {name: {key: state[key] for key in keys} for name, state in states.items()}


def resume_twice(room, kept):
    room.start()
    assert only(kept, room.hands()) == only(kept, room.recorded["seen"])
    moved = room.bid_at_each_table()
    room.kill()
    room.start()
    assert only(HAND, room.hands()) == only(HAND, moved)


@pytest.mark.parametrize(
    "room", [f"{g}-unfinished" for g in ("raider", "cup", "dudo")], indirect=True
)
def test_a_table_goes_on_from_the_same_cups(room):
    resume_twice(room, HAND)
    if room.name.startswith("cup"):
        room.type("Ann", "last hand")
    room.play()
    ends = room.states(lambda state: state["phase"] == "over")
    [winners] = {tuple(state["winners"]) for state in ends.values()}
    room.kill()

    for machine, printed in read(room.name, "printed").items():
        second, first = (line for line in room.printed(machine, "history") if "id" in line)
        was = json.loads(printed["history --json"][1])
        assert {key: first[key] for key in was} == was
        assert (second["over"], tuple(second["winners"])) == (True, winners)
        [report] = room.printed(machine, "verify", "last")
        assert (report["ok"], report["caught"], len(report["fingerprints"])) == (True, [], 2)


@pytest.mark.parametrize(
    ("room", "kept", "endings"),
    [
        ("tournament-of-phones", HAND, ["played"] * 5),
        # An entrant may hold more of these tables' logs, so the hand in play is dealt again.
        ("tournament-entrant-hosts", ("dice",), ["reopened", "played"]),
        ("tournament-entrant-ahead", ("dice",), ["reopened", "played"]),
    ],
    indirect=["room"],
)
def test_a_tournament_goes_on_to_a_champion_who_played(room, kept, endings):
    resume_twice(room, kept)
    room.play()
    room.organiser.saw(lambda board: board["phase"] == "break", kind="tournament")
    room.organiser.type("start")
    last = room.organiser.saw(lambda board: board["champion"], kind="tournament")
    room.kill()

    before, [results] = room.recorded["tournament"], room.printed("organiser", "results")
    assert (results["entrants"], results["standings"]) == (before["entrants"], last["standings"])
    for was, table in zip(before["tables"], results["tables"][:-1], strict=True):
        assert table["seats"] == was["seats"]
        assert was["places"] in (None, table["places"])
    assert [table["ending"] for table in results["tables"]] == endings
    for table in results["tables"]:
        assert set(table["places"]) == set(table["seats"])
        [report] = room.printed("organiser", "verify", table["game"])
        assert report["fingerprints"] == {table["game"]: table["fingerprint"]}
    for machine in machines(room.name):
        assert "damage" not in {line["type"] for line in room.printed(machine, "history")}
