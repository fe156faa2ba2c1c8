"""Stored games in the terminal: the list, replays, and their commands."""
