"""A seat's stream of scenes, whose lengths say nothing of its cup."""

from collections.abc import Callable

from msgspec import structs

from raider_tui.net.view import View

from . import limits
from .scene_stream import Scene, SceneStream

_DUMMY = (2, 3, 4, 5, 6, 2)
_SLACK, _MOST_SLACK = 512, 3072  # bytes; a longer message has more words that follow the cup
_OVERFLOW = 4096


def with_dummy_cup(view: View) -> View:
    cup, passed = (faces and _DUMMY[: len(faces)] for faces in (view.cup, view.passed))
    return structs.replace(view, cup=cup, passed=passed)


class PaddedScenes(SceneStream):
    """Each message is as long as the same one would be with a dummy cup, and some slack.

    Rounding a length up would still tell two cups apart whenever it fell near a step.
    """

    def __init__(self, build: Callable[[bool], tuple[int, Scene]]) -> None:
        """`build` is told whether to use the dummy."""
        super().__init__(lambda: build(False), limits.SEND_BUFFER)
        self._dummy = SceneStream(lambda: build(True))

    def changes(self, wanted: bool) -> bytes:
        return _padded(super().changes(wanted), self._dummy.changes(wanted))

    def whole(self) -> bytes:
        return _padded(super().whole(), self._dummy.whole())


def _padded(real: bytes, dummy: bytes) -> bytes:
    if not real and not dummy:
        return b""
    length = len(dummy) + min(_SLACK + len(dummy) // 2, _MOST_SLACK)
    while length < len(real):
        length += _OVERFLOW
    return real.ljust(length)
