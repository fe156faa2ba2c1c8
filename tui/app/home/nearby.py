"""The live list of tables on the LAN, and who is at them."""

from asyncio import Event
from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Static

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.rules import MAX_SEATS
from raider_tui.engine.text import counted, listed

from ...widgets.rows import Row, Rows, muted
from ..loading import load

if TYPE_CHECKING:
    from raider_tui.net.lan.listing import Listing


def room_text(table: "Listing") -> str:
    if table.tournament:
        return {"lobby": "signing up", "playing": "under way", "over": "finished"}[table.phase]
    if table.stalled:
        return "waiting for its players"
    if not table.free:
        return f"full, {table.waiting} in line" if table.waiting else "full"
    seats = f"{counted(table.free, 'seat')} free"
    return f"playing, {seats}" if table.phase == "playing" else seats


def company_text(table: "Listing") -> str:
    if table.tournament:
        return f"A {'private ' if table.private else ''}{table.kind}: {table.seats} entered"
    if table.private:
        return f"Private, {table.seats} seated: it needs a code"
    bots = max(table.seats - len(table.people), 0)
    return listed([*table.people, counted(bots, "bot")] if bots else table.people) or "Nobody yet"


class Nearby(Vertical):
    class Changed(Message):
        """The list is not what it was."""

    def __init__(self, interface: str | None) -> None:
        super().__init__()
        self.tables: Sequence[Listing] = ()
        self.rows = Rows(id="tables")
        self._interface = interface
        self._empty = Static(muted("Looking for tables…"), id="empty")
        self._looking = False
        self.rows.display = False
        self.border_title = "Tables nearby"

    def compose(self) -> ComposeResult:
        yield self.rows
        yield self._empty

    @property
    def pointed_at(self) -> "Listing | None":
        found = next((table for table in self.tables if table.id == self.rows.current), None)
        return found if found and self.screen.focused is self.rows else None

    def start_browsing(self) -> None:
        if not self._looking:
            self._looking = True
            self.run_worker(self._browse())

    def stop_browsing(self) -> None:
        self._looking = False
        self.workers.cancel_node(self)

    async def _browse(self) -> None:
        await load("raider_tui.net.lan.browser")
        from raider_tui.net.lan.browser import Browser

        try:
            async with Browser(self._interface) as browser:
                browser.subscribe(lambda: self.show(browser.tables, browser.problem))
                self.show(await browser.look(), browser.problem)
                await Event().wait()
        except RaiderError as error:
            self.show((), str(error))

    def show(self, tables: Sequence["Listing"], problem: str | None = None) -> None:
        self.tables = sorted(tables, key=lambda table: (not table.free, table.name.casefold()))
        if self.rows.has_focus and not tables:
            self.screen.focus_previous()
        self.rows.display, self._empty.display = bool(tables), not tables
        self.rows.show([row for table in self.tables for row in (_row(table), Row(None))][:-1])
        people = sum(len(table.people) for table in tables)
        self.border_subtitle = counted(people, "person", "people") if people else ""
        self._empty.update(_nobody(problem))
        self.post_message(self.Changed())


def _row(table: "Listing") -> Row:
    from ...present.rules import variety  # kept off the first paint

    free = min(table.free, MAX_SEATS)
    chairs = Content.assemble(("●" * (MAX_SEATS - free), "$primary"), ("·" * free, "$line"), " ")
    inviting = table.free and not table.stalled
    return Row(
        table.id,
        Content.styled(table.name, "bold"),
        Content.styled(f" {room_text(table)}", "$success" if inviting else "$warning"),
        (chairs + Content.styled(variety(table.rules), "$secondary"), muted(company_text(table))),
    )


def _nobody(problem: str | None) -> Content:
    why = problem or (
        "One appears here as soon as somebody on this network hosts. If a friend already "
        "has, this Wi-Fi or a firewall may be hiding it."
    )
    return Content.from_markup(
        "[b]No table in sight.[/]\n\n[$text-muted]$why[/]\n\n"
        "[b $primary]a[/] [@click=screen.go('address')]Join by the address in their lobby[/]\n"
        "[b $primary]d[/] [@click=screen.go('doctor')]Let the doctor check the network[/]",
        why=why,
    )
