"""`--plain`: the game as sentences and a prompt. Each thing is said once, for a screen reader."""

import asyncio
import time

from raider_tui.engine.bots import coach
from raider_tui.engine.events import NeedHandOver
from raider_tui.engine.game import Sight
from raider_tui.engine.moves import Move
from raider_tui.engine.rules import MIN_SEATS
from raider_tui.engine.text import listed
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import Change, Update, View

from ..actions.buttons import is_offered
from ..actions.command import Actor
from ..actions.menu import item_for
from ..answers import answer, cup_text, odds_text, standings_text, table_text
from ..present.absence import awaited_absent, missed_text
from ..present.closing import honours, toast
from ..present.games import presenter
from ..present.leaving import phones_served
from ..present.length import table_length_text
from ..present.line import night_offer
from ..present.narration import narrate
from ..present.night import award_lines
from ..present.offers import choices_text
from ..present.reach import out_of_reach
from ..present.rules import raise_text
from ..present.status import status, status_now, unchecked_text
from ..present.table import awaited_seat
from ..settings import Settings
from .console import Console
from .output import Output

WARNING = 10  # seconds before a turn runs out
_HAND_OVER = 1  # seconds without a host that are not worth a word


class PlainOutput(Output):
    patient = True

    def __init__(self, console: Console, settings: Settings, chat: bool = True) -> None:
        super().__init__(chat)
        self.console, self.settings = console, settings
        self._view: View | None = None
        self._said: dict[str, object] = {}
        self._decisions: list[tuple[Sight, Move]] = []
        self._describing: asyncio.Handle | None = None
        self._prompt: asyncio.Handle | None = None
        self._warning: asyncio.Handle | None = None
        self._quiet_until = 0.0
        self._invited = False  # to the crowd's game
        self._answered: tuple[str, int] | None = None  # the step whose move is being kept

    def error(self, message: str) -> None:
        self._say(message)

    def notice(self, message: str) -> None:
        self._say(message.replace("…", "..."))  # which any encoding has

    def tell(self, kind: str, sentences: list[str], **facts: object) -> None:
        self._say(*sentences)

    def answer(self, topic: str, view: View) -> None:
        self._say(*answer(topic, view))
        if topic == "table" and view.legal:
            self._say(choices_text(view))

    def promise(self, sentence: str, view: View) -> None:
        self._answered = (view.table.id, view.table.step)
        self._say(sentence)

    def _arrive(self, source: Source) -> None:
        view = self._view = source.view
        self._decisions = []
        self._introduce(view)
        if source.addresses and view.me and not out_of_reach(source.addresses):
            code = f", with the code {source.code}" if source.code else ""
            self._say(
                f"Others run raider-tui join, or join at {listed(source.addresses, 'or')}{code}."
            )
        if self._is_new("help", True):
            self._say("Type help for all that you can type, or rules to learn the game.")
        self._describe()

    def _introduce(self, view: View) -> None:
        self._said = {"help": self._said.get("help")}
        self._say(*table_text(view), raise_text(view.table.rules), missed_text(view.table, view.me))

    def _hear(self, update: Update) -> None:
        view, change = update.view, update.change
        if change and not change.before:
            self._introduce(view)
        elif change:
            lines = narrate(change, view.me)
            self._say(*(line.text for line in lines if self.chat or line.kind != "talk"))
            self._tell_consequences(change, view)
        self._view = view
        # Only the last of a burst of updates is worth a description.
        self._describing = self._describing or asyncio.get_running_loop().call_soon(self._describe)

    def _tell_consequences(self, change: Change, view: View) -> None:
        before, table, me = change.before, change.after, view.me or ""
        assert before
        sight = self._view and self._view.sight
        if isinstance(change.act, acts.Play) and change.author == me and sight:
            self._decisions.append((sight, change.act.move))
        if isinstance(change.act, acts.Configure):
            self._say(raise_text(table.rules))
        if isinstance(change.act, acts.Pause) and change.act.on:
            self._said["status"] = status(view)  # the narration has just said it
        ended = before.running and not table.running
        if ended:
            self._lessons(view)
        if table.reserved:  # the tournament tells its own standings, and what comes next
            return
        if (ended and table.game) or table.closed:
            self._say(*standings_text(table, settling=table.closed))
            if won := honours(view):
                self._say(toast(won, view.me), *award_lines(won.awards))
        elif before.in_game(me) and not table.in_game(me):
            if phones := listed(phones_served(view)):
                self._say(f"Stay to watch the rest: {phones} cannot play without this laptop.")
            else:
                self._say("Stay to watch the rest, or type quit and join another table.")

    def _lessons(self, view: View) -> None:
        decisions, self._decisions = self._decisions, []
        if self._coaching(view) and view.table.game:
            word = view.table.game.hand_word
            if lessons := coach.costliest(decisions):
                self._say(*(f"Coach, on {word} {each.hand}: {each.why}" for each in lessons))

    def _describe(self) -> None:
        self._describing, view = None, self._view
        assert view
        table = view.table
        if self._warning:
            self._warning.cancel()
        if view.link == "ended" or table.closed:
            return
        if self._is_new("link", view.link):
            self._quiet_until = time.monotonic() + _HAND_OVER
        if view.link == "seeking" and (left := self._quiet_until - time.monotonic()) > 0:
            self._warning = asyncio.get_running_loop().call_later(left, self._describe)
            return
        if self._is_new("status", status(view)) and (text := status_now(view)):
            self._say(text.replace("press a key", "press Enter"))
        if self._is_new("unchecked", text := unchecked_text(view)) and text:
            self._say(text)
        length = "" if table.running or table.reserved else table_length_text(table)
        if self._is_new("length", length) and length:
            self._say(length)
        if self._is_new("next", text := _way_on(view) or _next_step(view)) and text:
            self._say(text)
        crowded = view.owns and night_offer(table)
        if self._is_new("night", bool(crowded)) and crowded:
            self._say(f'{crowded} Type "night" to take everyone to one.')
        if self.guessing and self.guessing.is_open(view) and not self._invited:
            self._invited = True
            self._say("Is the bid true? Type truth or bluff to play along.")
        if self._is_new("broke", broke := _cannot_ante(view)) and broke:
            self._say("You cannot pay the ante, so you sit out: type top up to play on.")
        settled = not table.roll and not isinstance(table.need, NeedHandOver)
        if view.cup and table.in_hand and settled:
            dice = (table.hand.number, table.hand.take, table.hand.cups.get(view.me or ""))
            if self._is_new("cup", dice):
                hidden = self.settings.hidden_cup
                self._say("You have new dice: type cup to hear them." if hidden else cup_text(view))
        if view.link != "ok" or table.paused:  # after a break, the choices are told again
            self._said["offer"] = self._said["step"] = self._answered = None
        elif self._has_choice(view):
            self._offer(view)

    def _has_choice(self, view: View) -> bool:
        return bool(view.legal) and self._answered != (view.table.id, view.table.step)

    def _offer(self, view: View) -> None:
        table, mine = view.table, awaited_seat(view) == view.me
        left = view.deadline - time.monotonic() if view.deadline and not table.window else 0
        if mine and left > WARNING * 1.5:
            text = f"{WARNING} seconds are left for your move."
            self._warning = asyncio.get_running_loop().call_later(left - WARNING, self._say, text)
        if not self._is_new("offer", (table.step, view.legal)):
            return
        if self._is_new("step", table.step):
            self._say(f"Your turn. {choices_text(view)}" if mine else choices_text(view))
            game = table.game
            # Odds on one's own cup would give a hidden cup away, and a holder has no need of them.
            telling = self._coaching(view) and not self.settings.hidden_cup
            if telling and game and game.bid and not presenter(game).one_cup:
                self._say(odds_text(view))
        else:
            self._say(choices_text(view))

    def _coaching(self, view: View) -> bool:
        return self.settings.coach and view.table.rules.coach

    def _is_new(self, subject: str, fact: object) -> bool:
        known, self._said[subject] = self._said.get(subject), fact
        return fact != known

    def _say(self, *sentences: str) -> None:
        for sentence in filter(None, sentences):
            self.console.print(sentence)
        if sentences and not self._prompt:  # one prompt, after a whole burst
            self._prompt = asyncio.get_running_loop().call_soon(self._ask)

    def _ask(self) -> None:
        if self._describing:
            self._describing.cancel()
            self._describe()
        self._prompt, view = None, self._view
        if view and self._has_choice(view) and view.link == "ok" and awaited_seat(view) == view.me:
            bell = self._is_new("bell", view.table.step) and self.settings.bell
            self.console.prompt("Your move:", bell)


def _cannot_ante(view: View) -> bool:
    game = view.table.game
    return bool(game and view.me and view.table.running and presenter(game).cannot_ante(view.me))


def _way_on(view: View) -> str | None:
    """What this person can type to end a wait."""
    table = view.table
    if not view.me or table.reserved:
        return None
    if view.fork:
        return 'Type "carry on" to join them.'
    if view.link == "stalled":
        return 'Type "carry on" to play without them.'
    if table.petition:
        return f'Type "{table.petition.wish}" to agree, or "refuse".' if view.owns else None
    if table.members[view.me].stood_up:
        return 'Type "sit" to take a seat.'
    if item := item_for(Actor.seeing(view), "go on"):
        return f'Type "go on" to {item.label.lower().replace("go on", "play on")}.'
    for name in awaited_absent(table):
        if is_offered(view, f"skip {name}"):
            return f'Type "skip {name}" to stop waiting, or "stand up {name}" to free the seat.'
    return None


def _next_step(view: View) -> str | None:
    """What happens next at a table where no game is running."""
    table = view.table
    if table.running or table.reserved or table.petition or not view.me:
        return None
    if table.start_at:
        return f"The game starts when {table.start_at} seats are filled."
    if not view.owns and table.game:
        return f"Waiting for {table.acting_owner} to start another game. Type start to ask them."
    if not view.owns:
        return f"Waiting for {table.acting_owner} to start the game."
    if len(table.names("seated")) < MIN_SEATS:
        return 'A game needs two seats: wait for someone, or type "add bot".'
    if names := [m.name for m in table.people if is_offered(view, f"stand up {m.name}")]:
        return f'Type start to play with all who are seated, or "stand up {names[0]}" first.'
    if table.game:
        return "Type start for another game, or close to end the evening and settle up."
    return "Type start when everyone is here."
