"""`--json`: one object a line. The web server sends the same lines to a phone's seat."""

from collections.abc import Callable
from typing import Any

from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.table.standings import HOUSE, standings, transfers
from raider_tui.net.view import Update, View

from ..answers import answer
from ..present.absence import missed_text, welcome_text
from ..present.closing import honours
from ..present.status import status, status_now
from .output import Output
from .state_line import state_line


class JsonOutput(Output):
    def __init__(self, write: Callable[[dict[str, Any]], None], chat: bool = True) -> None:
        super().__init__(chat)
        self._write = write
        self._shown: View | None = None
        self._status: str | None = None

    def error(self, message: str) -> None:
        self._print(type="error", message=message)

    def notice(self, message: str) -> None:
        self._print(type="notice", message=message)

    def tell(self, kind: str, sentences: list[str], **facts: object) -> None:
        self._print(**{"type": kind, **facts})

    def answer(self, topic: str, view: View) -> None:
        if topic == "table":
            self._state(view)
        elif topic == "standings":
            self._standings(view)
        else:
            self._print(type="answer", topic=topic, lines=answer(topic, view))

    def _arrive(self, source: Source) -> None:
        self._state(source.view)
        if missed := missed_text(source.view.table, source.view.me):
            self.notice(missed)
        if source.addresses:
            self._print(type="invite", addresses=list(source.addresses), code=source.code)

    def _hear(self, update: Update) -> None:
        view, change, shown = update.view, update.change, self._shown
        if change and isinstance(change.act, acts.Say) and self.chat:
            self._print(type="chat", seq=change.seq, seat=change.author, text=change.act.text)
        if change or not shown or _news(shown, view):
            self._state(view)
        if change and (welcome := welcome_text(change, view.me)):
            self.notice(welcome)
        if change and view.table.closed:
            self._standings(view)

    def _state(self, view: View) -> None:
        self._shown = view
        self._print(**state_line(view))
        said, self._status = self._status, None if view.link == "ended" else status(view)
        if self._status and self._status != said:
            self.notice(status_now(view) or self._status)

    def _standings(self, view: View) -> None:
        table, won = view.table, honours(view)
        self._print(
            type="standings",
            standings=[
                {"money": money, **row._asdict()}
                for money, rows in standings(table).items()
                for row in rows
            ],
            transfers=[
                {
                    "money": money,
                    "payer": payer,
                    "payee": None if payee == HOUSE else payee,
                    "amount": amount,
                }
                for money, payments in transfers(table).items()
                for payer, payee, amount in payments
            ],
            winners=won.winners if won else [],
            awards=[award._asdict() for award in won.awards] if won else [],
        )

    def _print(self, **line: Any) -> None:
        self._write(line)


def _news(shown: View, view: View) -> bool:
    """Whether a program needs a view that no entry of the log has brought."""
    if view.link == "ended":
        return False
    if (view.link, view.unchecked, status(view)) != (shown.link, shown.unchecked, status(shown)):
        return True
    return bool(view.legal) and view.legal != shown.legal
