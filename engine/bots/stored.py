"""What training leaves for `hard`: msgpack in zlib, read on first use."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from msgspec import MsgspecError, Struct, msgpack

from ..errors import RaiderError

DATA = Path(__file__).parent / "data"
VERSION = 1
T = TypeVar("T")


class Layer(Struct, frozen=True):
    """Little-endian 16-bit weights: a row for each input, then a row of biases."""

    outputs: int
    weights: bytes


# By `situation`: pairs of a move (a rung of the ladder of bids, or CALL) and its weight, as
# little-endian 16-bit numbers. Where there is no entry, the move is to call.
Strategy = dict[bytes, bytes]
CALL = 255


def situation(cup: Sequence[int], rungs: Sequence[int]) -> bytes:
    return bytes([len(cup), *sorted(cup), *rungs])


class _WeightsFile(Struct, frozen=True):
    version: int
    body: bytes


def pack(content: object) -> bytes:
    return msgpack.encode(_WeightsFile(VERSION, zlib.compress(msgpack.encode(content), 9)))


def unpack(data: bytes, kind: type[T]) -> T:
    file = msgpack.decode(data, type=_WeightsFile)
    if file.version != VERSION:
        raise ValueError(f"version {file.version}")
    return msgpack.decode(zlib.decompress(file.body), type=kind)


def load(name: str, kind: type[T]) -> T:
    with _naming(name):
        return unpack((DATA / f"{name}.bin").read_bytes(), kind)


def load_part(name: str, part: str, kind: type[T]) -> T:
    """One part of a file whose parts are packed one by one, so that only those in use are read."""
    return cast(T, _part(name, part, cast(Any, kind)))


@lru_cache(maxsize=48)
def _part(name: str, part: str, kind: Any) -> Any:
    with _naming(name):
        return unpack(_parts(name)[part], kind)


@cache
def _parts(name: str) -> dict[str, bytes]:
    return load(name, dict[str, bytes])


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, MsgspecError, zlib.error) as error:
        raise RaiderError(
            f"The hard bot's file {name}.bin is missing or damaged: install raider-tui again."
        ) from error
