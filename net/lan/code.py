"""A private table's short code, and proving it with SPAKE2 without giving it away."""

import hmac
import secrets

from raider_tui.engine.fair import digest

from ..errors import BadData

_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that look alike
_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def tidy_code(typed: str) -> str:
    return "".join(c for c in typed.upper() if c.isalnum())


class CodeCheck:
    """One side of one try. `binding` ties it to the connection's certificate and keys."""

    def __init__(self, code: str, binding: bytes, calling: bool) -> None:
        from spake2 import SPAKE2_A, SPAKE2_B  # slow to import, and most tables are open

        side = SPAKE2_A if calling else SPAKE2_B
        self._spake = side(tidy_code(code).encode(), idA=b"raider-tui", idB=binding)
        self._calling = calling
        self._shared = b""
        self.message: bytes = self._spake.start()

    def finish(self, message: bytes) -> None:
        try:
            self._shared = self._spake.finish(message)
        except Exception:  # the library raises plain Exceptions and assertions for a bad point
            raise BadData("a code check that makes no sense") from None

    def proof(self) -> bytes:
        return self._proof(self._calling)

    def accepts(self, proof: bytes) -> bool:
        return bool(self._shared) and hmac.compare_digest(proof, self._proof(not self._calling))

    def _proof(self, calling: bool) -> bytes:
        return hmac.digest(self._shared, digest("code", int(calling)), "sha256")
