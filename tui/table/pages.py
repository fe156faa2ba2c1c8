"""A page of text over the table: the coach's review of a game, or an answer to a typed question."""

from collections.abc import Sequence
from itertools import zip_longest
from textwrap import wrap

from textual.content import Content

from raider_tui.engine.bots.coach import costliest
from raider_tui.engine.game import Sight
from raider_tui.engine.moves import Move
from raider_tui.engine.text import counted

from ..widgets.dialog import TextDialog


def typed_help(rows: Sequence[tuple[str, str]]) -> TextDialog:
    lines = [
        Content.assemble((f"{left:30}", "bold $primary"), right)
        for typed, meaning in rows
        for left, right in zip_longest(wrap(typed, 28), wrap(meaning, 38), fillvalue="")
    ]
    return TextDialog("What you can type", lines)


def review(decisions: Sequence[tuple[Sight, Move]]) -> TextDialog:
    """Each move is judged by what the player could know, not by how the dice fell."""
    paragraphs = []
    for lesson in costliest(decisions):
        game = decisions[0][0].game
        head = f"{game.hand_word.capitalize()} {lesson.hand}"
        cost = f" · {lesson.size}\n"
        paragraphs.append(
            Content.assemble((head, "bold $primary"), (cost, "$text-muted"), lesson.why)
        )
    moves = counted(len(decisions), "move")
    clean = f"The coach finds no clear mistake in your {moves}."
    nothing = Content(clean if decisions else "The coach saw you make no move in this game.")
    return TextDialog("Your costliest moves", [Content("\n\n").join(paragraphs or [nothing])])
