"""The `state` line of `--json` and of the web page's events. Its keys are released for ever."""

import time
from typing import Any

from msgspec import structs

from raider_tui.engine.game import Outcome
from raider_tui.engine.games import game_of
from raider_tui.engine.moves import Call, Total
from raider_tui.net.table.length import minutes_left
from raider_tui.net.table.line import in_line
from raider_tui.net.table.presence import absent, waits_for_room
from raider_tui.net.table.state import Member, Table
from raider_tui.net.view import View

from ..present.absence import awaited_absent
from ..present.games import presenter
from ..present.reveal import shown_cups
from ..present.table import awaited_seat

_GAME_KEYS = ("bet", "holder", "dealer", "lap", "rerolled", "palifico")  # null in other games


def state_line(view: View) -> dict[str, Any]:
    """Every key is in every line, whatever the game or the phase."""
    table, game = view.table, view.table.game
    shown, own = shown_cups(table), presenter(game).state_keys() if game else {}
    left = None if view.deadline is None else max(view.deadline - time.monotonic(), 0)
    return {
        "type": "state",
        "seq": view.seq,
        "table": table.id,
        "game": game_of(table.rules).key,
        "phase": view.phase,
        "hand": game.hand if game else 0,
        "host": table.host,
        "you": _seat(view),
        "turn": awaited_seat(view),
        "bid": _bid(table),
        "cup": list(view.cup) if view.cup else None,
        "dice": own.get("dice", {}),
        "purses": {name: table.account(name).purse for name in _purse_holders(table)},
        "pot": game.pot if game else 0,
        "rake": game.rake if game else 0,
        "legal": [str(move) for move in view.legal],
        "shown": {seat: list(faces) for seat, faces in shown.items()} or None,
        "winner": game.winner if game else None,
        "name": view.me,
        "step": table.step,
        "seconds_left": None if left is None else round(left, 1),
        "window": table.window,
        "link": view.link,
        "table_name": table.name,
        "owner": table.acting_owner,
        "closed": table.closed,
        "number": table.number,
        "money": table.rules.money,
        "rules": structs.asdict(table.rules),
        "seats": list(game.seats) if game else table.names("seated"),
        "members": {m.name: _member(m) for m in table.members.values() if m.at_table},
        "playing": list(game.playing) if game else [],
        "moves": [{"seat": p.seat, "move": str(p.move)} for p in game.history] if game else [],
        "caller": game.caller if game else None,
        "outcome": _outcome(game.outcome) if game and game.outcome else None,
        "winners": list(game.winners) if game else [],
        "last_hand": bool(game and game.last_hand),
        "call_price": (
            game.price(view.me, Call()) if game and view.me and Call() in view.legal else None
        ),
        "dice_in_play": own.get("dice_in_play", 0),
        **{key: own.get(key) for key in _GAME_KEYS},
        **own,
        "petition": table.petition and {"name": table.petition.name, "wish": table.petition.wish},
        "cheat": view.cheat and structs.asdict(view.cheat),
        "phones": {m.name: m.at for m in table.members.values() if m.at and m.at_table},
        "absent": absent(table),
        "awaited": list(awaited_absent(table)),
        "waiting_for_room": waits_for_room(table),
        "unchecked": list(view.unchecked),
        "line": in_line(table),
        "minutes": table.minutes or None,
        "minutes_left": minutes_left(table),
    }


def _seat(view: View) -> str | None:
    """Someone who came only to look on is a spectator, though the table knows their name."""
    table, me = view.table, view.me
    if not me or (table.game and table.running and me in table.game.seats):
        return me
    return None if table.members[me].role == "watching" else me


def _bid(table: Table) -> dict[str, Any] | None:
    game = table.game
    if not game or not game.bid:
        return None
    if isinstance(game.bid, Total):
        return {"seat": game.bidder, "total": game.bid.total}
    return {"seat": game.bidder, "count": game.bid.count, "face": game.bid.face}


def _purse_holders(table: Table) -> list[str]:
    return list(table.game.purses) if table.game else table.names("seated")


def _member(member: Member) -> dict[str, Any]:
    presence = "away" if member.away else member.presence
    return {"role": member.role, "presence": presence, "bot": member.level}


def _outcome(outcome: Outcome) -> dict[str, Any]:
    return {
        "how": outcome.how,
        "true": outcome.true,
        "found": outcome.found,
        "winner": outcome.winner,
        "losers": list(outcome.losers),
        "won": outcome.won,
        "penalty": outcome.penalty,
    }
