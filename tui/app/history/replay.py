"""Opens a replay, from the history screen or as an app of its own."""

from collections.abc import Callable

from raider_tui.net.history.library import find_game, load_game
from raider_tui.net.history.replay import Replay

from ...terminal.base_app import BaseApp
from .controls import Playback
from .on_table import TableReplay
from .on_wall import WallReplay


def show_replay(
    app: BaseApp, playback: Playback, done: Callable[[], object] = lambda: None
) -> None:
    """Shows it until the viewer leaves. A screen that closes with `wall` changed is swapped."""
    wall, playback.viewer = playback.wall, app.player

    def closed(_: None) -> None:
        done() if playback.wall == wall else show_replay(app, playback, done)

    app.push_screen(WallReplay(playback) if wall else TableReplay(playback), closed)


class ReplayApp(BaseApp):
    """Raises a `RaiderError` before anything is drawn if the game cannot be loaded."""

    def __init__(self, game: str, *, hand: int | None = None, wall: bool = False) -> None:
        replay = Replay(load_game(find_game(game)))
        if hand is not None:
            replay.go_to_hand(hand)
        super().__init__()
        self.playback = Playback(replay, playing=wall, wall=wall)

    def on_mount(self) -> None:
        show_replay(self, self.playback, self.exit)
