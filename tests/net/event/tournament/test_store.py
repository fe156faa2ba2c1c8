"""The organiser's file. samples/v1.log holds every kind of event, and must always open."""

from itertools import accumulate
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from raider_tui.engine.tournament.events import Event
from raider_tui.net.errors import StorageError
from raider_tui.net.event.tournament import store
from raider_tui.net.event.tournament.drawing import board_of

SAMPLE = Path(__file__).with_name("samples") / "v1.log"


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


def test_the_sample_holds_every_event():
    records = [msgspec.json.decode(line[9:]) for line in SAMPLE.read_bytes().splitlines()[2:]]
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
        (lambda data: data.replace(b"tournament 1", b"tournament 2", 1), "newer raider-tui"),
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
