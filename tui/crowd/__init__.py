"""The crowd's game, for the page and the terminal alike."""
