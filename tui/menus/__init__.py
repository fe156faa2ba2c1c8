"""The list of commands as dialogs, for every full-screen app."""
