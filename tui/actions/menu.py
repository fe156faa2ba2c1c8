"""Menus made from the list of commands. An item is in one only if its line would be accepted."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct

from raider_tui.engine.errors import IllegalMove, RaiderError

from .command import Actor, Command, FollowUp, Section
from .moderation import MODERATION, people, tables
from .owner import OWNER
from .parse import SECTIONS, acting_as, readings

ABOUT = "about"  # the line that lists people and tables; "about person Ann" opens her menu


class MenuItem(Struct, frozen=True):
    id: str  # its command's
    label: str
    typed: str  # the line that it gives, or the start of it
    about: str = ""
    key: str = ""
    confirm: str = ""


class Submenu(Struct, frozen=True):
    """A choice of `items`, or with none a text to put after `typed`."""

    title: str
    text: str
    items: list[MenuItem]
    typed: str = ""
    value: str = ""


def menu(actor: Actor) -> dict[str, list[MenuItem]]:
    """What someone can do now, under headings."""
    groups: dict[str, list[MenuItem]] = {}
    laptop = actor.lent or actor
    for section in SECTIONS:
        items = list(subject_items(actor, "", sections=[section]))
        if section is MODERATION and any(_subjects(actor)):
            about = "Names, talk, seats and results." if laptop.organiser else "Names and talk."
            items.append(MenuItem(ABOUT, "People and tables", ABOUT, about, "m"))
        if items:
            groups.setdefault(section.title, []).extend(items)
    return groups


def subject_items(
    actor: Actor, subject: str, rest: str = "", sections: Iterable[Section[Any]] = SECTIONS
) -> Iterator[MenuItem]:
    """What can be done to the person or table that `rest` names."""
    for section in sections:
        for command in section.commands:
            if command.label and command.subject == subject:
                # Asking the reducer about every name, for every seat, would slow each move.
                able = acting_as(actor, section, command)
                owners = (who for who in able if section is not OWNER or who.view.owns)
                if item := _first(_item(who, command, rest) for who in owners):
                    yield item


def item_for(actor: Actor, line: str) -> MenuItem | None:
    """The item for a line or its start, if a menu would offer that now."""
    return _first(_item(*reading) for reading in readings(actor, line))


def submenu(actor: Actor, line: str) -> Submenu | None:
    """What to ask for next, or None if the line is whole. Raises a `RaiderError`."""
    if line.partition(" ")[0] == ABOUT:
        return _about(actor, line)
    for who, command, rest in readings(actor, line):
        if _item(who, command, rest) and (form := command.asks(who, rest)):
            items, start = list(_options(who, command, form)), f"{command.words} {form.start}"
            return Submenu(command.label, form.text, items, start, form.value)
    return None


def _subjects(actor: Actor, only: str = "") -> Iterator[tuple[MenuItem, str, str]]:
    """The people and tables to which something can be done, each with its subject and its name."""
    laptop = actor.lent if actor.lent and actor.powers else actor
    if not MODERATION.applies(laptop):
        return
    by_name = sorted(people(laptop), key=lambda option: option.label.casefold())
    for subject, options in (("person", by_name), ("table", tables(laptop))):
        for rest, label, about, _ in options:
            typed = f"{ABOUT} {subject} {rest}"
            # Moderation comes late in the list, and is the quickest to find something to do.
            if only in ("", typed) and any(subject_items(actor, subject, rest, reversed(SECTIONS))):
                yield MenuItem(ABOUT, label, typed, about), subject, rest


def _about(actor: Actor, line: str) -> Submenu:
    if not (found := list(_subjects(actor, "" if line == ABOUT else line))):
        raise IllegalMove("There is nothing to do there just now.")
    if line == ABOUT:
        return Submenu("People and tables", "", [item for item, _, _ in found])
    item, subject, rest = found[0]
    return Submenu(item.label, "", list(subject_items(actor, subject, rest)))


def _first(items: Iterable[MenuItem | None]) -> MenuItem | None:
    return next(filter(None, items), None)


def _item(actor: Actor, command: Command, rest: str) -> MenuItem | None:
    label, key, confirm = command.label, command.key, ""
    try:
        if form := command.asks(actor, rest):
            listed: object = form.options is None or any(_options(actor, command, form))
        else:
            order = command.prepare(actor, rest)
            label, key, rest = order.label or label, order.key or key, order.rest or rest
            confirm, listed = order.confirm, order.listed
    except RaiderError:
        return None
    line = f"{command.words} {rest}".rstrip()
    return MenuItem(command.id, label, line, command.gist, key, confirm) if listed else None


def _options(actor: Actor, command: Command, form: FollowUp) -> Iterator[MenuItem]:
    for rest, label, about, key in form.options or ():
        if item := _item(actor, command, rest):
            yield MenuItem(item.id, label, item.typed, about, key, item.confirm)
