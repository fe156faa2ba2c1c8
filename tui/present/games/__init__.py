"""One presenter for each game. Nothing else in `tui/` knows which game is being played."""

from raider_tui.engine.games import AnyGame, AnyRules, game_of

from .base import Presenter
from .cup import CupPresenter
from .dudo import DudoPresenter
from .raider import RaiderPresenter

PRESENTERS: dict[str, type[Presenter]] = {
    "raider": RaiderPresenter,
    "cup": CupPresenter,
    "dudo": DudoPresenter,
}


def presenter(game: AnyGame) -> Presenter:
    return PRESENTERS[game.key](game)


def presenter_type(rules: AnyRules) -> type[Presenter]:
    return PRESENTERS[game_of(rules).key]
