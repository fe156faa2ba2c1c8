"""Mangled transcripts, from a fixed seed. RAIDER_FUZZ=N tries N of them."""

import json
import os
import random
import re
from pathlib import Path

from raider_tui.engine import check
from raider_tui.engine.games import GAMES
from raider_tui.engine.transcript import write_transcript
from tests.engine.playing import random_game
from tests.engine.transcript.test_reader import CLEAN

CASES = max(2500, int(os.environ.get("RAIDER_FUZZ") or 0))
ODD_WORDS = ["-1", "0", "9" * 30, "1e999", "nan", "[]", "{}", "true", "2020-01-01", "\x1b", "\\"]


def good_transcripts():
    samples = sorted((Path(__file__).parent / "samples").iterdir())
    texts = [CLEAN, *(sample.read_text("utf-8") for sample in samples)] * 6
    for key in GAMES:
        for seed in range(10):
            start, steps = random_game(seed, key)
            texts.append(write_transcript(start, [step for step, _ in steps[:40]]))
    return texts


def mangled(rng):
    """For ever: a good transcript with a few words or lines added, dropped or replaced."""
    texts = good_transcripts()
    by_word = [re.findall(r"\w+|\W", text) for text in texts]
    by_line = [text.splitlines(keepends=True) for text in texts]
    words = [word for text in by_word for word in text] + ODD_WORDS * 50
    lines = [line for text in by_line for line in text]
    while True:
        split, spares = rng.choice([(by_word, words), (by_line, lines)])
        parts = [*rng.choice(split)]
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(parts))
            parts[at : at + rng.randint(0, 1)] = rng.choices(spares, k=rng.randint(0, 1))
        data = bytearray("".join(parts).encode(rng.choice(["utf-8"] * 5 + ["utf-16"])))
        if rng.random() < 0.1:
            data[rng.randrange(len(data))] = rng.randrange(256)
        yield bytes(data)


def test_mangled_transcripts_get_a_verdict_and_never_an_exception():
    cases, failed_at, accepted = mangled(random.Random(0)), set(), 0
    for _ in range(CASES):
        data = next(cases)
        verdict = check(data)
        json.dumps(verdict.as_json())
        if verdict.ok:
            accepted += 1
            assert min(*verdict.game.purses.values(), verdict.game.pot) >= 0, data
        else:
            failed_at.add(verdict.move)
            assert verdict.error[-1] in ".?", data
            assert not re.search("[\0-\x1f\x7f-\x9f]", verdict.error), data
    # Or the fuzz would be testing only the TOML parser.
    assert failed_at >= {None, *range(1, 18)}
    assert accepted > CASES / 20
