"""What has lately happened at one table: the part of a scene that its present state lacks."""

from collections import deque
from itertools import count

from msgspec import to_builtins

from raider_tui.engine.games import AnyGame
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Change, View

from ..present.commentary import comment
from ..present.narration import Line, narrate
from ..present.reveal import reveal_steps
from ..present.table import present
from ..present.verdict import verdict
from .scene_stream import Scene

_RECALLED = 64  # entries read back on arriving at a table
_CHAT = 10  # lines of chat that outlast the moves round them
_line_numbers = count(1)


class Story:
    def __init__(self, source: Source | None, me: str | None, length: int) -> None:
        self._me = me
        self._lines: deque[tuple[int, Line]] = deque(maxlen=length)
        self._chat: deque[tuple[int, Line]] = deque(maxlen=_CHAT)
        self._commentary = ""
        self._last: Scene | None = None  # the last verdict, until this seat has moved again
        self._untold: deque[Change] = deque(maxlen=8 * _RECALLED)
        self._called: tuple[int, AnyGame] | None = None  # the hand, and its game before the verdict
        self._reveal: Scene | None = None
        if source:
            self._untold.extend(list(source.recent)[-_RECALLED:])

    def note(self, change: Change) -> None:
        """Costs nothing until a scene is wanted."""
        self._untold.append(change)

    def parts(self, view: View, chat: bool = True) -> Scene:
        while self._untold:
            self._tell(self._untold.popleft())
        lines = sorted([*self._lines, *(self._chat if chat else ())])
        parts: Scene = {
            "talk": {str(number): (line.kind, line.text) for number, line in lines},
            "commentary": self._commentary,
            "last": self._last,
        }
        game = view.table.game
        if self._called and game and game.outcome and self._called[0] == view.table.hand.number:
            self._reveal = self._reveal or _reveal(view, self._called[1], game)
            parts["reveal"] = self._reveal
        return parts

    def _tell(self, change: Change) -> None:
        for line in narrate(change, self._me):
            (self._chat if line.kind == "talk" else self._lines).append((next(_line_numbers), line))
        if self._me is None:
            self._commentary = comment(change) or self._commentary
        was, game = change.before and change.before.game, change.after.game
        if was and game and game.outcome and not was.outcome:
            self._called, self._reveal = (change.after.hand.number, was), None
            said = verdict(game, game.outcome, self._me)
            mine = self._me in was.seats and said.tone in ("good", "bad")
            self._last = {"text": said.summary, "tone": said.tone if mine else "plain"}
        elif not game or not game.hand or self._has_moved(change):
            self._last = None

    def _has_moved(self, change: Change) -> bool:
        """A spectator makes no move, so anyone's will do."""
        return isinstance(change.act, acts.Play) and self._me in (None, change.author)


def _reveal(view: View, before: AnyGame, game: AnyGame) -> Scene:
    """The table before the verdict, and the steps that lead to it. reveal.js plays them."""
    *steps, last = reveal_steps(before, game)
    told = game.over or game.seats != before.seats  # else the table itself shows the verdict
    return {
        "key": f"{view.table.id}:{view.table.hand.number}",
        "before": to_builtins(present(view, steps[0], covered=True)) if steps else None,
        "after": to_builtins(present(view, last, covered=True)) if told else None,
        "order": last.lifted,
        "steps": [(round(step.seconds, 2), len(step.lifted), step.counted) for step in steps],
    }
