"""The line modes: `--json` for programs, and `--plain` for screen readers."""
