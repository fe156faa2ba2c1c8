"""The way to a table or an event, and the questions that come up on it."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from typing import TYPE_CHECKING, Protocol

from raider_tui.net import errors
from raider_tui.net.lan.listing import Listing, SeveralTables

if TYPE_CHECKING:
    from raider_tui.net.event.tournament.feed import EventFeed
    from raider_tui.net.source import Source

    Reached = Source | EventFeed


class JoinQuestions(Protocol):
    """How a front end asks. An empty answer gives up, and a question may raise its `error`."""

    def progress(self, words: str) -> None: ...

    async def wait_for(
        self, opening: Callable[[], Awaitable["Reached"]], words: str
    ) -> "Reached | None": ...

    async def which_table(self, error: SeveralTables) -> Listing | None: ...

    async def code(self, error: errors.CodeNeeded, tried: bool) -> str | None: ...

    async def another_name(self, error: errors.NameTaken, name: str) -> str | None: ...

    async def would_watch(self, error: errors.TableFull) -> bool: ...


async def join(
    ask: JoinQuestions,
    interface: str | None,
    name: str | None,
    target: str | Listing | None,
    code: str | None,
    spectate: bool,
    watching: bool = False,
) -> "Reached | None":
    """None if the player gives up. Raises a `RaiderError`. Someone `watching` needs no name."""
    from raider_tui.net.lan.browser import Browser

    async def attempt() -> "Reached":
        from raider_tui.net.event.tournament.arriving import table_or_tournament
        from raider_tui.net.session import connect

        if watching and target:
            opening = connect.watch(target, code=code, interface=interface)
        else:
            opening = connect.join(
                name or "",
                target,
                code=code,
                spectate=spectate,
                interface=interface,
                progress=ask.progress,
                browser=browser,
            )
        entrant = None if spectate or watching else name
        return await table_or_tournament(opening, entrant, code, interface)

    answer: object = name or watching
    while answer:
        place = target.name if isinstance(target, Listing) else target
        words = f"Calling {place}…" if place else "Looking for a table…"
        try:
            # The tables answer while the screen is painted.
            async with nullcontext() if target else Browser(interface) as browser:
                return await ask.wait_for(attempt, words)
        except SeveralTables as error:
            answer = target = await ask.which_table(error)
        except errors.CodeNeeded as error:
            answer = code = await ask.code(error, bool(code))
        except errors.NameTaken as error:
            answer = name = await ask.another_name(error, name or "")
        except errors.TableFull as error:
            if watching or not target:
                raise
            # Someone who asked only to spectate found no room even for that.
            answer, spectate, watching = spectate or await ask.would_watch(error), True, spectate
    return None
