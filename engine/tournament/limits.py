"""How large and how long a tournament may be."""

MIN_ENTRANTS, MAX_ENTRANTS = 4, 128
SMALL_ROOM = 6  # people, who share one table at a night (N2)
MAX_ROUNDS = 20
MAX_MINUTES = 600  # of a round
MAX_NIGHT = 1440  # minutes
MAX_WAIT = 600  # seconds for people to find their tables
MAX_BREAK = 3600  # seconds
