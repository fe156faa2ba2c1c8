"""The table screen, for both games."""
