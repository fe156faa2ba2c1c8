"""Every limit and timing of the web server. docs/event.md lists them for organisers."""

DEFAULT_PORT = 8047

CONNECTIONS = 2000
SPARE_FILES = 512  # kept back for the tables, their logs, and a burst of callers to turn away
BACKLOG = 256
SEND_BUFFER = 32 << 10  # bytes that the system holds for one reader
QUEUE = 1 << 20  # bytes of state lines that may wait for one reader
QUEUES = 24 << 20  # and for all of them
BATCH = 16  # state lines in one write
HEADER, HEADERS = 4096, 64  # bytes in one line of a request, and lines

# Seconds.
VISIT = 10.0  # for any connection but a stream of events
SLOW = 20.0  # then a reader that takes nothing is dropped
BEAT = 10.0  # between signs of life on a stream
TICK = 0.5  # between checks for slow readers and idle connections
ACCEPT_RETRY = 0.01  # after a connection could not be accepted
