"""Importing the network's libraries without holding up the screen."""

import asyncio
from importlib import import_module


async def load(module: str) -> None:
    """After this, an `import` of the module costs nothing."""
    await asyncio.to_thread(import_module, module)
