"""Sockets: TLS links, the handshake, and finding tables with zeroconf."""

import sys

if sys.platform == "win32":
    from .windows import mend_asyncio

    mend_asyncio()
