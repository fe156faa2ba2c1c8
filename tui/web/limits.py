"""Every limit and timing of the web server. docs/programmers/web.md has the main ones."""

import sys

DEFAULT_PORT = 8047
PORTS = 10  # tried in turn, when none is named

CONNECTIONS = 2000
SPARE_FILES = 512  # kept back for the tables, their logs, and a burst of callers to turn away
SEND_BUFFER = 32 << 10  # bytes that the system holds for one reader
# Windows counts what it has already taken as waiting, until the event loop's next turn.
IN_FLIGHT = SEND_BUFFER if sys.platform == "win32" else 0
QUEUE = 1 << 20  # bytes of state lines that may wait for one reader
QUEUES = 24 << 20  # and for all of them
BATCH = 16  # state lines in one write
HEAD, HEADERS = 64 << 10, 64  # bytes before a request's body, with others' cookies, and lines
BODY = 4096  # bytes
ANSWER = 1024  # bytes, to a multiple of which a sealed answer is padded
CHANNELS = 2 * CONNECTIONS  # agreed keys that are kept; a page agrees a lost one again

SEATS = 256  # on one laptop
SEATS_PER_ADDRESS = 64  # a venue's router may put many phones behind one
SEATS_PER_ADDRESS_AT_A_TABLE = 6
SEATS_BEFORE_THE_LAST = 3  # an address with so many at a table cannot take its last free seat
ADDRESSES_PER_SEAT = 8  # that it has used, and that are remembered
CATCHING_UP = 12  # seats in play that are sent news of the room in one tick
STREAMS_PER_SEAT = 4  # of each kind; the oldest gives way
GUESSERS, GUESSERS_PER_ADDRESS = 4000, 64

Rate = tuple[float, int]  # so many a second, after a burst of so many
ENTRIES: Rate = (1, 100)  # tries for a seat, from one address
LINES: Rate = (5, 40)  # from one seat, apart from moves that the table takes
REQUESTS: Rate = (1, 20)  # of those lines, the ones that the whole table hears
PRACTICES: Rate = (0.2, 10)  # practice tables that one seat opens
GOODBYES: Rate = (0.2, 10)  # times that one seat is marked absent without waiting for silence
GUESSES: Rate = (20, 100)  # from one address
KEYS: Rate = (20, 500)  # agreed with one address
WRONG_CODES: Rate = (0.05, 20)  # seat codes, from one address
ALL_WRONG_CODES: Rate = (0.1, 100)  # and from all of them: some 2,300 of 887 million in six hours
ASKS: Rate = (0.05, 10)  # requests for a seat back that need an answer, from one address
SEASON_LOOKS: Rate = (5, 100)  # at the season's tab, from one address

# Seconds.
VISIT = 10.0  # for any connection but a stream of events
PLAYER_VISIT = 75.0  # from a seat's last request, so that its next move finds the connection open
SLOW = 20.0  # then a reader that takes nothing is dropped
FAREWELL = 0.5  # for the last bytes of a stream, when the server stops
BEAT = 2.0  # between signs of life on a stream
TICK = 0.5  # between checks for slow readers and idle connections
SEATS_FIRST = 0.02  # for which watchers wait, so that those who play hear of a move first
REMOTE_GONE = 120.0  # out of touch, after which a seat's everyday commands pass to another
RETRY = 1.0  # between tries to give a stored seat back
ADDRESS_CHECK = 2.0  # between looks at this laptop's addresses
UNVISITED = 60.0  # with no phone at the link, before the likely causes are shown
STRANDED = 300.0  # for which phones are excused, after the address that they knew has gone
CLAIM = 300.0  # for which a one-time link works
ASKING = 20.0  # for which a request for a seat back outlasts its page's last word
