"""The big screen: `raider-tui watch` on a projector."""
