"""Applies changes of name, and moderation, to a table before any screen sees it."""

from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Any, TypeVar

from msgspec import Struct, inspect, structs

from raider_tui.engine.moves import Move
from raider_tui.engine.rules import Rules
from raider_tui.engine.text import NAME_LENGTH

from ..crowd import CrowdScores
from ..lan.listing import Listing
from ..source import Source
from ..table import acts
from ..table.state import Member, Table
from ..view import Change, Update, View
from .moderation import Moderation

_T = TypeVar("_T")
_Naming = acts.Remove | acts.Readmit | acts.Appoint | acts.Skip | acts.StandUp  # in any letter case
_SWAPPED = 600  # tables that are remembered: every seat on a laptop is shown the same ones
_swapped: dict[object, tuple[Table, Table]] = {}  # holding the original keeps its id its own


class ModeratedSource(Source):
    """`original`, with names changed and muted chat dropped. Moves and requests pass through."""

    def __init__(self, original: Source, moderation: Moderation | None = None) -> None:
        super().__init__()
        self.original, self._moderation = original, moderation or Moderation()
        self.ended, self.notices = original.ended, original.notices
        self._read_again()
        self.detach = original.subscribe(self._hear)

    @property
    def moderation(self) -> Moderation:
        return self._moderation

    @moderation.setter
    def moderation(self, new: Moderation) -> None:
        """Listeners get a change with no `before`, which tells a screen to forget what it has."""
        if new == self._moderation:
            return
        before = self._effect()
        self._moderation = new
        if self._effect() != before:
            self._read_again()
            self._start_afresh()

    def play(self, move: Move, step: int) -> None:
        self.original.play(move, step)

    def ask(self, request: acts.Request) -> None:
        names = self._names(self.original.view.table)
        if isinstance(request, _Naming):
            own = {shown.casefold(): name for name, shown in names.items()}
            request = type(request)(own.get(request.name.casefold(), request.name))
        self.original.ask(request)

    def hurry(self) -> None:
        self.original.hurry()

    def share_crowd(self, sender: str, scores: CrowdScores) -> None:
        self.original.share_crowd(sender, scores)

    async def carry_on(self) -> None:
        await self.original.carry_on()

    async def leave(self) -> None:
        await self.original.leave()

    def _start_afresh(self) -> None:
        table = self.view.table.but(events=())
        afresh = Change(self.view.seq, "", acts.Checkpoint(table, 0), None, table, live=False)
        self.publish(Update(self.view, afresh))

    def _effect(self) -> object:
        """All that the moderation changes at this table, in what a screen may still show."""
        table, moderation = self.original.view.table, self._moderation
        said = [change for change in self.original.recent if isinstance(change.act, acts.Say)]
        chat = [(c.act if (c := self._change(each)) else None) for each in said]
        crowd = self.original.view.crowd.shown_by(moderation)
        return self._names(table), moderation.censored(table.name), chat, crowd

    def _read_again(self, leaving_out: Change | None = None) -> None:
        self.view = self._view(self.original.view)
        self.code, self.addresses = self.original.code, self.original.addresses
        self.recent.clear()
        names = self._names(self.original.view.table)
        changes = (self._change(c, names) for c in self.original.recent if c is not leaving_out)
        self.recent.extend(filter(None, changes))

    def _hear(self, update: Update) -> None:
        self.code, self.addresses = self.original.code, self.original.addresses
        if update.change and isinstance(update.change.act, acts.Rename):
            self._read_again(leaving_out=update.change)
            self._start_afresh()
        change = update.change and self._change(update.change)
        refusal, notice = (
            t and self._moderation.censored(t) for t in (update.refusal, update.notice)
        )
        view = self._view(update.view)
        self.publish(
            structs.replace(update, view=view, change=change, refusal=refusal, notice=notice)
        )

    def _view(self, view: View) -> View:
        return moderated(view, self._names(view.table), self._moderation)

    def _change(self, change: Change, later: dict[str, str] | None = None) -> Change | None:
        """`later` holds the names that are shown by now."""
        moderation, act = self._moderation, change.act
        if isinstance(act, acts.Say | acts.Rename):
            own = change.after.members[change.author].names
            hidden = isinstance(act, acts.Rename) and shown_name(own, moderation) != act.name
            if hidden or any(map(moderation.is_muted, own)):
                return None
        if isinstance(act, acts.Say):
            change = structs.replace(change, act=acts.Say(moderation.censored(act.text)))
        earlier = self._names(change.before) if change.before else {}
        names = {**earlier, **self._names(change.after), **(later or {})}
        return moderated(change, names, moderation)

    def _names(self, table: Table) -> dict[str, str]:
        """The members whose names are changed. No two members ever get the same name."""
        if not self._moderation.names and not any(m.renamed for m in table.members.values()):
            return {}
        shown = {name: shown_name(m.names, self._moderation) for name, m in table.members.items()}
        changed = [name for name in table.members if shown[name] != name]
        taken, names = {n.casefold() for n in table.members if n not in changed}, {}
        for name in changed:
            numbered = (f"{shown[name][: NAME_LENGTH - 3]} {n}" for n in count(2))
            new = shown[name]
            while new.casefold() in taken:
                new = next(numbered)
            names[name] = new
            taken.add(new.casefold())
        return names


def moderated_as(names: Sequence[str], moderation: Moderation) -> str:
    """The latest of someone's names, unless one has been changed: a new name does not undo that."""
    return next((name for name in names if moderation.shown(name) != name), names[-1])


def shown_name(names: Sequence[str], moderation: Moderation) -> str:
    return moderation.shown(moderated_as(names, moderation))


def moderated(value: _T, names: dict[str, str], moderation: Moderation) -> _T:
    """A view, a change or a board with `names` replaced throughout, whatever the game."""
    censored = moderation.censored

    def swap(item: Any) -> Any:
        match item:
            case str():
                return names.get(item, item)
            case tuple():
                return tuple(map(swap, item))
            case dict():
                return {swap(key): swap(each) for key, each in item.items()}
            case Table() if not names:
                return item.but(name=censored(item.name))
            case Table():
                return swap_table(item)
            case Member(renamed=(*_, latest)):  # it still lists its names, unless they are hidden
                own = item.names if shown_name(item.names, moderation) == latest else ()
                return structs.replace(item, **{**fields(item), "renamed": own})
            case _ if isinstance(item, _Naming):
                return type(item)(names.get(item.name) or censored(item.name))
            case CrowdScores():
                return item.shown_by(moderation)
            case Rules():
                return structs.replace(item, opener=censored(item.opener))
            case Struct():
                return structs.replace(item, **fields(item))
        return item

    def swap_table(table: Table) -> Table:
        """Its accounts and rakes are keyed by money, which a name may spell."""
        key = id(table), *names.items(), None, *moderation.names.items()
        if key not in _swapped:
            accounts = {money: swap(each) for money, each in table.accounts.items()}
            kept = {"name": censored(table.name), "accounts": accounts, "rakes": table.rakes}
            _swapped[key] = table, structs.replace(table, **{**fields(table), **kept})
            if len(_swapped) > _SWAPPED:
                del _swapped[next(iter(_swapped))]
        return _swapped[key][1]

    def fields(item: Struct) -> dict[str, Any]:
        return {name: swap(getattr(item, name)) for name in _open_fields(type(item))}

    return swap(value) if names or moderation.names else value


def moderated_listing(listing: Listing, moderation: Moderation) -> Listing:
    return structs.replace(
        listing,
        name=moderation.censored(listing.name),
        rules=structs.replace(listing.rules, opener=moderation.shown(listing.rules.opener)),
        host=moderation.shown(listing.host),
        people=tuple(map(moderation.shown, listing.people)),
    )


@cache
def _open_fields(struct: type[Struct]) -> tuple[str, ...]:
    """The fields that may hold a name: not those with a fixed set of words, such as a role."""
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return tuple(field.name for field in info.fields if not _fixed_words(field.type))


def _fixed_words(kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.Metadata):
        return _fixed_words(kind.type)
    if isinstance(kind, inspect.UnionType):
        return any(map(_fixed_words, kind.types))
    return isinstance(kind, inspect.LiteralType)
