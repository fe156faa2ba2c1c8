"""Whether a table that arrives whole, in a checkpoint, is fit to be shown and played on."""

from collections.abc import Iterator

import msgspec

from raider_tui.engine.moves import FACES, Bid
from raider_tui.engine.rules import MAX_SEATS
from raider_tui.engine.text import NAME_LENGTH, RENAMES, TABLE_NAME_LENGTH, clean

from .. import limits
from ..errors import MISFIT, BadData
from .clock import waiting
from .ending import awards_at
from .standings import standings
from .state import Table

_MOST_DICE = 6 * MAX_SEATS


def check_sound(table: Table) -> None:
    try:
        sound = _plain(table) and _members_known(table) and _game_fits(table)
        if sound:  # these raise if they cannot be worked out
            waiting(table)
            standings(table)
            awards_at(table)
    except (*MISFIT, RecursionError):
        sound = False
    if not sound:
        raise BadData("a checkpoint that makes no sense")


def _leaves(value: object) -> Iterator[object]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list | tuple):
        for part in value:
            yield from _leaves(part)
    else:
        yield value


def _plain(table: Table) -> bool:
    texts = {
        leaf
        for leaf in _leaves(msgspec.to_builtins(table, builtin_types=[bytes]))
        if isinstance(leaf, str)
    }
    return all(text == clean(text, TABLE_NAME_LENGTH) for text in texts)


def _members_known(table: Table) -> bool:
    members = table.members
    return (
        len(members) <= 2 * limits.MEMBERS
        and all(name == m.name and 0 < len(name) <= NAME_LENGTH for name, m in members.items())
        and all(0 < len(name) <= NAME_LENGTH for m in members.values() for name in m.renamed)
        and all(len(m.renamed) <= RENAMES for m in members.values())
        and all(members[name].key for name in (table.owner, *table.voters))
        and table.host in table.voters
        and all(name in members for name in table.feats)
        and all(name in members for name in (table.hand.keeper or table.host, *table.benched))
        and all(members[m.at].key and not members[m.at].at for m in members.values() if m.at)
        and (not table.petition or table.petition.name in members)
        and 1 <= table.version <= limits.VERSION
        and (not table.roll or all(seat in members for seat in table.roll.seats))
        and all(
            at < len(hand.dice)
            for hand in (table.hand, table.previous or table.hand)
            for cup in (*hand.cups.values(), *hand.passed.values())
            for at in cup
        )
    )


def _game_fits(table: Table) -> bool:
    game = table.game
    if game is None:
        return not (table.lot or table.roll)
    if game.before and (game.before.before or not _game_fits(table.but(game=game.before))):
        return False
    named = (game.turn, game.bidder, game.caller, *game.winners, *(p.seat for p in game.history))
    claims = (game.bid, *(played.move for played in game.history))
    shown = game.outcome.shown.values() if game.outcome else ()
    fits = (
        game.rules == table.rules
        and len(game.seats) <= MAX_SEATS
        and all(seat in table.members and seat in game.purses for seat in game.seats)
        and all(name is None or name in game.purses for name in named)
        and all(0 <= game.cup_size(seat) <= 6 for seat in game.seats)
        and all(len(cup) <= 6 and all(face in FACES for face in cup) for cup in shown)
        and all(c.face in FACES and 0 < c.count <= _MOST_DICE for c in claims if isinstance(c, Bid))
    )
    for seat in game.seats if fits else ():
        game.legal_moves(seat)
    return fits
