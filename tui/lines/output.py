"""What a line mode must be able to print. `--json` and `--plain` each do it their own way."""

from abc import ABC, abstractmethod

from raider_tui.net.source import Source
from raider_tui.net.view import Update, View

from ..crowd.terminal import Guessing
from ..present.crowd import result_text

Seen = tuple[str, int]  # a table's id and its step


class Output(ABC):
    patient = False  # whether a line that is a moment early is kept until it is legal

    def __init__(self, chat: bool = True) -> None:
        self.chat = chat
        self.seen: Seen | None = None  # as last printed
        self.guessing: Guessing | None = None

    def play_along(self, guessing: Guessing | None) -> None:
        """Tells from now on how each hand's guesses come out."""

        def tell(right: int, guesses: int) -> None:
            assert guessing
            words, so_far = result_text((right, guesses), guessing.record), guessing.record
            record = {"right": so_far[0], "guesses": so_far[1]}
            self.tell("guess", [words], right=right, guesses=guesses, so_far=record)

        if guessing and guessing is not self.guessing:
            guessing.subscribe(tell)
        self.guessing = guessing

    def arrive(self, source: Source) -> None:
        """A table comes into view."""
        self.seen = (source.view.table.id, source.view.table.step)
        self._arrive(source)
        while source.notices:
            self.notice(source.notices.pop(0))

    def hear(self, update: Update) -> None:
        table = update.view.table
        if update.refusal:
            self.error(update.refusal)
        if update.notice:
            self.notice(update.notice)
        self.seen = (table.id, table.step)
        self._hear(update)

    def promise(self, sentence: str, view: View) -> None:
        """Say that an early move is kept, so that it is not typed again."""
        self.notice(sentence)

    @abstractmethod
    def _arrive(self, source: Source) -> None: ...

    @abstractmethod
    def _hear(self, update: Update) -> None: ...

    @abstractmethod
    def error(self, message: str) -> None: ...

    @abstractmethod
    def notice(self, message: str) -> None: ...

    @abstractmethod
    def answer(self, topic: str, view: View) -> None: ...

    @abstractmethod
    def tell(self, kind: str, sentences: list[str], **facts: object) -> None:
        """Something that people want as sentences, and programs as facts."""
