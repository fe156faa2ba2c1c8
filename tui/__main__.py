"""`python -m raider_tui.tui`, for when the `raider-tui` command is not on the path."""

import sys

from .cli import main

if __name__ == "__main__":
    sys.exit(main())
