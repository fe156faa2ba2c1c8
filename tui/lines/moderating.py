"""What an organiser types at `watch` to moderate the room's screens."""

import re

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.text import clean, same_name
from raider_tui.net.event.watcher import Watcher

HELP = (
    "hide NAME, rename OLD = NEW: Change what the room sees of a name.",
    "mute NAME, unmute NAME: Take someone's chat off the screens, or put it back.",
    "leave out TABLE, let back TABLE: Take a table off the screens and the standings, or undo it.",
)
_LINE = re.compile(r"(?i)(hide|rename|mute|unmute|leave out|let back)\b ?(.*)")


def moderate(watcher: Watcher, text: str) -> str | None:
    """Returns what was done, or None if the line is about something else."""
    if not (found := _LINE.fullmatch(clean(text))):
        return None
    verb, rest = found[1].lower(), found[2]
    if verb in ("leave out", "let back"):
        tables = [
            id for id, name in watcher.table_names().items() if same_name(name, rest) or id == rest
        ]
        if len(tables) != 1:
            way = f"type one of the ids {', '.join(tables)}" if tables else "check the spelling"
            raise IllegalMove(f'"{clean(rest, 40)}" does not pick one table: {way}.')
        watcher.moderate(lambda old: old.leaving_out(tables[0], verb == "leave out"))
        return "That table is left out." if verb == "leave out" else "That table is back."
    if verb == "rename":
        # A name may hold an equals sign itself.
        splits = [(rest[:at].strip(), rest[at + 1 :]) for at, c in enumerate(rest) if c == "="]
        if not splits:
            raise IllegalMove("Two names are needed: type rename OLD = NEW.")
        name, new = next((each for each in splits if _known(watcher, each[0])), splits[0])
        new = watcher.checked_name(_person(watcher, name), new)
        watcher.moderate(lambda old: old.renamed(name, new))
        return f"They are shown as {new}."
    name = _person(watcher, rest)
    if verb == "hide":
        watcher.moderate(lambda old: old.hidden(name))
        return "The name is hidden."
    watcher.moderate(lambda old: old.muting(name, verb == "mute"))
    return f"{name} is muted." if verb == "mute" else f"{name} may talk again."


def _known(watcher: Watcher, name: str) -> str | None:
    shown = watcher.moderation.shown(name)
    return next((each for each in watcher.people() if same_name(each, shown)), None)


def _person(watcher: Watcher, name: str) -> str:
    if not (known := _known(watcher, name)):
        raise IllegalMove(
            f'Nobody on the screens is called "{clean(name, 40)}": check the spelling.'
        )
    return known
