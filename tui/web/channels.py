"""The keys that pages have agreed with this laptop, and the sealing of what passes under them.

A channel lives only in memory and takes each message once, so nothing recorded can be used again.
static/sealed.js is the other end.
"""

import base64
import secrets
import struct
from itertools import count

from nacl.exceptions import CryptoError
from nacl.public import Box, PrivateKey, PublicKey

from . import limits
from .guards import HttpRefusal

REQUEST, ANSWER, FRAME = range(3)
_NONCE = struct.Struct("<III12x")  # the kind of message, its request's number, and a frame's
_OVERTAKEN = 64  # later requests that may arrive before one that is still good


def nonce(kind: int, number: int, frame: int = 0) -> bytes:
    return _NONCE.pack(kind, number, frame)


class Exchange:
    """One request that has been opened, and the way to answer it."""

    def __init__(self, box: Box, number: int, text: bytes) -> None:
        self.text = text
        self._box, self._number, self._frames = box, number, count()

    def answer(self, data: bytes) -> bytes:
        """Padded, since the coach's answer depends on the cup."""
        return self._sealed(data + b" " * (-len(data) % limits.ANSWER), nonce(ANSWER, self._number))

    def frame(self, events: bytes) -> bytes:
        """Some events of a stream, as one sealed event."""
        sealed = self._sealed(events, nonce(FRAME, self._number, next(self._frames)))
        return b"data: %b\n\n" % sealed

    def _sealed(self, data: bytes, once: bytes) -> bytes:
        return base64.b64encode(self._box.encrypt(data, once).ciphertext)


class _Channel:
    def __init__(self, box: Box, address: str) -> None:
        self.box, self.address = box, address
        self._taken = {0}  # the numbers of the latest requests

    def take(self, number: int) -> None:
        oldest = max(self._taken) - _OVERTAKEN
        if number in self._taken or number < oldest:
            raise HttpRefusal(
                409, "That sealed message has been sent before, so it changes nothing."
            )
        self._taken = {number, *(each for each in self._taken if each >= oldest)}


class Channels:
    def __init__(self) -> None:
        self._open: dict[str, _Channel] = {}  # least recently used first

    def agree(self, their_key: str, address: str) -> dict[str, str]:
        """Makes a channel, and returns its id and this side's public key."""
        own = PrivateKey.generate()
        try:
            box = Box(own, PublicKey(base64.b64decode(their_key, validate=True)))
        except (ValueError, CryptoError):
            raise HttpRefusal(400, "That is no key to seal with: reload the page.") from None
        name = secrets.token_hex(8)
        self._open[name] = _Channel(box, address)
        if len(self._open) > limits.CHANNELS:
            del self._open[next(iter(self._open))]
        return {"channel": name, "key": base64.b64encode(bytes(own.public_key)).decode()}

    def open(self, name: str, number: str, sealed: str, address: str) -> Exchange:
        """Raises a `HttpRefusal`. After a 410, a page agrees a new key and asks again."""
        channel = self._open.get(name)
        if not channel or channel.address != address:
            raise HttpRefusal(
                410, "That message was sealed for another connection: reload the page."
            )
        try:
            once = nonce(REQUEST, int(number))
            text = channel.box.decrypt(base64.b64decode(sealed, validate=True), once)
        except (ValueError, struct.error, CryptoError):
            raise HttpRefusal(
                400, "That sealed message was altered, so it changes nothing."
            ) from None
        channel.take(int(number))
        self._open[name] = self._open.pop(name)
        return Exchange(channel.box, int(number), text)
