"""The system's limit on open files, which connections count against."""

import sys
from contextlib import suppress


def make_room(connections: int, spare: int) -> int:
    """Raise the limit, often 256. Returns how many connections fit beside `spare` files."""
    if sys.platform != "win32":
        import resource

        wanted = connections + spare
        files, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if files != resource.RLIM_INFINITY and files < wanted:
            with suppress(OSError, ValueError):
                raised = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
                resource.setrlimit(resource.RLIMIT_NOFILE, (raised, most))
                files = raised
            return max(files - spare, files // 2)
    return connections
