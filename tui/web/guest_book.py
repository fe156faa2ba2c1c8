"""Every phone that has a seat on this laptop: its token, its file, and its way back."""

import hashlib
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from msgspec import structs

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.names import new_name
from raider_tui.net.errors import StorageError
from raider_tui.net.keys import KEY_SIZE
from raider_tui.net.lan.code import new_code
from raider_tui.net.source import Source
from raider_tui.net.tasks import Owner

from . import guest_file, limits
from .guards import HttpRefusal
from .guest import Guest
from .guest_file import GuestFile
from .public_feed import PublicFeed
from .seat_limits import check_room
from .second_scan import is_same_person
from .stream import event
from .venues import Venue

_MOVED = event({"type": "moved"}, "moved")  # tells the page to ask again whose seat it has


class Caller(NamedTuple):
    """A browser or a program, and the token that is to open its seat."""

    token: str
    address: str
    in_clear: bool = False  # its token travels where a listener can read it


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class GuestBook(Owner):
    def __init__(
        self, venue: Venue, feed: PublicFeed, port: int, has_address: Callable[[str], bool]
    ) -> None:
        super().__init__()
        self.venue = venue
        files, problems = guest_file.load_all()
        self.problem = str(problems[0]) if problems else None
        self._feed, self._port, self._has_address = feed, port, has_address
        self.everyone = [Guest(f, feed, venue) for f in files if venue.serves(f)]
        self._by_token = {guest.file.token: guest for guest in self.everyone}
        self._moved_from: deque[str] = deque(maxlen=limits.SEATS)  # tokens that lost their seats
        self._turned_away: deque[str] = deque(maxlen=limits.SEATS)  # addresses
        self._not_before: dict[Guest, float] = {}  # when its seat may next be asked for
        self.at_end.push_async_callback(venue.close)
        self.at_end.callback(self._hang_up)

    @property
    def guests(self) -> list[Guest]:
        return [guest for guest in self.everyone if not guest.file.left]

    def find(self, token: str) -> Guest | None:
        """Also one who has left, and may come back as themselves."""
        return self._by_token.get(digest(token))

    def named(self, name: str) -> list[Guest]:
        """Those who have such a name or have had it, seated ones first."""
        found = [g for g in self.everyone if g.is_called(name, g.file.names)]
        return sorted(found, key=lambda guest: (not guest.has_place, guest.file.left))

    def was_moved_from(self, token: str) -> bool:
        return digest(token) in self._moved_from and not self.find(token)

    async def enter(
        self, name: str, table: str | None, caller: Caller, known: Guest | None, renames: bool
    ) -> Guest:
        """`known` is who the caller was before. With `renames` it stays so, under any name."""
        name, place = new_name(name), self.venue.choose(table)
        seated_as = known.name if known and known.has_place else None
        returning = is_same_person(known.file if known else None, seated_as, name, place)
        if known and renames:
            renames = known.file.place == place and self.venue.knows(known.identity.key, place)
            returning = renames or (returning and bool(known.lost))
        self._check_room(place, caller.address, known)
        guest = known if known and returning else self._new_guest(name, place, caller.address)
        was, holder = guest.file, self.find(caller.token)
        self._not_before[guest] = float("inf")
        try:
            self._hand_to(caller, guest)  # stored first, or a crash would leave a seat unowned
            guest.signs.arrive(time.monotonic())
            if returning and renames:
                guest.go_to(
                    await self.venue.admit_as(guest.identity, place, guest.signs.pulse, name)
                )
            else:
                await self._admit(guest)
        except BaseException:
            self._undo(guest, was, holder)
            raise
        finally:
            del self._not_before[guest]
        if known and not returning:
            self._disown(known, caller)
            await self.leave(known)
        return guest

    def check_unseated(self, caller: Caller) -> None:
        if (known := self.find(caller.token)) and known.has_place:
            raise IllegalMove(f"This browser has a seat already, as {known.name}: leave it first.")

    def move(self, guest: Guest, caller: Caller) -> None:
        """Gives a seat to another browser. The old token and the old code stop working."""
        if self.find(caller.token) is guest and not guest.file.left:
            return
        self.check_unseated(caller)
        old = guest.file.token
        self._rekey(guest, caller, unannounced=True)
        self._moved_from.append(old)
        guest.move(time.monotonic(), _MOVED)

    def seal(self, guest: Guest, caller: Caller) -> None:
        """The same browser swaps a token that has travelled in clear for one that has not."""
        self._rekey(guest, caller, left=guest.file.left)
        guest.hang_up(_MOVED)

    def note_addresses(self, guest: Guest, its_own: str, page_at: str) -> None:
        if (its_own, page_at) != (guest.file.addresses[-1], guest.file.page_at):
            self._update(guest, later_addresses=_with_address(guest.file, its_own), page_at=page_at)

    @contextmanager
    def storing(self) -> Iterator[None]:
        """Tells the laptop's owner what could not be stored, and the phone only that it failed."""
        try:
            yield
        except StorageError as error:
            self.problem = str(error)
            raise HttpRefusal(503, "The laptop cannot store your seat: tell its owner.") from None

    async def leave(self, guest: Guest) -> None:
        place = guest.place
        self._note_names(guest)
        self._update(guest, left=True)
        guest.hang_up(_MOVED)
        guest.go_to(None)
        if place:
            await place.leave()

    def tick(self) -> None:
        """Gives stored guests their seats back, and keeps their files up to date."""
        now = time.monotonic()
        for guest in self.guests:
            guest.look_at_streams(now)
            lost_at = guest.file.page_at and not self._has_address(guest.file.page_at)
            guest.signs.strand(bool(lost_at), now)
            self._note_names(guest)
            guest.announce_move()
            if guest.announced and guest.file.unannounced:
                self._update(guest, unannounced=False)
            if guest in self._not_before and now < self._not_before[guest]:
                continue
            if isinstance(guest.place, Source):
                self._update(guest, place=guest.place.view.table.id)  # after a fork or a merge
            if not guest.has_place and not _finished(guest):
                self._not_before[guest] = float("inf")
                self.spawn(self._restore(guest))
        self.spawn(self.venue.tidy({guest.file.place for guest in self.guests}))

    def _check_room(self, place: str, address: str, known: Guest | None) -> None:
        """The laptop's owner hears once of each address that is past a limit."""
        try:
            check_room(self.everyone, self.venue.table(place), place, address, known)
        except HttpRefusal as refusal:
            if refusal.status == 429 and address not in self._turned_away:
                self._turned_away.append(address)
                self.venue.tell_owner(f'A phone at {address} was turned away: "{refusal}"')
            raise

    def _hang_up(self) -> None:
        """The seats are kept, for when the server starts again."""
        for guest in self.guests:
            guest.hang_up()
            if guest.source and guest.source.view.table.closed and not guest.entry:
                self._update(guest, left=True)
            if guest.has_place:
                guest_file.touch(guest.identity.key)
            guest.signs.pulse.lose(time.monotonic())
            guest.go_to(None)

    async def _admit(self, guest: Guest) -> None:
        guest.go_to(await self.venue.admit(guest.identity, guest.file.place, guest.signs.pulse))
        self.venue.came_from(guest.identity.key, guest.file.address)

    async def _restore(self, guest: Guest) -> None:
        try:
            self.venue.check_known(guest.identity)
            await self._admit(guest)
            self._update(guest, port=self._port)
        except RaiderError as error:
            guest.turn_away(str(error))
        finally:
            self._not_before[guest] = time.monotonic() + limits.RETRY
        if guest.file.left:  # meanwhile
            await self.leave(guest)

    def _new_guest(self, name: str, place: str, address: str) -> Guest:
        seed, laptop = secrets.token_bytes(KEY_SIZE), self.venue.laptop
        file = GuestFile(guest_file.VERSION, name, seed, "", laptop, place, self._port, address)
        self.everyone.append(guest := Guest(file, self._feed, self.venue))
        return guest

    def _hand_to(self, caller: Caller, guest: Guest, **changes: object) -> None:
        """Raises a `StorageError`, and then changes nothing."""
        codes = {each.file.code for each in self.everyone}
        file = structs.replace(
            guest.file,
            token=digest(caller.token),
            code=next(code for code in iter(new_code, "") if code not in codes),
            port=self._port,
            later_addresses=_with_address(guest.file, caller.address),
            **{"left": False, **changes},
        )
        guest_file.save(guest.identity.key, file)
        self._by_token.pop(guest.file.token, None)
        guest.file, self._by_token[file.token] = file, guest

    def _rekey(self, guest: Guest, caller: Caller, **changes: object) -> None:
        holder = self.find(caller.token)
        with self.storing():
            self._hand_to(caller, guest, **changes)
        if holder and holder is not guest:
            self._disown(holder, caller)
            self.spawn(self.leave(holder))

    def _disown(self, guest: Guest, caller: Caller) -> None:
        """A page keeps one token, which now opens another seat."""
        if guest.file.token == digest(caller.token):
            self._update(guest, token=digest(secrets.token_urlsafe()))
            self._by_token[guest.file.token] = guest

    def _undo(self, guest: Guest, was: GuestFile, holder: Guest | None) -> None:
        self._by_token.pop(guest.file.token, None)
        guest.file = was
        if holder:
            self._by_token[holder.file.token] = holder
        if not was.token:
            self.everyone.remove(guest)
            return guest_file.delete(guest.identity.key)
        self._by_token[was.token] = guest
        with suppress(StorageError):
            guest_file.save(guest.identity.key, was)

    def _note_names(self, guest: Guest) -> None:
        names, file = guest.names, guest.file
        if names[-1] != file.names[-1]:
            earlier = (name for name in (*file.renamed, *names[1:-1]) if name != names[-1])
            self._update(guest, renamed=(*dict.fromkeys(earlier), names[-1]))

    def _update(self, guest: Guest, **changes: object) -> None:
        """A disk that has filled up does not stop the game."""
        before, guest.file = guest.file, structs.replace(guest.file, **changes)
        try:
            if guest.file != before:
                guest_file.save(guest.identity.key, guest.file)
        except StorageError as error:
            self.problem = str(error)


def _with_address(file: GuestFile, address: str) -> tuple[str, ...]:
    if address == file.addresses[-1]:
        return file.later_addresses
    others = [each for each in file.later_addresses if each != address]
    return (*others, address)[-limits.ADDRESSES_PER_SEAT :]


def _finished(guest: Guest) -> bool:
    """Whether its place has ended for good, rather than been lost."""
    if guest.entry or not guest.source:
        return guest.entry is not None
    view = guest.source.view
    member = view.table.members.get(view.me or "")
    return view.table.closed or bool(member and member.role == "removed")
