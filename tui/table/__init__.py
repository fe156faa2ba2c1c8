"""The table screen. It draws `present`'s model, and knows no game."""
