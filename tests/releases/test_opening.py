"""What release 1.1 stored gives the same history, transcripts and results today."""

import json
import re

import pytest

from raider_tui.tui.cli import main

from .rooms import ROOMS, install, machines, read

LOCAL_TIME = re.compile(r"\d{4}-\d\d-\d\d( \d\d:\d\d)?")


def only_keys_of(old, new):
    """A JSON line may gain keys. Names are keys too, so `places` must not."""
    if isinstance(old, dict) and isinstance(new, dict):
        kept = {key: only_keys_of(old[key], new[key]) for key in old if key in new}
        return kept | {key: new[key] for key in ("places", "fingerprints") if key in kept}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [only_keys_of(*pair) for pair in zip(old, new, strict=True)]
    return new


def rows(text):
    """The words of each line of a table, be it text, CSV or HTML."""
    text = re.sub(r"(?s)<style.*</style>|<[^>]*>", " ", text.replace("</tr>", "\n"))
    found = (re.findall(r'[^\s,;"]+', line) for line in LOCAL_TIME.sub("", text).splitlines())
    return [words for words in found if words]


def in_order(old, new, same=str.__eq__):
    rest = iter(new)
    return all(any(same(wanted, each) for each in rest) for wanted in old)


def by_points(old):
    """1.1's big screen ranked by wins first. The same rows now rank by points, and then wins."""
    ranked = sorted(old, key=lambda row: (-row["points"], -row["wins"], row["place"]))
    merits = [(row["points"], row["wins"], row["place"]) for row in ranked]
    return [{**row, "place": merits.index(m) + 1} for row, m in zip(ranked, merits, strict=True)]


@pytest.mark.parametrize(("room", "machine"), [(r, m) for r in ROOMS for m in machines(r)])
def test_every_command_prints_what_it_did(room, machine, home, capsysbinary):
    install(room, machine, home)
    for command, lines in read(room, "printed")[machine].items():
        assert main(command.split()) == 0, command
        old = "".join(lines)
        new = capsysbinary.readouterr().out.decode().replace(str(home), "HOME")
        if "--json" in command:
            old, new = ([json.loads(line) for line in text.splitlines()] for text in (old, new))
            if (room, command) == ("tournament-finished", "results --json"):
                old[0]["tables"][1]["ending"] = "corrected"  # P8: 1.1 called this one "played"
            if old and old[0].get("type") == "standings":
                old[0]["standings"] = by_points(old[0]["standings"])
            assert only_keys_of(old, new) == old, command
        elif command.startswith("results") and not room.startswith("tournament"):
            # The big screen's standings are in a new order, which the JSON above is held to.
            was, now = (sorted(row[1:] for row in rows(text)) for text in (old, new))
            assert was == now, command
        elif command.startswith(("results", "history")):  # which may gain columns and headings
            assert in_order(rows(old), rows(new), in_order), f"{command}\n{old}\n{new}"
        else:
            assert LOCAL_TIME.sub("", new) == LOCAL_TIME.sub("", old), command
