"""The players' app: the shell, and the screens round a table."""
