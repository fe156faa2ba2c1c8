"""The home screen, and the forms that are reached from it."""
