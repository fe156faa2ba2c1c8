"""Links that give something to the first browser in which they are tapped.

The secret is in a link's fragment, which a browser never sends, and the page sends it sealed.
"""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass

from . import limits
from .guards import HttpRefusal
from .guest_book import Caller, digest

_BYTES = 9  # so that a private table's link fits 80 columns


class NotYet(HttpRefusal):
    """What was asked for will be given, if it is asked for again later."""

    def __init__(self, sentence: str) -> None:
        super().__init__(409, sentence)


@dataclass
class _Link:
    subject: object
    label: str
    give: Callable[[Caller], None]
    expires: float


class OneTimeLinks:
    def __init__(self, page_url: Callable[[], str]) -> None:
        self._page_url = page_url
        self._links: dict[str, _Link] = {}  # by the secret's digest

    def issue(self, subject: object, label: str, give: Callable[[Caller], None]) -> str:
        """Returns the link, which replaces any other for `subject`. `label` is its button's."""
        self._links = {key: link for key, link in self._links.items() if link.subject != subject}
        secret = secrets.token_urlsafe(_BYTES)
        self._links[digest(secret)] = _Link(subject, label, give, time.monotonic() + limits.CLAIM)
        return f"{self._page_url()}#seat={secret}"

    def works(self, secret: str) -> bool:
        link = self._links.get(digest(secret))
        return link is not None and link.expires >= time.monotonic()

    def label(self, secret: str) -> str:
        return self._find(secret).label

    def use(self, secret: str, caller: Caller) -> None:
        """A link is not spent if giving raises."""
        link = self._find(secret)
        try:
            link.give(caller)
        except NotYet:
            link.expires = time.monotonic() + limits.CLAIM
            raise
        del self._links[digest(secret)]

    def _find(self, secret: str) -> _Link:
        if not self.works(secret):
            raise HttpRefusal(403, "That link has been used, or has run out: ask for a new one.")
        return self._links[digest(secret)]
