"""A lesson, or a game against a bot, for a phone that waits. Nothing of it is stored."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from msgspec import to_builtins

from raider_tui.engine.errors import IllegalMove, RaiderError
from raider_tui.engine.games import AnyRules, game_of
from raider_tui.engine.moves import Bid, parse_move
from raider_tui.engine.text import listed
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Update

from ..lessons import LESSONS
from ..lessons.cards import Card, Learner
from ..lessons.opening import open_practice
from ..lessons.tutor import Tutor
from ..present.model import Action
from ..present.table import present
from ..present.words import claim
from .cup_scene import cup_scene
from .scene import table_scene
from .scene_stream import Scene
from .seat_scene import seat_scene
from .story import Story

STARTS = ("hand", "game")
_BUTTONS = {
    "take": "Take the cup",
    "reroll": "Reroll…",
    "calza": "Calza!",
    "fold": "Fold",
    "back": "Keep playing",
    "bet": "+ beside “your bet”",
}
_DONE = Action("done", "Done", "stop", look="main")
_NEXT = Action("next", "Next", "next", look="main")
_A_BOT = Action("again", "Play a bot", "game")
_SHOWN = ("table", "cup", "at", "reveal", "last", "lobby")
_OF_THE_REAL_TABLE = (*_SHOWN, "split", "wait")


class _TouchLearner(Learner):
    verb = "Tap"
    farewell = (
        "That is all you need. In the real game, if *your clock* runs out the table moves for "
        "you, which can cost you. The *?* at the top has the rules at any time."
    )

    def key(self, action: str) -> str:
        return f"*{_BUTTONS.get(action) or game_of(self.view.table.rules).call_word}*"

    def steer(self, goal: Bid) -> str:
        faces = {move.face for move in self.view.legal if isinstance(move, Bid)}
        other = ", or first pick another face and how many" if len(faces) > 1 else ""
        return f"Tap the gold button{other}."

    def steer_picks(self, places: Sequence[int]) -> str:
        cup = self.view.cup or ()
        return f"Tap *Reroll…*, then the {listed(str(cup[place - 1]) for place in places)}."


class PracticeTable:
    """One game of its own, in this process. `tutor` is None in a game against a bot."""

    def __init__(self, source: Source, tutor: Tutor | None, changed: Callable[[], None]) -> None:
        self._source, self._tutor, self._changed = source, tutor, changed
        self._story = Story(source, source.view.me, 0)
        source.subscribe(self._hear)

    def obey(self, words: str, step: int) -> None:
        if words != _NEXT.typed:
            self._source.play(parse_move(words), step)
        elif self._tutor and (pause := self._tutor.turn_card(self._learner())):
            self._source.ask(pause)

    def scene(self, real: Scene) -> Scene:
        """The real scene, with this table in place of its own."""
        view = self._source.view
        own = table_scene(view) | self._story.parts(view) | {"cup": cup_scene(view)}
        own["table"]["status"] = None  # the pause for reading is the tutor's own
        offer = seat_scene(view)["offer"] if view.legal else {}
        practice: Scene = {"waiting": _real_wait(real)}
        if self._tutor and self._tutor.teaching:
            offer = self._teach(self._tutor, own, offer, practice)
        if not view.table.running:
            offer = {"actions": to_builtins([_A_BOT, _DONE])}
            own["lobby"] |= {"about": "It was only practice.", "length": ""}
        elif not view.table.in_game(view.me or "") and not offer:
            offer = {"prompt": {"text": "You are out"}, "actions": to_builtins([_DONE])}
        scene = {key: part for key, part in real.items() if key not in _OF_THE_REAL_TABLE}
        scene |= {key: part for key, part in own.items() if key in _SHOWN}
        seat = {**real["seat"], "offer": offer, "may_guess": False}
        return {**scene, "seat": seat, "practice": practice}

    def _teach(self, tutor: Tutor, own: Scene, offer: Scene, practice: Scene) -> Scene:
        """Adds the card to `practice`, and returns what is offered beside it."""
        learner = self._learner()
        card, unread = tutor.card(learner), tutor.unread(learner)
        practice["card"] = _card(card)
        if learner.model.verdict:  # the page lifts the cups by itself, after this is sent
            practice["counting"] = _card(tutor.lesson.during(learner))
        if unread:
            own["table"]["turn"] = None
            last = len(unread) == 1 and learner.model.verdict and tutor.learnt(learner.view)
            return {"actions": to_builtins([_A_BOT, _DONE] if last else [_NEXT])}
        if card.bid and offer.get("bidding"):
            offer["bidding"]["start"] = own["cup"]["held_bid"] = claim(card.bid).typed
        return offer

    def _learner(self) -> Learner:
        return _TouchLearner(self._source.view, present(self._source.view))

    def _hear(self, update: Update) -> None:
        if update.change:
            self._story.note(update.change)
        if self._tutor and (pause := self._tutor.hear(update)):
            asyncio.get_running_loop().call_soon(self._ask, pause)
        self._changed()

    def _ask(self, pause: acts.Pause) -> None:
        with suppress(RaiderError):  # it has been left meanwhile
            self._source.ask(pause)


def _card(card: Card) -> Scene:
    return {"title": card.title, "text": card.text}


def _real_wait(real: Scene) -> str:
    """A few words, for the page's heading."""
    if event := real.get("event"):
        return str(event["headline"])
    table, lobby = real["table"], real.get("lobby")
    if table["status"] or not lobby:
        return str(table["status"] or "The real game goes on")
    seated = any(seat["name"] == table["you"] for seat in lobby["seats"])
    return f"{'You are in. ' * seated}{lobby['starter']}"


class Practice:
    """One phone's practice. `waiting_for` gives the rules to come, or None once it is playing."""

    def __init__(
        self, waiting_for: Callable[[], AnyRules | None], changed: Callable[[], None]
    ) -> None:
        self._waiting_for, self._changed = waiting_for, changed
        self._table: PracticeTable | None = None
        self._game = ""  # its key
        self._stopped = asyncio.Event()

    def obey(
        self, words: str, step: int, name: str, spawn: Callable[[Awaitable[None]], object]
    ) -> None:
        """`hand`, `game`, `next`, `stop` or a move. `spawn` owns the task of a table."""
        if words in STARTS:
            if not (rules := self._waiting_for()):
                raise IllegalMove("Your real game has begun: practise when it is over.")
            self._stopped.set()  # the old table stays on show until the new one is open
            self._stopped, self._game = asyncio.Event(), game_of(rules).key
            guided = words == "hand" and self._game in LESSONS
            spawn(self._keep(name, rules, guided, self._stopped))
            return
        if words == _DONE.typed:
            self.stop()
        elif self._table:
            self._table.obey(words, step)
        else:
            raise IllegalMove("The practice is over.")
        self._changed()

    def give_way(self) -> None:
        """Stops if the real game has begun, or has been changed for another."""
        if self._game and not ((rules := self._waiting_for()) and game_of(rules).key == self._game):
            self.stop()

    def stop(self) -> None:
        self._table, self._game = None, ""
        self._stopped.set()

    def around(self, real: Scene) -> Scene:
        return self._table.scene(real) if self._table else real

    async def _keep(self, name: str, rules: AnyRules, guided: bool, stopped: asyncio.Event) -> None:
        session = await open_practice(name, rules, guided)
        try:
            if not stopped.is_set():
                tutor = Tutor(LESSONS[game_of(rules).key]) if guided else None
                self._table = PracticeTable(session, tutor, self._changed)
                self._changed()
            await stopped.wait()
        finally:
            await session.leave()
