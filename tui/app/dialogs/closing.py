"""The evening's standings, and who would pay whom."""

from math import ceil

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from raider_tui.engine.awards import Award
from raider_tui.engine.text import NAME_LENGTH, listed
from raider_tui.net.table.standings import TableStanding, overall, standings, transfers
from raider_tui.net.view import View

from ...present.closing import honours, toast
from ...present.words import amount
from ...widgets.dialog import Scroller
from ...widgets.footer import Footer
from ...widgets.rows import fitted, muted
from ..messages import LeaveTable
from ..sign import Sign

_NAME = NAME_LENGTH + 6  # with "(you)" or "(bot)"
_BAR = 6


def ledger(view: View) -> Content:
    lines: list[Content] = []
    payments, books = transfers(view.table), _books(view)
    parts = [(f"For {money}" if money else "", money, rows) for money, rows in books.items()]
    if len(parts) > 1:
        titled = ((title or "For no money", money, rows) for title, money, rows in parts)
        parts = [("All games", "", overall(view.table)), *titled]
    for title, money, rows in parts:
        heading = f"{'':3}{title:{_NAME}}{'won':>8}{'points':>8}"
        heading += f"{'purse':>9}{'net':>9}" if money else ""
        lines.append(Content.styled(heading, "bold $secondary"))
        widest = max((abs(row.net) for row in rows), default=0) or 1
        for row in rows:
            line = _line(view, row) + f"{row.points:>8,}"
            line += _money(row, widest) if money else ""
            lines.append(line.stylize("bold") if row.name == view.me else line)
        if money in payments:
            title = "To settle up" if payments[money] else "Nobody owes anything."
            lines += [Content(), Content.styled(f"   {title}", "bold $secondary")]
        for payer, payee, count in payments.get(money, ()):
            owed = Content.styled(amount(count, money), "$primary")
            line = Content.assemble(f"   {payer}", muted(" pays "), f"{payee} ", owed)
            lines.append(line.stylize("bold") if view.me in (payer, payee) else line)
        lines.append(Content())
    if view.table.running and view.table.rules.money:
        lines += [muted("   The pot of the game in play is nobody's yet."), Content()]
    return Content("\n").join(lines[:-1]) or muted("No game has been played at this table.")


def _books(view: View) -> dict[str, list[TableStanding]]:
    """The standings, less any kind of money that a game was only begun in."""
    books = standings(view.table)
    played = {money: rows for money, rows in books.items() if any(r.games or r.net for r in rows)}
    return played or books


def _line(view: View, row: TableStanding) -> Content:
    member = view.table.members.get(row.name)
    tag = " (you)" if row.name == view.me else " (bot)" if member and member.level else ""
    return Content.assemble(
        muted(f"{row.place:<3}"),
        fitted(Content(row.name) + muted(tag), _NAME),
        muted(f"{f'{row.wins} of {row.games}':>8}"),
    )


def _money(row: TableStanding, widest: int) -> Content:
    colour = "$success" if row.net > 0 else "$error" if row.net else "$text-muted"
    net = f"{row.net:>+9,}" if row.net else f"{0:>9}"
    bar = "■" * ceil(abs(row.net) * _BAR / widest)
    return Content.assemble(f"{row.purse:>9,}", (f"{net} {bar}", colour))


def _awards(awards: list[Award]) -> Content:
    width = max((len(award.title) for award in awards), default=0) + 2
    lines = (
        Content.assemble(
            (f"   {each.title:{width}}", "$secondary"),
            (listed(each.names), "bold"),
            muted(f" · {each.figure}\n"),
        )
        for each in awards
    )
    return Content().join(lines) + ("\n" if awards else "")


class ClosingScreen(Screen[None]):
    DEFAULT_CSS = """
    ClosingScreen { align: center middle; }
    ClosingScreen Sign { height: 8; }
    ClosingScreen.-short Sign { display: none; }
    #hall { height: auto; align-horizontal: center; }
    #ledger {
        width: 74; height: auto; padding: 1 2 0 2;
        border: round $primary; border-title-color: $primary; border-title-style: bold;
    }
    #toast { margin-bottom: 1; text-align: center; color: $primary; text-style: bold; }
    #ledger Scroller { height: auto; max-height: 15; margin-bottom: 1; scrollbar-size: 1 1; }
    ClosingScreen.-tall #ledger Scroller { max-height: 26; }
    """
    BINDINGS = [Binding("enter,escape,q", "leave", "Leave"), Binding("a", "home", "another table")]

    def __init__(self, view: View, from_home: bool) -> None:
        super().__init__()
        self._view, self._from_home = view, from_home

    def compose(self) -> ComposeResult:
        yield Sign()
        with Vertical(id="hall"), Vertical(id="ledger") as frame:
            frame.border_title = Content(f"{self._view.table.name} has closed")
            won = honours(self._view)
            words = f"★ {toast(won, self._view.me)}" if won else "The lamps are out. Good night."
            yield Static(Content(words), id="toast")
            yield Scroller(Static(_awards(won.awards if won else []) + ledger(self._view)))
            yield Footer("leave", {"home": ""} if self._from_home else {})

    def action_leave(self) -> None:
        self.post_message(LeaveTable())

    def action_home(self) -> None:
        self.post_message(LeaveTable(go_home=True))
