"""The season: ratings worked out from the games that this machine has stored."""
