"""Every limit and timing of the protocol. docs/programmers/protocol.md has the main ones."""

VERSION = 3
DEFAULT_PORT = 4747

FRAME = 1 << 20  # bytes, from a host that we follow
SMALL_FRAME = 1 << 14  # bytes, from anyone else
ACT = 4096  # bytes in a member's act
SEND_QUEUE = 4 << 20  # bytes waiting for one slow reader
CONNECTIONS = 512
HANDSHAKES, HANDSHAKES_PER_ADDRESS = 128, 32
FRAME_RATE, FRAME_BURST = 100, 500  # frames a second that answer nothing of ours
TALK_RATE, TALK_BURST = 4, 30  # acts a second that the game did not ask for
CODE_TRIES, CODE_TRY_EVERY = 5, 10  # wrong codes from one address, then one in so many seconds
MEMBERS = 48
QUEUE = 8  # before version 3
MINUTES = 600  # that a table may give a game
ADDRESSES = 8
RECEIPTS = 64  # in one answer

# Seconds.
HANDSHAKE = 5
HEARTBEAT = 0.25
TICK = 1  # between a host's steps, at most, while its clock runs
GAP = 2.5  # between steps: the laptop was not running
HOST_SILENCE = 1.2  # then a follower looks for another host
SEAT_SILENCE = 2.5  # then the host counts a machine as dropped
PHONE_SILENCE = 5  # then a phone is out of touch
GONE_HOME = 300  # out of touch for so long, someone is not dealt in
LINK_SILENCE = 5  # then a link is closed
CROWD_HEARTBEAT = 1
BETWEEN_GAMES = 4  # from a machine's dropping to the loss of its vote; in a game it has `grace`
SLACK = 0.5  # a time-out that comes sooner than this is held until it is due
EARLY = 8  # and one that comes this much too soon loses the host its followers
