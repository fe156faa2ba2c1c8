"""How a table is to be set up, by flags or a form, and the opening of it."""

from typing import TYPE_CHECKING, Annotated, Any, Self

from msgspec import Meta, Struct, structs

from raider_tui.engine.bots import Level
from raider_tui.engine.games import AnyRules
from raider_tui.engine.rules import MAX_SEATS
from raider_tui.net.limits import MINUTES

if TYPE_CHECKING:
    from raider_tui.net.source import Source


class TablePlan(Struct, frozen=True, tag="table"):
    """It is stored for next time, so it holds no code or password."""

    rules: AnyRules
    bots: Annotated[int, Meta(ge=0, le=MAX_SEATS)] = 0
    level: Level = "normal"
    name: str = ""  # the table's
    private: bool = False
    playing: bool = True
    phones: bool = False
    minutes: Annotated[int, Meta(ge=0, le=MINUTES)] = 0  # that a game is given

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)

    async def solo(self, player: str, seed: int | None = None) -> "Source":
        from raider_tui.net.session import connect

        return await connect.solo(
            player, self.rules, bots=self.bots, level=self.level, minutes=self.minutes, seed=seed
        )

    async def host(
        self, player: str, interface: str | None, port: int | None = None, start_at: int = 0
    ) -> "Source":
        from raider_tui.net.session import connect

        return await connect.host(
            player,
            self.rules,
            table_name=self.name or None,
            bots=self.bots,
            level=self.level,
            minutes=self.minutes,
            start_at=start_at,
            port=port,
            private=self.private,
            spectate=not self.playing,
            interface=interface,
        )
