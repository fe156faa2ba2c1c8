"""The screen of a table before and between its games."""
