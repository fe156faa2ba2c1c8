"""How names and faces are spelt in a line of moves."""

import json
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate

from ..errors import BadTranscript, suggest
from ..moves import UNKNOWN, Faces
from ..text import clean, clean_name, keyword, listed, same_name

LONGEST_NAME = 64
PENDING = "pending"  # ends a line whose roll, hand-over or show is finished later, by "done"

_LONGEST_LINE = 14 * LONGEST_NAME  # two names, at six characters an escape, and a move
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_QUOTED_SEAT = re.compile(rf"({_QUOTED}) ?:")
_QUOTED_OR_PLAIN = re.compile(rf"(?:{_QUOTED}|[^#])*")
_COLON = re.compile("[:：]")
_NEEDS_QUOTES = re.compile(rf"""["\\#:：]|'''|(?i:\b{PENDING}$)""")


def write_name(name: str) -> str:
    if not _NEEDS_QUOTES.search(name):
        return name
    return json.dumps(name, ensure_ascii=False).replace("'''", r"\u0027" * 3)


def read_name(text: str) -> str:
    if re.fullmatch(_QUOTED, text):
        try:
            text = json.loads(text)
        except ValueError:
            raise BadTranscript(rf"The name {clean(text, 40)} has a lone \: write \\.") from None
    return clean_name(text, LONGEST_NAME)


def find_seat(name: str, seats: Iterable[str]) -> str:
    """The seat that a name means, whatever its letter case."""
    name, seats = clean(name), list(seats)
    for seat in [name] if name in seats else seats:
        if same_name(name, seat):
            return seat
    raise BadTranscript(f'Nobody here is called "{clean(name, 40)}": {suggest(name, seats)}')


def split_line(line: str, seats: Collection[str]) -> tuple[str | None, str]:
    """A line's name, as typed, and the rest without its comment."""
    line = clean(" ".join(line.split()), _LONGEST_LINE)
    if quoted := _QUOTED_SEAT.match(line):
        return quoted[1], _uncommented(line[quoted.end() :])
    for colon in _COLON.finditer(line):  # a seat's own : or # needs no quotes
        name = line[: colon.start()].strip()
        if any(same_name(name, seat) for seat in seats):
            return write_name(name), _uncommented(line[colon.end() :])
    *names, rest = _COLON.split(_uncommented(line), maxsplit=1)
    return (names[0].strip() if names else None), rest.strip()


def _uncommented(text: str) -> str:
    found = _QUOTED_OR_PLAIN.match(text)
    assert found
    return found[0].strip()


def write_faces(faces: Iterable[int]) -> str:
    return "".join("?" if face == UNKNOWN else str(face) for face in faces)


def read_faces(text: str, places: Mapping[str, Sequence[int]]) -> dict[str, Faces]:
    """The faces of a roll, by seat. A stray space may split a cup, but none may join two."""
    groups = keyword(text).replace(",", " ").split()
    if odd := re.search(r"[^1-6?]", "".join(groups)):
        raise BadTranscript(f'"{odd[0]}" is not a face: write 1 to 6, or ? if it was never shown.')
    faces = [UNKNOWN if face == "?" else int(face) for group in groups for face in group]
    ends = list(accumulate(map(len, places.values())))
    if len(faces) != ends[-1] or not set(ends) <= set(accumulate(map(len, groups))):
        wanted = listed(f"{len(cup)} for {seat}" for seat, cup in places.items())
        example = " ".join("352614"[: len(cup)] for cup in places.values())
        raise BadTranscript(f"The faces do not fit the dice rolled: give {wanted}, like {example}.")
    return {
        seat: tuple(faces[end - len(cup) : end])
        for (seat, cup), end in zip(places.items(), ends, strict=True)
    }
