"""The dialogs behind the wall's `m` key: change or hide a name, mute someone, leave a table out."""

from collections.abc import Callable

from textual.app import App

from raider_tui.engine.text import NAME_LENGTH
from raider_tui.net.event.watcher import Watcher

from ..widgets.dialog import Ask, Choice
from ..widgets.prompt import Prompt


async def moderate(
    app: App[object], watcher: Watcher, phones: list[str], give_back: Callable[[str], str]
) -> str | None:
    """Run it in a worker. Returns what was done, in words that never repeat a hidden name."""
    moderation, tables = watcher.moderation, watcher.table_names()
    choices = [
        Choice(
            f"person {name}", name, "muted" if moderation.own_name(name) in moderation.muted else ""
        )
        for name in watcher.people()
    ]
    choices += [
        Choice(f"table {id}", name, "table, left out" if id in moderation.left_out else "table")
        for id, name in tables.items()
    ]
    choices += [Choice(f"phone {name}", name, "phone: give the seat back") for name in phones]
    if not choices:
        return "There is nobody to moderate yet."
    text = "Pick a person, or a table to leave out or let back."
    kind, _, which = (await app.push_screen_wait(Ask("Moderate", text, choices)) or "").partition(
        " "
    )
    if kind == "table":
        out = which not in moderation.left_out
        watcher.moderate(lambda old: old.leaving_out(which, out))
        if which in watcher.moderation.left_out and not out:
            return "The tournament's organiser has left that table out."
        return "That table is left out." if out else "That table is back."
    if kind == "phone":
        return give_back(which)
    return await _person(app, watcher, which) if kind else None


async def _person(app: App[object], watcher: Watcher, name: str) -> str | None:
    muted = watcher.moderation.own_name(name) in watcher.moderation.muted
    choices = [
        Choice("rename", "Change the name", key="r"),
        Choice("hide", "Hide the name", "shows Player 1, Player 2 and so on", "h"),
        Choice("mute", "Let them talk" if muted else "Mute", key="m"),
    ]
    match await app.push_screen_wait(Ask(name, "", choices)):
        case "hide":
            watcher.moderate(lambda old: old.hidden(name))
            return "The name is hidden."
        case "mute":
            watcher.moderate(lambda old: old.muting(name, not muted))
            return f"{name} may talk again." if muted else f"{name} is muted."
        case "rename":
            prompt = Prompt(
                name,
                "What should the wall and the phones call them?",
                lambda typed: watcher.checked_name(name, typed),
                length=NAME_LENGTH,
            )
            if new := await app.push_screen_wait(prompt):
                watcher.moderate(lambda old: old.renamed(name, new))
                return f"They are shown as {new}."
    return None
