"""The page for phones. Only `server` imports aiohttp, which is slow to load."""
