"""A stream of scenes for the page. After the first, only what changed is sent."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from .page import load_page
from .stream import EventStream, event

Scene = dict[str, Any]  # plain JSON data; static/types.d.ts describes it
Patch = list[tuple[Any, ...]]  # of `differences`
_Path = tuple[str | int, ...]


class SceneStream(EventStream):
    def __init__(self, build: Callable[[], tuple[int, Scene]], queue: int = 0) -> None:
        """`build` gives the table's place in its log, and the scene."""
        super().__init__(lambda: self.changes(bool(self)), self.whole, queue)
        self._build = build
        self._scene: Scene = {}
        self._seq = 0

    def changes(self, wanted: bool) -> bytes:
        """Catches up, and returns what has changed if that is `wanted`."""
        before = self._scene
        self._seq, self._scene = self._build()
        patch = self._patch(before, self._scene) if wanted else []
        return self._event({"patch": patch}) if patch else b""

    def beat(self) -> None:
        self.send(_beat())

    def whole(self) -> bytes:
        return _beat() + self._event({"whole": self._scene})

    def _patch(self, old: Scene, new: Scene) -> Patch:
        return list(differences(old, new))

    def _event(self, content: Mapping[str, object]) -> bytes:
        return event({"type": "scene", "seq": self._seq, **content}, "scene")


def _beat() -> bytes:
    """Scripts cannot see a stream's comments, so the page is sent an event."""
    return event({"type": "beat", "now": time.monotonic(), "edition": load_page().edition}, "beat")


def differences(old: Any, new: Any, path: _Path = ()) -> Iterator[tuple[Any, ...]]:
    """Each is a path and its new value, or a path alone for a key that has gone."""
    items: Iterable[tuple[Any, Any]]
    if isinstance(old, dict) and isinstance(new, dict):
        yield from (((*path, key),) for key in old if key not in new)
        before, items = old, new.items()
    elif _keeps_its_items(old, new):
        before, items = dict(enumerate(old)), enumerate(new)
    else:
        yield path, new
        return
    for key, value in items:
        if key not in before:
            yield (*path, key), value
        elif before[key] != value:
            yield from differences(before[key], value, (*path, key))


def _keeps_its_items(old: Any, new: Any) -> bool:
    """Whether two lists are better told apart item by item."""
    if not (isinstance(old, list | tuple) and isinstance(new, list | tuple) and old):
        return False
    records = isinstance(old[0], dict) and "name" in old[0]
    return len(new) == len(old) if records else new[: len(old)] == old
