"""Everything that one picture is drawn from. It has no place for a cup that is still hidden."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeVar

from raider_tui.engine.moves import Faces
from raider_tui.net.crowd import CrowdScores
from raider_tui.net.event.last_hand import Mark
from raider_tui.net.event.moderation import Moderation
from raider_tui.net.event.standings import GameRanking
from raider_tui.net.event.tournament.board import BoardTable, EventBoard
from raider_tui.net.lan.listing import Listing
from raider_tui.net.table.state import Table
from raider_tui.net.view import View

from ..present.closing import Honours
from ..present.model import Moment, TableModel
from ..present.reveal import RevealStep
from ..present.table import present

if TYPE_CHECKING:
    from ..present.season import SeasonModel

_T = TypeVar("_T")


@dataclass(frozen=True)
class WallScene:
    """The table on show, at one instant."""

    view: View | None = None  # a spectator's
    line: str = ""  # the commentary
    step: RevealStep | None = None  # of a reveal
    between: bool = False  # the standings take the table's place
    cups: Mapping[str, Faces] = field(default_factory=dict)  # face up, in a hand played again
    marks: Mapping[int, Mark] | None = None  # only in a hand that is played again
    seconds: int | None = None  # left on the clock
    fresh: bool = False  # the bid has only just been made
    beat: int = 0  # counts the frames of an animation
    talk: str = ""

    @property
    def table(self) -> Table | None:
        return self.view.table if self.view else None

    @cached_property
    def model(self) -> TableModel:
        assert self.view
        return present(self.view, self.step, self.cups)

    @property
    def moment(self) -> Moment | Literal["between"]:
        return (
            self.model.moment if self.table and self.table.game and not self.between else "between"
        )

    @property
    def suspense(self) -> bool:
        """Until the verdict, a reveal must not give away who has lost."""
        return self.moment in ("call", "count")

    @property
    def paused(self) -> bool:
        return bool(self.view and not self.step and self.view.phase == "paused")


@dataclass(frozen=True)
class EventInfo:
    """What surrounds the table on show."""

    boards: Sequence[GameRanking] = ()
    tables: Sequence[Listing] = ()
    join: Sequence[str] = ()
    url: str | None = None
    problem: str | None = None
    pinned: bool = False
    behind: bool = False
    seats: bool = False  # phones can play at `url`
    prompt: str = ""  # what the room can do now, at the laptop's own table
    crowd: CrowdScores = field(default_factory=CrowdScores)
    tournament: EventBoard | None = None
    timing: str = ""  # of its round or its break: "4:05 left"
    waits: Mapping[str, int] = field(default_factory=dict)  # by table, seconds for an absent seat
    honours: Honours | None = None  # of a table that has just closed
    call: BoardTable | None = None  # a night's new table, whose names are called
    moderation: Moderation = field(default_factory=Moderation)  # already applied to the rest
    season: "SeasonModel | None" = None  # while people gather
    private: bool = False  # the screen was given a code, so its room was invited
    wifi: str = ""  # what the code that joins the Wi-Fi holds
    standings_only: bool = False
    page: int = 0  # of each list that is too long for its room; it counts on for ever


def page_of(items: Sequence[_T], size: int, page: int) -> tuple[Sequence[_T], str]:
    """One page of a list, and `2/3` if there are several."""
    pages = max(-(-len(items) // max(size, 1)), 1)
    at = page % pages
    return items[at * size : (at + 1) * size], f"{at + 1}/{pages}" if pages > 1 else ""
