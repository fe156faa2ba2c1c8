"""msgpack bytes to typed values and back."""

from functools import cache
from typing import Any, TypeVar, overload

import msgspec

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import clean

from .errors import BadData

T = TypeVar("T")
pack = msgspec.msgpack.Encoder().encode


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind)


@overload
def unpack(data: bytes, kind: type[T]) -> T: ...
@overload
def unpack(data: bytes, kind: object) -> Any: ...
def unpack(data: bytes, kind: Any) -> Any:
    """Decode straight into `kind`, so that nothing of the wrong shape is ever built."""
    try:
        return _decoder(kind).decode(data)
    except (msgspec.MsgspecError, ValueError, RecursionError, RaiderError) as error:
        raise BadData(f"unreadable data ({clean(str(error), 80)})") from None
