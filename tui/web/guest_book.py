"""Every phone that has a seat on this laptop: its token, its file, and its way back."""

import hashlib
import secrets
import time
from contextlib import suppress

from msgspec import structs

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.names import new_name
from raider_tui.engine.text import clean, same_name
from raider_tui.net.errors import StorageError
from raider_tui.net.keys import KEY_SIZE
from raider_tui.net.source import Source
from raider_tui.net.tasks import Owner

from . import guest_file, limits
from .guards import Refusal
from .guest import Guest
from .guest_file import GuestFile
from .public_feed import PublicFeed
from .seat_limits import check_room
from .second_scan import is_same_person
from .stream import event
from .venues import Venue

_MOVED = event({"type": "moved"}, "moved")  # tells the page to ask again whose seat it has


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class GuestBook(Owner):
    def __init__(self, venue: Venue, feed: PublicFeed, port: int) -> None:
        super().__init__()
        self.venue = venue
        files, problems = guest_file.load_all()
        self.problem = str(problems[0]) if problems else None
        self._feed, self._port = feed, port
        self._by_token = {f.token: Guest(f, feed, venue.trust) for f in files if venue.serves(f)}
        self._claims: dict[str, tuple[Guest, float]] = {}  # by digest, with when each expires
        self._not_before: dict[Guest, float] = {}  # when its seat may next be asked for
        self.at_end.push_async_callback(venue.close)
        self.at_end.callback(self._hang_up)

    @property
    def guests(self) -> list[Guest]:
        return [guest for guest in self._by_token.values() if not guest.file.left]

    def find(self, token: str) -> Guest | None:
        """Also one who has left, and may come back as themselves."""
        return self._by_token.get(digest(token))

    async def enter(self, name: str, table: str | None, address: str, known: Guest | None) -> str:
        """Seats someone, and returns their token. `known` is who their browser was before."""
        name, place = new_name(name), self.venue.choose(table)
        seated_as = known.name if known and known.has_place else None
        returning = is_same_person(known.file if known else None, seated_as, name, place)
        check_room(list(self._by_token.values()), self.venue.table(place), place, address, known)
        if known and returning:
            guest = known
        else:
            seed, laptop = secrets.token_bytes(KEY_SIZE), self.venue.laptop
            file = GuestFile(guest_file.VERSION, name, seed, "", laptop, place, self._port, address)
            guest = Guest(file, self._feed, self.venue.trust)
        was = guest.file
        self._not_before[guest] = float("inf")
        try:
            token = self._new_token(guest)  # stored first, or a crash would leave a seat unowned
            guest.signs.arrive(time.monotonic())
            await self._admit(guest)
        except BaseException:
            self._undo(guest, was)
            raise
        finally:
            del self._not_before[guest]
        if known and not returning:
            await self.leave(known)
        return token

    def give_back(self, name: str) -> str:
        """A secret that moves a guest's seat to the first browser to bring it."""
        named = [g for g in self._by_token.values() if same_name(g.name, clean(name))]
        if not named:
            raise IllegalMove(f'No phone on this laptop is called "{clean(name, 40)}".')
        guest = max(named, key=lambda guest: (guest.has_place, not guest.file.left))
        self._claims = {key: claim for key, claim in self._claims.items() if claim[0] is not guest}
        secret = secrets.token_urlsafe(12)
        self._claims[digest(secret)] = guest, time.monotonic() + limits.CLAIM
        return secret

    def can_claim(self, secret: str) -> bool:
        claim = self._claims.get(digest(secret))
        return claim is not None and claim[1] >= time.monotonic()

    def claim(self, secret: str) -> str | None:
        """The seat's new token. The old one stops working."""
        now, key = time.monotonic(), digest(secret)
        guest, expires = self._claims.get(key, (None, 0.0))
        if not guest or expires < now:
            return None
        if rival := guest.rival_at_laptop():
            self._claims[key] = guest, now + limits.CLAIM
            raise Refusal(
                409,
                f"{rival} is playing on the laptop that keeps this seat's cup, "
                "so the seat opens only between hands.",
            )
        token = self._new_token(guest, moved=True)
        del self._claims[key]
        guest.move(now, _MOVED)
        return token

    async def leave(self, guest: Guest) -> None:
        place = guest.place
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
        self.spawn(self._tidy())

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

    async def _tidy(self) -> None:
        await self.venue.tidy({guest.file.place for guest in self.guests})

    async def _admit(self, guest: Guest) -> None:
        guest.go_to(await self.venue.admit(guest.identity, guest.file.place, guest.signs.pulse))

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

    def _new_token(self, guest: Guest, moved: bool = False) -> str:
        token = secrets.token_urlsafe(24)
        file = structs.replace(guest.file, token=digest(token), port=self._port, left=False)
        file = structs.replace(file, unannounced=moved or file.unannounced)
        guest_file.save(guest.identity.key, file)
        self._by_token.pop(guest.file.token, None)
        guest.file, self._by_token[file.token] = file, guest
        return token

    def _undo(self, guest: Guest, was: GuestFile) -> None:
        self._by_token.pop(guest.file.token, None)
        guest.file = was
        if not was.token:
            return guest_file.delete(guest.identity.key)
        self._by_token[was.token] = guest
        with suppress(StorageError):
            guest_file.save(guest.identity.key, was)

    def _update(self, guest: Guest, **changes: object) -> None:
        """A disk that has filled up does not stop the game."""
        before, guest.file = guest.file, structs.replace(guest.file, **changes)
        try:
            if guest.file != before:
                guest_file.save(guest.identity.key, guest.file)
        except StorageError as error:
            self.problem = str(error)


def _finished(guest: Guest) -> bool:
    """Whether its place has ended for good, rather than been lost."""
    if guest.entry or not guest.source:
        return guest.entry is not None
    view = guest.source.view
    member = view.table.members.get(view.me or "")
    return view.table.closed or bool(member and member.role == "removed")
