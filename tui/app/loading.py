"""Importing the network's libraries without holding up the screen."""

import asyncio
from importlib import import_module


async def load(*modules: str) -> None:
    """After this, an `import` of the modules costs nothing."""
    for module in modules:
        await asyncio.to_thread(import_module, module)
