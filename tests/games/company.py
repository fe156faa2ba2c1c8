"""Seating real processes at a table, and what is asked of them again and again."""

import time

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
HAND = ("table", "hand", "step", "turn", "bid", "cup", "dice", "purses", "pot", "moves")
PUBLIC = ("phase", "hand", "step", "bid", "dice", "purses", "pot", "rake", "shown", "winner")


def machine_of(name):
    return NAMES.index(name) + 1


def rule_flags(**rules):
    """No clock decides a test, however slow the machine."""
    rules = {"pause": 0, "clock": 0, "grace": 600, **rules}
    return [word for key, value in rules.items() for word in ("--rule", f"{key}={value}")]


def sit_down(lan, count, *flags, target=(), bots=0, **rules):
    """Ann hosts on machine 1 and the others join, each on the next. Returns them by name."""
    ann = lan.start(1, "host", "--name", "Ann", *flags, *rule_flags(**rules))
    ann.wait()
    players = {"Ann": ann}
    for name in NAMES[1:count]:
        players[name] = lan.start(machine_of(name), "join", *target, "--name", name)
    for player in players.values():
        player.wait(lambda state: len(state["seats"]) == count + bots and everyone_here(state))
    return players


def everyone_here(state):
    here = all(member["presence"] == "here" for member in state["members"].values())
    return here and state["link"] == "ok"


def to_mid_hand(players):
    """Start, and make two bids. Returns what each then sees."""
    first = next(iter(players.values()))
    players[first.state["owner"]].type("start")
    for made in range(2):
        turn = first.wait(lambda s, made=made: s["turn"] and len(s["moves"]) == made)["turn"]
        state = players[turn].wait(lambda s, made=made: s["legal"] and len(s["moves"]) == made)
        players[turn].type(state["legal"][0])
    return {name: hand(p.wait(lambda s: len(s["moves"]) == 2)) for name, p in players.items()}


def hand(state):
    return {key: state[key] for key in HAND}


def hosted_without(*names):
    return lambda state: state["link"] == "ok" and state["host"] not in names


def finish(players, watchers=()):
    """Play to the end, and see that every machine saw the same game."""
    for player in players:
        player.play_on()
    everyone = [*players, *watchers]
    ends = [process.wait(lambda state: state["winner"]) for process in everyone]
    assert len({(end["table"], end["winner"]) for end in ends}) == 1
    assert_same_story(everyone)
    return ends[0]


def assert_same_story(processes):
    story = {}
    for process in processes:
        for state in process.states:
            if state["link"] == "ok":
                facts = {key: state[key] for key in PUBLIC}
                assert story.setdefault((state["table"], state["seq"]), facts) == facts


def money(state):
    return sum(state["purses"].values()) + state["pot"] + state["rake"]


def chat(speaker, listeners):
    began = time.monotonic()
    speaker.type("say here")
    for listener in listeners:
        listener.saw(lambda line: line["seat"] == speaker.state["you"], began, kind="chat")
