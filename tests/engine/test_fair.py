"""Fair dice, with seeded rolls. Chi-square limits are those of p = 0.001."""

import hashlib
import random
from collections import Counter

import pytest

from raider_tui.engine import fair

LIMITS = {2: 10.83, 3: 13.82, 6: 20.52, 7: 22.46, 36: 66.62}  # by the number of outcomes


def rolls(count):
    rng = random.Random(0)
    return (rng.randbytes(32) for _ in range(count))


def uniform(draws, outcomes):
    seen = Counter(draws)
    expected = seen.total() / outcomes
    spread = sum((times - expected) ** 2 / expected for times in seen.values())
    return len(seen) == outcomes and spread < LIMITS[outcomes]


def test_the_chi_square_catches_a_loaded_die():
    assert not uniform(random.Random(0).choices(range(6), [11, 10, 10, 10, 10, 10], k=30_000), 6)


def test_faces_are_even_if_either_the_roll_or_the_secret_is_random():
    assert uniform((fair.face(roll, 0, bytes(16)) for roll in rolls(30_000)), 6)
    assert uniform((fair.face(bytes(32), 0, secret) for secret in rolls(30_000)), 6)


def test_a_cocked_cup_is_cast_afresh():
    assert uniform(((fair.face(r, 0, b"s"), fair.face(r, 1, b"s")) for r in rolls(7200)), 36)


def test_bytes_that_would_bias_a_face_are_skipped(monkeypatch):
    # Too small a bias for a quick chi-square to see, so every byte is tried.
    faces = Counter()
    for byte in range(256):
        monkeypatch.setattr(fair, "digest", lambda *_, byte=byte: bytes([byte, 5]))
        faces[fair.face.__wrapped__(b"", 0, b"")] += 1  # past its cache
    assert faces == {1: 42, 2: 42, 3: 42, 4: 42, 5: 42, 6: 42 + 4}


@pytest.mark.parametrize("seats", [2, 3, 7])
def test_a_lot_favours_no_seat(seats):
    assert uniform((fair.lot(roll, seats) for roll in rolls(6000)), seats)


@pytest.mark.parametrize("percent", [0, 2, 50])
def test_r3_cups_land_cocked_as_often_as_the_rule_says(percent):
    count, chance = 10_000, percent / 100
    cocked = sum(fair.times_cocked(roll, "Ann", 2, percent) > 0 for roll in rolls(count))
    assert abs(cocked - count * chance) <= 3.3 * (count * chance * (1 - chance)) ** 0.5


def test_r3_one_die_cannot_stack():
    assert not any(fair.times_cocked(roll, "Ann", 1, 50) for roll in rolls(50))


def test_a_commitment_is_bound_to_every_part():
    parts = ["table", 1, "Ann", 2, b"secret"]
    others = ["tablf", 2, "Anm", 3, b"secreu"]
    changed = [[*parts[:at], other, *parts[at + 1 :]] for at, other in enumerate(others)]
    shifted = ["table", 1, "Ann2", "", b"secret"]
    assert len({fair.commitment(*each) for each in [parts, *changed, shifted]}) == 7


def test_a_roll_depends_on_every_nonce_and_their_order():
    lists = [[b"a", b"b"], [b"b", b"a"], [b"a"], [b"ab"], [b"a", b"c"]]
    assert len({fair.cast_roll("table", 1, nonces) for nonces in lists}) == 5


def test_the_hashed_bytes_stay_as_stored_games_expect():
    data = b"\0\0\0\x0fraider-tui roll" + b"\0\0\0\x01t" + b"\0\0\0\x0212" + b"\0\0\0\x01n"
    assert fair.cast_roll("t", 12, [b"n"]) == hashlib.sha256(data).digest()
