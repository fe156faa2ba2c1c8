"""What training leaves for `hard`: msgpack in zlib, read on first use."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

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


class _File(Struct, frozen=True):
    version: int
    body: bytes


def pack(content: list[Layer] | Strategy) -> bytes:
    return msgpack.encode(_File(VERSION, zlib.compress(msgpack.encode(content), 9)))


def unpack(data: bytes, kind: type[T]) -> T:
    file = msgpack.decode(data, type=_File)
    if file.version != VERSION:
        raise ValueError(f"version {file.version}")
    return msgpack.decode(zlib.decompress(file.body), type=kind)


def load(name: str, kind: type[T]) -> T:
    try:
        return unpack((DATA / f"{name}.bin").read_bytes(), kind)
    except (OSError, ValueError, MsgspecError, zlib.error) as error:
        raise RaiderError(
            f"The hard bot's file {name}.bin is missing or damaged: install raider-tui again."
        ) from error
