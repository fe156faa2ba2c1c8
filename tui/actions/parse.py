"""Reads a typed line against the list of commands, and makes the help from the same list."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from raider_tui.engine.errors import IllegalMove, RaiderError, UnreadableMove, suggest
from raider_tui.engine.games import GAMES
from raider_tui.engine.moves import Move, in_words, parse_move, unreadable
from raider_tui.engine.text import CHAT_LENGTH, clean, keyword

from ..present.games import PRESENTERS
from ..present.rules import guide
from .command import Actor, Command, Order, Power, Section
from .crowd import CROWD
from .general import AT_A_TABLE, AT_AN_EVENT, ENTRANT, GENERAL, NAMED, WATCHING
from .moderation import MODERATION
from .night import AT_A_NIGHT, OWN_LAPTOP
from .owner import OWNER
from .phones import PHONES, SWITCH
from .remote import REMOTE
from .schedule import ORGANISER
from .seat import SEAT, WAITS

SECTIONS: tuple[Section[Any], ...] = (
    *(WAITS, OWNER, ORGANISER, MODERATION, SWITCH, PHONES, REMOTE, WATCHING, AT_AN_EVENT),
    *(AT_A_TABLE, AT_A_NIGHT, OWN_LAPTOP, SEAT, CROWD, NAMED, ENTRANT, GENERAL),
)
NOT_AT_A_TABLE = "You are not at a table just now: wait to be seated."

_LONGEST = 2 * CHAT_LENGTH  # characters: eight names, or a message
_MOST_WORDS = 3  # in a command's own name
_MOVES = (
    ("3x5, three fives, 3x5 bet 10", "Bid, and raise the bet if you like."),
    ("call", "Say that the standing bid is false."),
    *(
        (typed, f"{GAMES[key].title}: {meaning}")
        for key, shows in PRESENTERS.items()
        for typed, meaning in shows.guide.typed.items()
    ),
)


@GENERAL("what if LINE")
def what_if(actor: Actor, line: str) -> Order:
    """Say what a command would cost or change, and do nothing."""
    order = read(actor, line)
    warning = isinstance(order, Order) and order.warning
    nothing = "no points and no finalists" if actor.organiser else "nothing that needs a warning"
    return Order(done=warning or f"It would change {nothing}.")


COMMAND_IDS = {command.id for section in SECTIONS for command in section.commands}
_BY_WORDS: dict[str, list[tuple[Section[Any], Command]]] = {}
for _section in SECTIONS:
    for _command in _section.commands:
        for _words in (_command.words, *_command.aliases):
            _BY_WORDS.setdefault(_words, []).append((_section, _command))


def acting_as(actor: Actor, section: Section[Any], command: Command) -> Iterator[Actor]:
    """In whose names someone can give a command: a laptop that is lent to them, and their own."""
    lent = actor.lent
    if lent and Power.OWN < command.power <= actor.powers and section.applies(lent):
        yield lent
    if section.applies(actor):
        yield actor


@lru_cache(64)  # the buttons ask about the same few lines at every move
def matches(text: str) -> list[tuple[Section[Any], Command, str]]:
    """The commands that a line may be, each with the rest of it. The closest fit is first."""
    typed, found = clean(text, _LONGEST).split(" "), []
    for count in range(min(len(typed), _MOST_WORDS), 0, -1):
        words = keyword(" ".join(typed[:count])).rstrip(":").replace("-", " ")
        rest = " ".join(typed[count:])
        named = sorted(_BY_WORDS.get(words, ()), key=lambda each: each[1].takes_more)
        found += [(section, c, rest) for section, c in named if c.takes_more or not keyword(rest)]
    return found


def readings(actor: Actor, text: str) -> list[tuple[Actor, Command, str]]:
    """The same, of those within someone's reach. What is lent to them comes first."""
    found = [(who, c, rest) for s, c, rest in matches(text) for who in acting_as(actor, s, c)]
    return sorted(found, key=lambda each: each[0] is actor)


def read(actor: Actor, text: str) -> Order | Move:
    """The first reading of a line that would be accepted. Raises a `RaiderError`."""
    refusals = []
    for who, command, rest in readings(actor, text):
        try:
            order = command.prepare(who, rest)
        except RaiderError as error:
            refusals.append(error)
        else:
            return order if who is actor else order._replace(request=None)
    if refusals:
        raise refusals[0]
    if actor.organiser and not actor.member:
        hint = suggest(keyword(text).partition(" ")[0], _words_of(actor))
        raise UnreadableMove(f'"{clean(text, 40)}" is not one of the organiser\'s words: {hint}')
    found = matches(text)
    if not found and (move := _move(actor, text)) and actor.member:
        return move
    section = found[0][0] if found else SEAT
    waiting = actor.entry and section in (WAITS, SEAT, OWNER, AT_A_TABLE)
    raise IllegalMove(NOT_AT_A_TABLE if waiting else section.elsewhere)


def _words_of(actor: Actor) -> list[str]:
    return [words for words, each in _BY_WORDS.items() if any(s.applies(actor) for s, _ in each)]


def _move(actor: Actor, text: str) -> Move:
    try:
        return parse_move(text)
    except UnreadableMove as error:
        why = str(unreadable(text, guide(actor.view.table.rules).moves) if actor.table else error)
    known = [*_words_of(actor), "call", "fold", "take", "reroll"]
    if near := get_close_matches(keyword(text), known, n=1, cutoff=0.75):
        why = f'"{clean(text, 40)}" is not a move: did you mean "{near[0]}"?'
    elif actor.entry and not actor.table:
        why = NOT_AT_A_TABLE
    legal = actor.view.legal if actor.table else ()
    raise UnreadableMove(f"{why} You may {in_words(legal)}." if legal else why)


def help_rows(actor: Actor) -> list[tuple[str, str]]:
    """What this person can type, each with what it does."""
    rows = list(_MOVES) if actor.member else []
    for section in sorted(SECTIONS, key=lambda each: (each is not SEAT, each is OWNER)):
        whose = "Owner: " if section is OWNER else ""
        mine = (each for each in section.commands if any(acting_as(actor, section, each)))
        rows += ((each.usage, whose + each.about.replace("`", "")) for each in mine)
    return rows
