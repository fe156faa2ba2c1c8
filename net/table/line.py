"""T4: the line for a seat, and who makes way for it."""

from raider_tui.engine.rules import MAX_SEATS

from .state import Member, Table

LAST_ROUND = 2 * MAX_SEATS  # of a game with no end of its own, if people are waiting


def in_line(table: Table) -> list[str]:
    """The people who wait for a seat, first first."""
    return [name for name in queue(table) if not table.members[name].level]


def queue(table: Table) -> list[str]:
    """The line, with any bots behind it."""
    queued = table.names("queued")
    if table.version < 3 or len(queued) < 2:
        return queued
    return [name for name in _by_claim(table) if name in queued]


def games_to_wait(table: Table, name: str) -> int:
    """How many games someone who wants to play sits out, after any that is running."""
    return _by_claim(table).index(name) // MAX_SEATS


def overflow(table: Table) -> int:
    """How many more people want to play than there are seats."""
    return max(sum(m.role in ("seated", "queued") for m in table.people) - MAX_SEATS, 0)


def give_tickets(table: Table) -> Table:
    """Puts whoever has just asked for a seat at the back."""
    for name, member in table.members.items():
        if member.role == "queued" and not member.ticket:
            table = _to_the_back(table, name)
    return table


def make_way(table: Table) -> Table:
    """Frees the seats that those in line are due. During a game only a bot gives one up."""
    if "queued" not in (member.role for member in table.people):
        return table
    if table.running:
        bots = [name for name in table.names("seated") if table.members[name].level]
        short = len(table.names("seated")) + len(in_line(table)) - MAX_SEATS
        going = bots[::-1][: max(short, 0)]
    else:
        going = [n for n in _by_claim(table)[MAX_SEATS:] if table.members[n].role == "seated"]
    for name in going:
        table = _to_the_back(table.with_member(name, role="queued"), name)
    return table


def swap_in_the_present(table: Table) -> Table:
    """As a game starts, those who played the last and are out of touch make way for the line.

    Someone who has sat a game out keeps their seat: a phone locks while its owner waits.
    """
    seated = (table.members[name] for name in reversed(_by_claim(table)))
    absent = [m.name for m in seated if m.role == "seated" and m.streak and m.presence != "here"]
    present = [name for name in in_line(table) if table.members[name].presence == "here"]
    for going, coming in zip(absent, present, strict=False):
        table = table.with_member(coming, role="seated", ticket=0)
        table = _to_the_back(table.with_member(going, role="queued"), going)
    return table


def fix_order(table: Table) -> Table:
    """As a game starts, the line keeps the order that it has."""
    for name in queue(table):
        table = _to_the_back(table, name)
    return table


def count_game(table: Table) -> Table:
    """As a game ends, notes who played it and how they did."""
    assert table.game
    places = table.game.places
    members = {
        name: member.but(streak=_streak(member, places), place=places.get(name, 0))
        for name, member in table.members.items()
    }
    return table.but(members=members)


def has_waited_enough(table: Table) -> bool:
    """Whether a game with no end of its own must end, so that the line is dealt in."""
    game = table.game
    if not game or game.hand < LAST_ROUND or table.minutes:
        return False
    return game.minutes() is None and overflow(table) > 0


def _by_claim(table: Table) -> list[str]:
    """All who want to play, by their claim to a seat in the next game."""
    places = table.game.places if table.game and table.running else None

    def claim(member: Member) -> tuple[int, ...]:
        record = member.streak, member.place
        if places is not None:  # as if the game ended now
            record = _streak(member, places), places.get(member.name, 0)
        return bool(member.level), *record, member.ticket

    wanting = (m for m in table.members.values() if m.role in ("seated", "queued"))
    return [member.name for member in sorted(wanting, key=claim)]


def _streak(member: Member, places: dict[str, int]) -> int:
    return member.streak + 1 if member.name in places else 0


def _to_the_back(table: Table, name: str) -> Table:
    last = max(member.ticket for member in table.members.values())
    return table.with_member(name, ticket=last + 1)
