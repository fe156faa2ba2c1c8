"""Running a `Node` on asyncio, and the ways to a table."""
