"""Fair dice: commitments, the roll that all nonces make, and the faces that follow from it."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

SECRET_SIZE = 16
NONCE = 0  # the "place" of a nonce in a commitment; dice have places from 1


def digest(purpose: str, *parts: bytes | str | int) -> bytes:
    """SHA-256 of parts that carry their lengths, so that no two lists hash alike."""
    hashed = hashlib.sha256()
    for part in (f"raider-tui {purpose}", *parts):
        data = part if isinstance(part, bytes) else str(part).encode()
        hashed.update(len(data).to_bytes(4, "big") + data)
    return hashed.digest()


@lru_cache(256)  # every view checks its own cup again
def commitment(table: str, roll: int, seat: str, place: int, secret: bytes) -> bytes:
    return digest("commitment", table, roll, seat, place, secret)


def cast_roll(table: str, roll: int, nonces: Iterable[bytes]) -> bytes:
    """The public roll, from every nonce in seat order."""
    return digest("roll", table, roll, *nonces)


def _draws(sides: int, purpose: str, *parts: bytes | str | int) -> Iterator[int]:
    """Uniform numbers below `sides`. Bytes that would favour the low ones are skipped."""
    limit = 256 - 256 % sides
    for block in count():
        yield from (byte % sides for byte in digest(purpose, *parts, block) if byte < limit)


@lru_cache(256)
def face(roll: bytes, cocked: int, secret: bytes) -> int:
    """A die's face, after its cup has landed cocked that many times."""
    return 1 + next(_draws(6, "face", roll, cocked, secret))


def times_cocked(roll: bytes, seat: str, dice: int, percent: int) -> int:
    """R3: how often a cup lands stacked before it lands flat."""
    if dice < 2:
        return 0
    return next(n for n, draw in enumerate(_draws(100, "cocked", roll, seat)) if draw >= percent)


def lot(roll: bytes, seats: int) -> int:
    return next(_draws(seats, "lot", roll))
