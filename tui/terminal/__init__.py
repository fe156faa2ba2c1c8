"""What every full-screen app shares: the base app, themes, the keyboard and timers."""
