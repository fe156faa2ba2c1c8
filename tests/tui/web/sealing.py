"""The page's end of a sealed channel, as static/sealed.js has it, with no I/O."""

import json
from base64 import b64decode, b64encode
from itertools import count

from nacl.public import Box, PrivateKey, PublicKey

from raider_tui.tui.web.channels import ANSWER, FRAME, REQUEST, nonce


class PageChannel:
    def __init__(self):
        self._own, self._numbers = PrivateKey.generate(), count(1)
        self.offer = b64encode(bytes(self._own.public_key)).decode()

    def accept(self, answer):
        self.id, self.box = answer["channel"], Box(self._own, PublicKey(b64decode(answer["key"])))
        return self

    def seal(self, route, token, body="", tab="page"):
        body = body if isinstance(body, str) else json.dumps(body)
        text = json.dumps({"route": route, "token": token, "tab": tab, "body": body})
        return SealedRequest(self, next(self._numbers), text.ljust(256).encode())


class SealedRequest:
    def __init__(self, channel, number, text):
        self._box, self._number, self._frames = channel.box, number, count()
        self.query = {"c": channel.id, "n": str(number)}
        self.body = b64encode(self._box.encrypt(text, nonce(REQUEST, number)).ciphertext).decode()

    def answer(self, sealed):
        """The status, and the body."""
        text = self._box.decrypt(b64decode(sealed), nonce(ANSWER, self._number))
        return int(text[:3]), json.loads(text[3:])

    def frame(self, sealed):
        return self._box.decrypt(b64decode(sealed), nonce(FRAME, self._number, next(self._frames)))
