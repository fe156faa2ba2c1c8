"""The organiser's file. The samples hold every kind of event, and must always open."""

import os
import time
from itertools import accumulate
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from raider_tui.engine.games import make_rules
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.events import Event
from raider_tui.engine.tournament.plan import Plan
from raider_tui.engine.tournament.ranking import champion
from raider_tui.net.errors import StorageError, TableError
from raider_tui.net.event.tournament import store
from raider_tui.net.event.tournament.board_builder import board_of

SAMPLE = Path(__file__).with_name("samples") / "v1.log"
UPGRADED = SAMPLE.with_name("v2.log")  # all but the final of v1.log, and then version 2's events
NIGHT = SAMPLE.with_name("v2-night.log")


def read(tmp_path, data):
    (tmp_path / "copy.log").write_bytes(data)
    return store.read(tmp_path / "copy.log")


def test_the_sample_opens_whole():
    stored = store.read(SAMPLE)
    board = board_of(stored.founding.id, stored.tournament, {}, lambda _: False)
    assert (board.title, board.phase, board.champion) == ("Friday", "over", "Zoë")
    assert [(row.name, row.points) for row in board.standings] == [
        ("Zoë", 100),
        ("=1+1", 50),
        ("Ed, Jr", 50),
        ("Ann", 50),
        ("Bo", 0),
        ("Player 5", 0),
    ]
    assert [each.kind for each in stored.tournament.corrections] == [
        "corrected",
        "replayed",
        "undone",
    ]


def test_the_sample_of_a_night_opens_whole():
    stored = store.read(NIGHT)
    board = board_of(stored.founding.id, stored.tournament, {}, lambda _: False)
    assert (board.title, board.phase, board.night.winners) == ("Thursday", "over", ("Ann",))
    assert [(row.name, row.points, row.wins, row.games) for row in board.standings] == [
        ("Ann", 3, 2, 2),
        ("Bo", 1, 0, 2),
        ("Cyril", 0, 0, 1),
    ]
    assert [(award.title, *award.names) for award in board.night.awards] == [
        ("Best bluff", "Bo"),
        ("Best guesser", "Di"),
    ]


def test_the_samples_hold_every_event():
    lines = [line for path in (UPGRADED, NIGHT) for line in path.read_bytes().splitlines()[2:]]
    records = [msgspec.json.decode(line[9:]) for line in lines]
    tags = {event["type"] for record in records for event in record["events"]}
    assert tags == {kind.__struct_config__.tag for kind in get_args(Event)}


def test_cut_anywhere_it_opens_as_of_the_last_whole_record(tmp_path):
    data = SAMPLE.read_bytes()
    lines = data.splitlines(keepends=True)
    whole = None
    ends = list(accumulate(map(len, lines)))[1:]
    for size in sorted({ends[0], *(end - back for end in ends[1:] for back in (0, 1, 2, 30))}):
        stored = read(tmp_path, data[:size])
        if data[:size].endswith(b"\n"):
            whole = stored
        assert (stored.tournament, stored.size) == (whole.tournament, whole.size)
        assert stored.torn == (stored is not whole)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda data: data.replace(b'"Ann"', b'"Eve"', 1), "Line 3 of .* is damaged"),
        (lambda data: data.replace(b"tournament 1", b"tournament 3", 1), "newer raider-tui"),
        (lambda data: data[:40], "Line 2 of .* is damaged"),
        (lambda data: b"", "not a raider-tui tournament"),
        (lambda data: data + data.splitlines(keepends=True)[-1], "is damaged"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_and_left_alone(tmp_path, change, words):
    data = change(SAMPLE.read_bytes())
    with pytest.raises(StorageError, match=words):
        read(tmp_path, data)
    assert (tmp_path / "copy.log").read_bytes() == data


def test_the_upgraded_sample_opens_whole():
    state = store.read(UPGRADED).tournament
    assert state.entrant(champion(state)).name == "Ann"
    assert [match.ending for match in state.matches] == ["corrected", "stopped", "reopened"]
    assert [each.name for each in state.entrants.values() if each.struck] == ["Player 5", "Zoë 2"]


@pytest.mark.parametrize("torn", [b"", b"0123 {"])
def test_version_1_gets_a_new_header_only_when_it_is_added_to(tmp_path, torn):
    data = SAMPLE.read_bytes()
    stored = read(tmp_path, data + torn)
    store.Writer(stored).close()
    assert stored.path.read_bytes() == data + torn
    writer = store.Writer(stored)
    for event in (events.Struck(5), events.Undone()):
        writer.append(store.LedgerRecord(stored.tournament.clock, [event]))
    writer.close()
    assert stored.path.read_bytes().startswith(data.replace(b"tournament 1", b"tournament 2"))
    assert store.read(stored.path).tournament == stored.tournament


def kept(number, hours_ago, stage):
    """Stores a tournament that was opened and last written so long ago. Returns its id."""
    when, table = int(time.time() - 3600 * hours_ago), "f" * 20
    plan = Plan(rules=make_rules(), rounds=1, final=0)
    path = store.create(store.Founding(f"{number:x}" * 20, when, plan, "seed", bytes(32)))
    story = [events.Entered(bytes([each]), f"P{each}") for each in range(4)]
    story += [events.Seated({table: (1, 2, 3, 4)}), events.Result(table, {1: 1, 2: 2})]
    writer = store.Writer(store.read(path))
    writer.append(
        store.LedgerRecord(0, story[: {"empty": 0, "signup": 1, "round": 5, "over": 6}[stage]])
    )
    writer.close()
    os.utime(path, (when, when))
    return path.stem


@pytest.mark.parametrize(
    ("first", "second", "wanted"),
    [
        ((1, "round"), (0, "signup"), 0),  # the command was repeated without --resume
        ((1, "signup"), (0, "empty"), 0),
        ((0, "round"), (-5, "over"), 0),  # a rehearsal, with the clock fast
        ((170, "round"), (0, "signup"), 1),  # last week's was abandoned
        ((1, "over"), (0, "signup"), 1),
        ((1, "round"), (0, "over"), 1),
    ],
)
def test_the_latest_is_the_one_that_the_organiser_means(first, second, wanted):
    ids = [kept(1, *first), kept(2, *second)]
    assert store.choose(None).founding.id == ids[wanted]
    assert [store.choose(each[:4]).founding.id for each in ids] == ids


@pytest.mark.parametrize("wanted", ["3", "../1", "*"])
def test_an_id_that_fits_nothing_is_refused(wanted):
    kept(1, 0, "round")
    with pytest.raises(TableError, match=r"No tournament.*results --list"):
        store.choose(wanted)
