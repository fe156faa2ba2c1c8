"""The ways back to a seat from another browser: its code, its name, or a link."""

import hmac
import secrets
import time
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.text import clean
from raider_tui.net.lan.code import new_code, tidy_code
from raider_tui.net.storage.table_store import folder_of
from raider_tui.net.view import View

from ..actions.command import Power
from . import limits
from .guards import HttpRefusal, Throttle
from .guest import Guest
from .guest_book import Caller, GuestBook, digest
from .one_time_links import NotYet, OneTimeLinks


class SeatRequest(NamedTuple):
    """What whoever runs the table is asked."""

    id: int  # also on the asker's page, in case two ask for one seat
    name: str
    question: str


@dataclass
class _Asking:
    id: int
    guest: Guest
    lapses: float
    granted: bool | None = None
    answerer: Guest | None = None  # None for the laptop


class WayBack:
    def __init__(self, book: GuestBook, links: OneTimeLinks) -> None:
        self._book, self.links = book, links
        self._asking: dict[str, _Asking] = {}  # by the digest of the browser's token, oldest first
        self._asks = Throttle(limits.ASKS, "requests for a seat")
        self._wrong_codes = Throttle(limits.WRONG_CODES, "wrong seat codes")
        self._all_wrong_codes = Throttle(limits.ALL_WRONG_CODES, "wrong seat codes")

    @property
    def request(self) -> SeatRequest | None:
        """The oldest that waits for the laptop's answer."""
        return next(map(_request, self._unanswered()), None)

    def link(self, name: str) -> str:
        """It moves a seat to the browser in which it is tapped."""
        guest = next(iter(self._book.named(clean(name))), None)
        if not guest:
            raise IllegalMove(f'No phone on this laptop is called "{clean(name, 40)}".')
        return self.links.issue(guest, f"Take {guest.name}'s seat", partial(self._give, guest))

    def by_code(self, typed: str, caller: Caller) -> None:
        """A try is paid for first, or a right one would still work past the limit."""
        self._wrong_codes.spend(caller.address)
        self._all_wrong_codes.spend("")
        code = tidy_code(typed).encode(errors="replace")
        for guest in self._book.guests:
            if hmac.compare_digest(code, guest.file.code.encode()):
                self._wrong_codes.refund(caller.address)
                self._all_wrong_codes.refund("")
                return self._book.move(guest, caller)
        raise HttpRefusal(403, "No seat here has that code: check it, or type your name instead.")

    def by_code_in_name(self, name: str, caller: Caller) -> bool:
        """A code that is typed as a name would otherwise be shown to the whole table."""
        if len(name) == len(new_code()) and (name.isupper() or not name.isalpha()):
            try:
                self.by_code(name, caller)
                return True
            except HttpRefusal as refusal:
                if refusal.status == 429:
                    way = "wait a moment, or choose another name"
                    raise HttpRefusal(429, f"That name could be a seat code: {way}.") from None
        return False

    def left_behind(self, address: str) -> Guest | None:
        """The seat last used from an address, if its page is gone and no other has been used there.

        An address that two seats have used may be a router's.
        """
        used = [guest for guest in self._book.everyone if address in guest.file.addresses]
        only = used[0] if len(used) == 1 else None
        return only if only and only.file.addresses[-1] == address and not only.connected else None

    def owner_of(
        self, name: str, table: str | None, caller: Caller
    ) -> tuple[Guest | None, list[Guest]]:
        """The seat to which a name surely leads, and all that it may."""
        named, asking = self._book.named(name), self._asking.get(digest(caller.token))
        if asking and asking.guest in named:
            return asking.guest, named
        own = self.left_behind(caller.address)
        here = [guest for guest in named if guest is own or table in (None, guest.file.place)]
        seated = [guest for guest in here if guest.has_place and guest.is_called(name)]
        return own if own in seated else next(iter(seated), None), here

    def by_name(self, guest: Guest, caller: Caller) -> None:
        """Raises `NotYet` until the seat has moved, so a page keeps asking."""
        if guest is self.left_behind(caller.address):
            self._book.move(guest, caller)
            return self.forget(caller)
        asking, now = self._asking.get(digest(caller.token)), time.monotonic()
        if not asking or asking.guest is not guest:
            self._asks.spend(caller.address)
            self.forget(caller)
            asking = _Asking(self._new_id(), guest, now)
            self._asking[digest(caller.token)] = asking
        if asking.granted is False:
            raise HttpRefusal(403, f"You were not given {guest.name}'s seat: choose another name.")
        asking.lapses = now + limits.ASKING
        if not asking.granted:
            raise NotYet(
                f"{guest.name} has a seat here. If that is you, ask at {self._book.venue.whose} "
                f"to let phone {asking.id} back in. If not, choose another name."
            )
        self._give(guest, caller, asking.answerer)
        self.forget(caller)

    def answer(self, request: int, granted: bool, answerer: Guest | None = None) -> None:
        asking = next((each for each in self._unanswered(answerer) if each.id == request), None)
        if not asking:
            raise IllegalMove("That phone is no longer asking for a seat back.")
        asking.granted, asking.answerer = granted, answerer
        asking.lapses = time.monotonic() + limits.ASKING
        self.tick()

    def forget(self, caller: Caller) -> None:
        self._asking.pop(digest(caller.token), None)

    def tick(self) -> None:
        """Drops old requests, and puts the next to any phone that runs a table."""
        now = time.monotonic()
        self._asking = {key: each for key, each in self._asking.items() if now < each.lapses}
        for guest in self._book.guests:
            first = next(map(_request, self._unanswered(guest)), None)
            guest.put_question(first._asdict() if first else None)

    def _new_id(self) -> int:
        used = {each.id for each in self._asking.values()}
        return secrets.choice([n for n in range(10, 100 + len(used)) if n not in used])

    def _unanswered(self, answerer: Guest | None = None) -> list[_Asking]:
        waiting = (each for each in self._asking.values() if each.granted is None)
        return [each for each in waiting if not answerer or _runs_table_of(answerer, each.guest)]

    def _give(self, guest: Guest, caller: Caller, answerer: Guest | None = None) -> None:
        """Whoever gives a seat could give it to themselves, and look at its cup."""
        remote = (each for each in self._book.guests if each.actor().powers is Power.ALL)
        givers = [each for each in (answerer, *remote) if each and each is not guest]
        if rival := _rival_at_laptop(guest):
            why = f"{rival} is playing on the laptop that keeps this seat's cup"
        elif giver := next((each for each in givers if _in_one_hand(guest, each)), None):
            why = f"{giver.name} is playing in this hand too"
        else:
            return self._book.move(guest, caller)
        raise NotYet(f"{why}, so the seat opens only between hands. Its code opens it at once.")


def _shared_view(guest: Guest, other: Guest) -> View | None:
    """The first one's, if the two are at one table."""
    view, others = guest.view, other.view
    return view if view and others and view.table.id == others.table.id else None


def _runs_table_of(guest: Guest, other: Guest) -> bool:
    view = _shared_view(guest, other)
    return bool(view and view.owns and guest.has_place) or guest.actor().powers is Power.ALL


def _in_one_hand(guest: Guest, other: Guest) -> bool:
    view = _shared_view(guest, other)
    table = view and view.table
    return bool(table and table.in_hand and table.in_game(guest.name) and table.in_game(other.name))


def _rival_at_laptop(guest: Guest) -> str | None:
    """Someone who plays on this machine, while they and the guest are in the same hand."""
    if not guest.view or not guest.has_place:
        return None
    table = guest.view.table
    member = table.members.get(guest.view.me or "")
    if not (member and table.in_hand and table.in_game(member.name)):
        return None
    rivals = (m for m in table.people if not m.at and table.in_game(m.name))
    # Someone who plays in another window stores the table here too.
    here = (m for m in rivals if m.name == member.at or folder_of(table.id, m.key).exists())
    return next((rival.name for rival in here), None)


def _request(asking: _Asking) -> SeatRequest:
    name = asking.guest.name
    doubt = f" {name}'s own phone is still in touch." if asking.guest.connected else ""
    question = f"Phone {asking.id} asks for {name}'s seat back.{doubt} Is it {name}?"
    return SeatRequest(asking.id, name, question)
