"""A table shared by several machines. Internal: programs use `--json` or the engine."""
