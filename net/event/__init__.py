"""An event of many tables: following them, standings, moderation and tournaments."""
