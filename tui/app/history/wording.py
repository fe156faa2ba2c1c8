"""Stored games, records and verdicts as words and as JSON, for the commands and the screen."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any

import msgspec

from raider_tui.engine.games import GAMES
from raider_tui.engine.text import counted, listed
from raider_tui.net.history.records import PlayerRecord
from raider_tui.net.history.summary import Summary, short_id
from raider_tui.net.history.verify import Report, Trusted
from raider_tui.net.season.events import EventResults

from ...present.words import day_text

GAME_HEADINGS = ("ID", "DATE", "TABLE", "GAME", "WINNER", "PLAYERS")
RECORD_HEADINGS = ("PLAYER", "WINS", "BLUFFS THAT HELD", "CALLS THAT WERE RIGHT")
NOTHING_YET = "No game is stored yet. Every game that you play or watch will be kept here."


def began(game: Summary) -> datetime | None:
    with suppress(OverflowError, ValueError, OSError):  # the host's calendar may say anything
        return datetime.fromtimestamp(game.time, UTC).astimezone() if game.time else None
    return None


def game_row(
    game: Summary, date_format: str = "%Y-%m-%d %H:%M", titled: bool = False
) -> tuple[str, ...]:
    time = began(game)
    return (
        game.id,
        time.strftime(date_format) if time else "unknown",
        game.table_name,
        game.title if titled else game.game,
        ", ".join(game.winners) or ("nobody" if game.over else "(unfinished)"),
        ", ".join(game.tallies),
    )


def evening_text(day: date | None, games: Sequence[Summary]) -> str:
    """`Thursday 28 May 2026: 5 games, 4 people`"""
    people = {name.casefold() for game in games for name in game.tallies if name not in game.bots}
    counts = f"{counted(len(games), 'game')}, {counted(len(people), 'person', 'people')}"
    return f"{day_text(day) if day else 'Undated'}: {counts}"


def events_text(games: Sequence[Summary], events: Sequence[EventResults]) -> str:
    """`Friday, won by Ann`, for the nights and tournaments that an evening's games were part of."""
    organisers = {game.organiser for game in games}
    return "; ".join(
        f"{event.title}, won by {listed(event.winners)}" if event.winners else event.title
        for event in reversed(events)
        if event.organiser in organisers
    )


def record_row(record: PlayerRecord) -> tuple[str, ...]:
    tally = record.tally
    return (
        f"{record.name} (bot)" if record.bot else record.name,
        _share(tally.wins, tally.games),
        _share(tally.bluffs_held, tally.bluffs),
        _share(tally.calls_right, tally.calls),
    )


def describe(game: Summary) -> str:
    """`Raider Dice at The Blacktop, 12 hands: Ann won.`"""
    hands = counted(game.hands, GAMES[game.game].hand_word)
    result = f"{listed(game.winners) or 'nobody'} won" if game.over else "unfinished"
    notes = " It began at another table." if game.forked else ""
    notes += " Part of it is missing." if game.partial else ""
    return f"{game.title} at {game.table_name}, {hands}: {result}.{notes}"


def game_line(game: Summary) -> dict[str, Any]:
    time = began(game)
    return {
        "type": "game",
        "id": game.id,
        "date": time.astimezone(UTC).isoformat() if time else None,
        "table": game.table,
        "table_name": game.table_name,
        "number": game.number,
        "game": game.game,
        "players": list(game.tallies),
        "bots": list(game.bots),
        "hands": game.hands,
        "over": game.over,
        "winner": game.winners[0] if game.winners else None,
        "winners": list(game.winners),
        "partial": game.partial,
        "forked": game.forked,
        "records": {name: msgspec.structs.asdict(tally) for name, tally in game.tallies.items()},
    }


def record_line(record: PlayerRecord) -> dict[str, Any]:
    tally = msgspec.structs.asdict(record.tally)
    return {"type": "record", "name": record.name, "bot": record.bot, **tally}


def report_line(report: Report) -> dict[str, Any]:
    return {"ok": report.ok, **msgspec.to_builtins(report)}


def verdict(report: Report) -> str:
    if report.error:
        return report.error
    if fault := report.fault:
        hand = f", hand {fault.hand}" if fault.hand else ""
        where = f" (game {fault.game}{hand})" if fault.game else ""
        return (
            f"Entry {fault.entry}{where} was tampered with or damaged, "
            f"since {fault.problem}: trust nothing from there on, and use another player's copy."
        )
    counts = [
        counted(report.signatures, "signature"),
        counted(report.commitments, "opened commitment"),
        counted(report.moves, "move"),
    ]
    trust = ", but part of the log was taken on trust" if report.trusted else ""
    return f"Entries {report.first} to {report.last} are sound{trust}: {listed(counts)} passed."


def remarks(report: Report) -> Iterator[str]:
    """What a verdict leaves unsaid."""
    yield from map(_on_trust, report.trusted)
    for caught in report.caught:
        yield f"At entry {caught.entry} the table caught {caught.seat} in {caught.what}."
    if report.unconfirmed:
        entries = counted(report.unconfirmed, "entry", "entries")
        yield f"It ends with {entries} not known to be confirmed, which no game here includes."
    if report.torn:
        yield "Its last record is incomplete or damaged, as a crash can leave it, and was not read."


def _on_trust(trusted: Trusted) -> str:
    word = f"is taken on the word of the host, {trusted.host}"
    if trusted.parent:
        parent = short_id(trusted.parent)
        return f"This table forked from table {parent}: the position that it starts from {word}."
    if not trusted.after:
        return f"The log starts at a checkpoint, entry {trusted.entry}: all before it {word}."
    first, last = trusted.after + 1, trusted.entry - 1
    gap = f"Entry {first} is" if first == last else f"Entries {first} to {last} are"
    return f"{gap} not in the log: the checkpoint after that gap {word}."


def _share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / whole:.0%})" if whole else "-"
