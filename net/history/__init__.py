"""Stored games: listing, replaying, exporting and verifying them."""
