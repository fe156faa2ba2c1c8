"""The table: its log, its links and its files. Internal: not part of the Python API."""
