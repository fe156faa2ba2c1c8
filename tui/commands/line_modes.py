"""Playing in `--plain` and `--json`: from the name to a table, and on to any event."""

import asyncio
from argparse import Namespace
from contextlib import AsyncExitStack

from raider_tui.engine.errors import RaiderError
from raider_tui.net.event.tournament.feed import EventFeed
from raider_tui.net.source import Source
from raider_tui.net.tasks import Owner, race

from ..actions.command import StoredNight
from ..actions.joining import join
from ..app.destination import Joining, Opener
from ..lines.questions import LineQuestions, player_name
from ..lines.terminal import Terminal
from ..present.leaving import leaving_warning
from ..rating_news import tell_ratings
from ..web.phones import Phones


async def play(args: Namespace, destination: Joining | Opener, terminal: Terminal) -> None:
    name = terminal.player = await player_name(terminal)
    found: Source | EventFeed | StoredNight | None
    if isinstance(destination, Joining):
        ask = LineQuestions(terminal, code_given=bool(destination.code))
        found = await join(ask, args.interface, name, *destination)
        if isinstance(found, Source):
            found = await race(_tournament_found(args, found), _sit(args, terminal, found))
    else:
        found = await _sit(args, terminal, await destination(name))
    if isinstance(found, StoredNight):
        from ..tournament.venue import EventOptions
        from .tournament import organise

        await organise(args, EventOptions.of(found), terminal)
    elif found:
        from ..lines.entrant import EntrantLines

        await EntrantLines(found, terminal).run()


async def _tournament_found(args: Namespace, lobby: Source) -> EventFeed:
    """One that is entered from a lobby that nobody chose. Otherwise this never ends."""
    from raider_tui.net.event.tournament.arriving import tournament_from_lobby

    feed = await tournament_from_lobby(lobby, args.code, args.interface)
    return feed or await asyncio.Future[EventFeed]()


async def _sit(
    args: Namespace, terminal: Terminal, source: Source
) -> EventFeed | StoredNight | None:
    """Plays, and then leaves the table. Raises `RaiderError` if the table ended badly.

    If it has become a night, returns that, or what this laptop must open.
    """

    def show(topic: str) -> None:
        if topic == "phones" and phones.server:
            sentence = "Phones can sit at {} and this laptop could read their cups."
            terminal.tell_web(sentence, phones.server)

    async with AsyncExitStack() as stack:
        stack.push_async_callback(source.leave)
        phones = Phones(source, args.interface, player=terminal.player)
        await (phones.start(args.web.port) if args.web else phones.resume())
        table, output = phones.table, terminal.output
        stack.push_async_callback(phones.close)
        stack.callback(lambda: terminal.warn_of_leaving(leaving_warning(table.view)))
        output.arrive(table)
        show("phones")
        stack.callback(table.subscribe(output.hear))
        if not terminal.json:
            owner = await stack.enter_async_context(Owner())
            owner.spawn(tell_ratings(table, output.notice))
        await race(terminal.obey_all(phones.actor, show), source.ended.wait())
        if source.view.table.night and not terminal.quit:
            return phones.night or await phones.follow_to_night()
    if source.view.error:
        raise RaiderError(source.view.error)
    return None
