"""Packs typed values into msgpack bytes, and checks them on the way back."""

from functools import cache
from typing import Any, NoReturn, TypeVar, overload

import msgpack
import msgspec

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import clean

from .errors import BadData

T = TypeVar("T")
# Room for a list is made before it is read, so nested claims of long ones could fill memory.
_LONGEST_LIST = 4096


def pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,)))
    return packed


@cache
def _box(kind: Any) -> Any:
    """msgspec reads a Struct's types once, and a bare union's on every call."""
    return msgspec.defstruct("Box", [("value", kind)], array_like=True)


def _no_extension(code: int, _: bytes) -> NoReturn:
    raise ValueError(f"extension type {code}")


@overload
def unpack(data: bytes, kind: type[T]) -> T: ...
@overload
def unpack(data: bytes, kind: object) -> Any: ...
def unpack(data: bytes, kind: Any) -> Any:
    """Raises `BadData` unless the bytes are exactly one value of that kind."""
    try:
        plain = msgpack.unpackb(
            data, ext_hook=_no_extension, max_array_len=min(len(data), _LONGEST_LIST)
        )
        return msgspec.convert((plain,), _box(kind), builtin_types=(bytes,)).value
    except (msgspec.MsgspecError, ValueError, RecursionError, RaiderError) as error:
        reason = clean(str(error), 80) or type(error).__name__
        raise BadData(f"unreadable data ({reason})") from None
