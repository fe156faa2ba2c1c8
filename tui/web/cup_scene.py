"""The one part of a scene that depends on a seat's cup, and the stream that hides its length."""

from collections.abc import Mapping

from msgspec import json, to_builtins

from raider_tui.engine.bots.coach import opening_bid
from raider_tui.engine.moves import Claim
from raider_tui.net.view import View

from ..present.reveal import laid_out
from ..present.table import held_bid, odds, standing_odds
from ..present.words import claim
from .scene_stream import Patch, Scene, SceneStream

_COACHED = 5  # counts above the picker's opening, for which a chance is sent
_ROOM, _ROOM_PER_CHANCE = 384, 64  # bytes


def cup_scene(view: View) -> Scene:
    game, coach = view.table.game, view.table.rules.coach
    return {
        "faces": laid_out(game, view.cup) if game and view.cup else (),
        "held_bid": held_bid(view),
        "odds": to_builtins(standing_odds(view)) if coach else None,
        "chances": _chances(view) if coach else {},
    }


def _chances(view: View) -> dict[str, str]:
    """By each bid as it is typed. Which bids those are does not depend on the cup."""
    bids = [move for move in view.legal if isinstance(move, Claim)]
    if not (bids and view.sight):
        return {}
    start, chances = claim(opening_bid(view.sight) or bids[0]).number, {}
    highest: dict[int | None, int] = {}  # by face
    for bid in bids:  # lowest first
        words = claim(bid)
        if words.number <= highest.setdefault(words.face, max(start, words.number) + _COACHED):
            chances[words.typed] = odds(view, bid).text
    return chances


class PaddedScenes(SceneStream):
    """Every message holds the whole of `cup`, padded to a size that follows from public facts."""

    def _patch(self, old: Scene, new: Scene) -> Patch:
        rest = super()._patch({**old, "cup": None}, {**new, "cup": None})
        return [*rest, (("cup",), new["cup"])] if rest or old.get("cup") != new["cup"] else []

    def _event(self, content: Mapping[str, object]) -> bytes:
        cup = self._scene["cup"]
        room = _ROOM + _ROOM_PER_CHANCE * len(cup.get("chances", ()))
        return super()._event(content) + b" " * (-len(json.encode(cup)) % room)
