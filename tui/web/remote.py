"""Lends this laptop's commands to one phone.

A browser that tapped the laptop's one-time link has them all. With no such browser, a seat at a TV
table or a night has the everyday ones.
"""

import hmac
from collections.abc import Callable
from typing import Any

from msgspec import Struct, structs, to_builtins

from raider_tui.engine.errors import IllegalMove
from raider_tui.net.event.shared_file import SharedFile, Versioned
from raider_tui.net.storage.paths import data_folder

from ..actions.command import Actor, Power
from ..actions.menu import submenu
from ..lines.interpreter import Interpreter
from ..lines.json_output import JsonOutput
from . import limits
from .guards import HttpRefusal
from .guest import Guest
from .guest_book import Caller, GuestBook, digest
from .guest_file import ORGANISER
from .one_time_links import OneTimeLinks
from .qr import qr_rows
from .scene_stream import Scene
from .seat_scene import menu_scene

VERSION = 1
_KEPT = 50  # tables and events
_EVERYDAY = "You can start, change the game and end."


class _Loan(Struct, frozen=True):
    browser: str = ""  # the digest of its token
    seat: bytes = b""  # its key
    off: bool = False  # the laptop has taken the everyday commands back


class _Loans(Versioned):
    loans: dict[str, _Loan] = {}  # by the laptop's name and the place, oldest first


class Remote:
    def __init__(self, book: GuestBook, links: OneTimeLinks) -> None:
        self._book, self._links = book, links
        self._laptop: Callable[[], Actor] = Actor
        self._headline: Callable[[], list[str]] = list
        self._file = SharedFile(data_folder() / "remotes.json", "remotes", _Loans(VERSION))
        loans = self._file.content.loans
        self._loan = next((loans[key] for key in self._keys() if key in loans), _Loan())
        self._missed = 0  # ticks for which others have been in touch, and the seat has not
        self._shown: object = None
        self._new_conversation()
        book.venue.loan = self._loan_to

    def lend(self, laptop: Callable[[], Actor], headline: Callable[[], list[str]] = list) -> None:
        """`headline` gives the next step, for an organiser who is away from the screen."""
        self._laptop, self._headline = laptop, headline

    @property
    def problem(self) -> str | None:
        return self._file.problem

    # What commands need.

    @property
    def most(self) -> Power:
        """What a link would lend. A laptop that no longer owns its table has nothing to lend."""
        laptop = self._laptop()
        return Power.ALL if laptop.organiser or (laptop.member and laptop.view.owns) else Power.OWN

    @property
    def holder(self) -> str:
        """Empty if nobody has it."""
        if self._loan.browser:
            guest = next((g for g in self._book.guests if g.file.token == self._loan.browser), None)
            return guest.name if guest else "The organiser's phone"
        seat = self._seat()
        return seat.name if seat and self._is_unattended() else ""

    @property
    def heirs(self) -> list[str]:
        """Those to whom the everyday commands can be handed."""
        able = self._able() if self._is_unattended() and not self._loan.browser else []
        return [guest.name for guest in able if guest is not self._seat()]

    def link(self) -> str:
        def give(caller: Caller) -> None:
            if caller.in_clear:
                raise HttpRefusal(403, "That link is for a phone's browser.")
            self._change(browser=digest(caller.token))

        return self._links.issue(self, "Take the remote", give)

    def take_back(self) -> None:
        self.link()  # which nobody is shown, and which replaces one that has not been tapped
        self._change(browser="", seat=b"", off=self._loan.off or not self._loan.browser)

    def hand_to(self, name: str) -> None:
        heir = next((guest for guest in self._able() if guest.name == name), None)
        if not heir:
            raise IllegalMove(f"{name}'s phone is not in touch.")
        self._change(seat=heir.identity.key, off=False)

    def carry_over(self, night: str) -> None:
        """Whoever has it at a table has it at the night that the table becomes."""
        self._store(f"{ORGANISER}\n{night}")

    # What the page needs.

    def powers(self, token: str) -> Power:
        guest = self._book.find(token)
        return self._powers(digest(token), guest.identity.key if guest else b"")

    def scene(self, token: str) -> Scene:
        actor = self._actor(token)
        headline = self._headline() or ["You have the remote"]
        server = self._laptop().server
        if actor.powers is Power.EVERYDAY:
            headline.append(_EVERYDAY)
        elif server and server.seat_request:
            headline.append(server.seat_request[2])
        return {"headline": headline, "menu": menu_scene(actor, leaving_out="quit")}

    async def obey(self, token: str, text: str) -> dict[str, Any]:
        """Takes the page's `menu LINE` or `menu! LINE`. Returns what to ask or show next."""
        word, _, line = text.partition(" ")
        self._caller = actor = self._actor(token)
        if word == "menu" and (more := submenu(actor, line)):
            return {"type": "menu", **to_builtins(more)}
        self._said.clear()
        await self._interpreter.obey(line, asking=True)
        answer = self._said[-1] if self._said else {}
        return {**answer, "qr": qr_rows(answer["url"])} if "url" in answer else answer

    def tick(self) -> None:
        """Gives the everyday commands to the first seat, and passes them on when it has gone."""
        loan, seat, able = self._loan, self._seat(), self._able()
        if able and self._is_unattended() and not (loan.browser or loan.off):
            self._missed = 0 if seat in able else self._missed + 1
            gone = not seat or (seat.place and not _takes_part(seat))
            a_program = seat and seat.connected and not seat.is_page and able[0].is_page
            if gone or a_program or self._missed * limits.TICK > limits.REMOTE_GONE:
                self._change(seat=able[0].identity.key)
        if loan != _Loan() and self._keys()[0] not in self._file.content.loans:  # after a fork
            self._change()
        self._tell_seats()

    def _keys(self) -> list[str]:
        return [f"{self._book.venue.laptop}\n{place}" for place in self._book.venue.occasion()]

    def _is_unattended(self) -> bool:
        """Whether this is a night, or a table whose owner is a screen with no seat."""
        laptop = self._laptop()
        if laptop.organiser:
            return laptop.organiser.state.plan.night
        member = laptop.member
        return bool(member and member.role == "watching" and laptop.view.owns)

    def _seat(self) -> Guest | None:
        return next((g for g in self._book.guests if g.identity.key == self._loan.seat), None)

    def _able(self) -> list[Guest]:
        """Those who are in touch, earliest first. A program counts only where there is no page."""
        here = [guest for guest in self._book.guests if guest.connected and _takes_part(guest)]
        return [guest for guest in here if guest.is_page] or here

    def _powers(self, browser: str, key: bytes) -> Power:
        if self._loan.browser:
            return self.most if hmac.compare_digest(browser, self._loan.browser) else Power.OWN
        seat = self._seat() if key and key == self._loan.seat else None
        return Power.EVERYDAY if seat and _takes_part(seat) and self._is_unattended() else Power.OWN

    def _loan_to(self, browser: str, key: bytes) -> tuple[Actor | None, Power]:
        powers = self._powers(browser, key)
        return self._laptop() if powers else None, powers

    def _actor(self, token: str) -> Actor:
        if not (powers := self.powers(token)):
            raise HttpRefusal(403, "This phone no longer has the remote.")
        return Actor(lent=self._laptop(), powers=powers)

    def _new_conversation(self) -> None:
        """A question that one holder was asked is not for the next to answer."""
        self._caller = Actor()
        self._said: list[dict[str, Any]] = []
        self._interpreter = Interpreter(JsonOutput(self._said.append), lambda: self._caller)

    def _change(self, **changes: object) -> None:
        """It holds at once, even if it cannot be stored."""
        self._loan, self._missed = structs.replace(self._loan, **changes), 0
        self._new_conversation()
        self._store(self._keys()[0])
        self._tell_seats()

    def _store(self, key: str) -> None:
        with self._file.editing():
            stored = self._file.content
            others = [each for each in stored.loans.items() if each[0] != key]
            stored.loans = dict([*others, (key, self._loan)][-_KEPT:])

    def _tell_seats(self) -> None:
        shown, self._shown = self._shown, (self._loan, self.most, self.holder)
        if shown != self._shown:
            self._book.venue.remote_holder = self.holder
            for guest in self._book.guests:
                guest.scenes.wake()


def _takes_part(guest: Guest) -> bool:
    return guest.has_place and (not guest.entry or guest.entry.entrant.status == "playing")
