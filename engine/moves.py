"""The moves of every game, and the one grammar for typing them. `str(move)` is canonical."""

import re
from collections.abc import Sequence

from msgspec import Struct

from .errors import UnreadableMove
from .text import clean, keyword, listed

Faces = tuple[int, ...]
UNKNOWN = 0  # a face that has not been shown
FACES = range(1, 7)

_SINGULAR = ("one", "two", "three", "four", "five", "six")
_PLURAL = ("ones", "twos", "threes", "fours", "fives", "sixes")


def face_name(face: int, count: int = 2) -> str:
    """`five` for a count of one, else `fives`."""
    return (_SINGULAR if count == 1 else _PLURAL)[face - 1] if face in FACES else f"{face}s"


class _Move(Struct, frozen=True, array_like=True):
    def __str__(self) -> str:
        return type(self).__name__.lower()


class Bid(_Move, frozen=True, tag="bid"):
    """At least `count` dice show `face`. With no `bet`, the current one is paid."""

    count: int
    face: int
    bet: int | None = None

    def __str__(self) -> str:
        return f"{self.count}x{self.face}{_with_bet(self.bet)}"

    @property
    def words(self) -> str:
        return f"{self.count} {face_name(self.face, self.count)}"


class Total(_Move, frozen=True, tag="total"):
    """A duel's bid on the sum of the two dice."""

    total: int
    bet: int | None = None

    def __str__(self) -> str:
        return f"total {self.total}{_with_bet(self.bet)}"

    @property
    def words(self) -> str:
        return f"a total of {self.total}"


class Call(_Move, frozen=True, tag="call"):
    """Say that the standing bid is false."""


class Calza(_Move, frozen=True, tag="calza"):
    """Say that the standing bid is exactly right."""


class Fold(_Move, frozen=True, tag="fold"):
    """Give up a die and sit out the hand."""


class Take(_Move, frozen=True, tag="take"):
    """Accept the cup, and look."""


class Reroll(_Move, frozen=True, tag="reroll"):
    """Roll the dice in these places again, counting from 1. No places means the whole cup."""

    places: tuple[int, ...] = ()

    def __str__(self) -> str:
        return " ".join(["reroll", *map(str, self.places)])


Claim = Bid | Total
Move = Bid | Total | Call | Calza | Fold | Take | Reroll


def in_words(legal: Sequence[Move]) -> str:
    """A list of legal moves, short enough for a sentence: `bid 3x6 to 9x6, call or fold`."""
    bids = [move for move in legal if isinstance(move, Claim)]
    span = " to ".join(map(str, dict.fromkeys(bids[:1] + bids[-1:])))
    others = [str(move) for move in legal if not isinstance(move, Claim)]
    return listed([f"bid {span}", *others] if bids else others, "or")


def _with_bet(bet: int | None) -> str:
    return "" if bet is None else f" bet {bet}"


_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_NUMBERS = {
    **{w: n for n, w in enumerate(["zero", *_SINGULAR, "seven", "eight", "nine", *_TEENS.split()])},
    **{"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50},
    **{word: face for face, word in zip(FACES, _PLURAL, strict=True)},
}
_NUMBERS |= {"ace": 1, "aces": 1, "deuce": 2, "deuces": 2}
_PLURALS = {*_PLURAL, "aces", "deuces"}
_CALLS = "call|raider|liar|challenge|dudo|doubt|bluff|bluffing|lie|lying"
_WORDS: dict[str, Move] = {
    rf"(?:call |you'?re |you are |that'?s |that is )?(?:an? |your |the )?(?:{_CALLS})": Call(),
    r"(?:call )?(?:calza|calzo|spot[ -]?on|exact|exactly)": Calza(),
    r"fold": Fold(),
    r"take(?: the)?(?: cup)?": Take(),
}
# What people say around a move: "I'll raise to 3x4", "I doubt it, please". "Raise 2" is left
# unread, since it could be a total, a count or a bet.
_BEFORE = re.compile(
    r"^(?:(?:i|i'?ll|i will) )?(?:(?:bid|raise to|raise(?! (?:[0-9]+|[a-z]+)$)) )?"
)
_AFTER = re.compile(r"(?: (?:it|that|you))?(?: please)?$")
_NUMBER = r"([0-9]{1,9})"
_BET = rf"(?: bet ?{_NUMBER})?"
_BID = re.compile(rf"{_NUMBER}(?: ?[x×*] ?| ){_NUMBER}(?:'?s)?{_BET}")
_TOTAL = re.compile(rf"(?:(?:a )?total(?: of)? ?)?{_NUMBER}{_BET}")
_REROLL = re.compile(r"re-?roll(?: all|((?: ?[0-9]){0,12}))")


def _in_digits(text: str) -> str:
    text = keyword(text).replace("’", "'")
    text = " ".join(text.replace(",", " ").rstrip(".! ").split())
    text = _AFTER.sub("", _BEFORE.sub("", text), count=1)
    text = re.sub(r"^an? (?=(?:ace|deuce|one|two|three|four|five|six|[1-6])\b)", "1 ", text)
    text = re.sub(r"\bbet (twenty|thirty|forty) ", r"bet \1-", text)
    # "twenty-one sixes", "twenty one sixes"; but "twenty one" alone is twenty ones.
    text = re.sub(
        r"\b(twenty|thirty|forty)(?:-|\s(?=\w+ (?!bet)\w))([a-z]+)\b",
        lambda m: str(_NUMBERS[m[1]] + _NUMBERS[m[2]]) if 0 < _NUMBERS.get(m[2], 0) < 10 else m[0],
        text,
    )
    return re.sub(r"[a-z]+", lambda found: _digits(found[0]), text)


def _digits(word: str) -> str:
    # A plural is marked, so that "threes" alone is not read as a total of 3.
    return f"{_NUMBERS[word]}s" if word in _PLURALS else str(_NUMBERS.get(word, word))


def typed_places(text: str) -> tuple[int, ...]:
    """The places that a reroll names, in the order typed."""
    found = _REROLL.fullmatch(_in_digits(text))
    return tuple(map(int, found[1].replace(" ", ""))) if found and found[1] else ()


def parse_move(text: str) -> Move:
    """Read a typed move such as `5x3`, `five threes, bet 10`, `liar` or `reroll 1 4`."""
    plain = _in_digits(text)
    for pattern, move in _WORDS.items():
        if re.fullmatch(pattern, plain):
            return move
    if found := _BID.fullmatch(plain):
        return Bid(int(found[1]), int(found[2]), int(found[3]) if found[3] else None)
    if found := _TOTAL.fullmatch(plain):
        return Total(int(found[1]), int(found[2]) if found[2] else None)
    if _REROLL.fullmatch(plain):
        return Reroll(tuple(sorted(typed_places(text))))
    raise unreadable(text, "call, calza, fold, take or reroll 1 4")


def unreadable(text: str, others: str) -> UnreadableMove:
    way = f'type a bid such as 3x5 or "three fives", or {others}'
    return UnreadableMove(f'"{clean(text, 40)}" is not a move: {way}.')
