"""Applies an organiser's moderation to a table before any screen sees it."""

from functools import cache
from itertools import count
from typing import Any, TypeVar

from msgspec import Struct, inspect, structs

from raider_tui.engine.moves import Move
from raider_tui.engine.rules import Rules
from raider_tui.engine.text import NAME_LENGTH

from ..lan.listing import Listing
from ..source import Source
from ..table import acts
from ..table.state import Table
from ..view import Change, Update, View
from .moderation import Moderation

_T = TypeVar("_T")
_Naming = acts.Remove | acts.Readmit | acts.Appoint | acts.Skip | acts.StandUp  # in any letter case


class ModeratedSource(Source):
    """`original`, with names changed and muted chat dropped. Moves and requests pass through."""

    def __init__(self, original: Source, moderation: Moderation) -> None:
        super().__init__()
        self.original, self._moderation = original, moderation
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
            table = self.view.table.but(events=())
            afresh = Change(self.view.seq, "", acts.Checkpoint(table, 0), None, table, live=False)
            self.publish(Update(self.view, afresh))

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

    async def carry_on(self) -> None:
        await self.original.carry_on()

    async def leave(self) -> None:
        await self.original.leave()

    def _effect(self) -> object:
        """All that the moderation changes at this table, in what a screen may still show."""
        table, moderation = self.original.view.table, self._moderation
        said = [change for change in self.original.recent if isinstance(change.act, acts.Say)]
        chat = [(c.act if (c := self._change(each)) else None) for each in said]
        return self._names(table), moderation.censored(table.name), chat

    def _read_again(self) -> None:
        self.view = self._view(self.original.view)
        self.code, self.addresses = self.original.code, self.original.addresses
        self.recent.clear()
        self.recent.extend(filter(None, map(self._change, self.original.recent)))

    def _hear(self, update: Update) -> None:
        self.code, self.addresses = self.original.code, self.original.addresses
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

    def _change(self, change: Change) -> Change | None:
        if isinstance(change.act, acts.Say):
            if self._moderation.is_muted(change.author):
                return None
            change = structs.replace(
                change, act=acts.Say(self._moderation.censored(change.act.text))
            )
        earlier = self._names(change.before) if change.before else {}
        return moderated(change, {**earlier, **self._names(change.after)}, self._moderation)

    def _names(self, table: Table) -> dict[str, str]:
        """The members whose names are changed. No two members ever get the same name."""
        shown = self._moderation.shown
        changed = [name for name in table.members if shown(name) != name]
        taken, names = {n.casefold() for n in table.members if n not in changed}, {}
        for name in changed:
            numbered = (f"{shown(name)[: NAME_LENGTH - 3]} {n}" for n in count(2))
            new = shown(name)
            while new.casefold() in taken:
                new = next(numbered)
            names[name] = new
            taken.add(new.casefold())
        return names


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
            case Table():  # its accounts and rakes are keyed by money, which a name may spell
                accounts = {money: swap(each) for money, each in item.accounts.items()}
                kept = {"name": censored(item.name), "accounts": accounts, "rakes": item.rakes}
                return structs.replace(item, **{**fields(item), **kept})
            case _ if isinstance(item, _Naming):
                return type(item)(names.get(item.name) or censored(item.name))
            case Rules():
                return structs.replace(item, opener=censored(item.opener))
            case Struct():
                return structs.replace(item, **fields(item))
        return item

    def fields(item: Struct) -> dict[str, Any]:
        return {name: swap(getattr(item, name)) for name in _open_fields(type(item))}

    return swap(value) if moderation.names else value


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
