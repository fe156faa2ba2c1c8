"""The subcommands. Each module is imported only when its command is run."""
