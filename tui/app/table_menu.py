"""The table menu: everything that a person can do at a table, apart from a move."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, cast

from raider_tui.engine.bots import LEVELS, Level
from raider_tui.net.source import Source
from raider_tui.net.table import acts
from raider_tui.net.view import View

from ..widgets.dialog import Ask, Choice
from .dialogs.interruptions import playing

if TYPE_CHECKING:
    from .dialogs.table_form import Plan
    from .table_controller import Sitting

# An id that ends in "!" has been confirmed.
_REQUESTS: dict[str, acts.Request] = {
    "start": acts.Start(),
    "pause": acts.Pause(),
    "unpause": acts.Pause(False),
    "sit": acts.Sit(),
    "stand": acts.Sit(False),
    "resign!": acts.Resign(),
    "last-hand!": acts.CallLastHand(),
    "close!": acts.Close(),
}
_LEVELS = {
    "easy": "Makes a beginner's mistakes.",
    "normal": "Plays the odds and reads the bids.",
    "hard": "Bluffs well and rarely slips.",
}


def host_addresses(view: View) -> tuple[str, ...]:
    """None for a game alone."""
    return view.table.members[view.table.host].addresses


def join_command(source: Source) -> str | None:
    """What a friend types if their list does not show this table."""
    if not (addresses := host_addresses(source.view)):
        return None
    return f"raider-tui join {addresses[0]}" + f" --code {source.code}" * bool(source.code)


def choices(view: View) -> Iterator[Choice]:
    """Only what the table would accept now."""
    if view.me and (view.link == "stalled" or view.fork):
        yield Choice("carry-on", "Carry on", "At a new table, without the missing.", "g")
    elif view.me in view.table.members:
        if view.table.paused == "resume" or (view.table.paused and view.owns):
            yield Choice("unpause", "Go on", "End the pause.", "p")
        if view.owns:
            yield from _for_the_owner(view)
        yield from _for_a_member(view)
    yield Choice("standings", "Standings", "The evening so far.", "v")
    if not view.table.game and host_addresses(view):
        yield Choice("doctor", "Doctor", "Find out why friends cannot be seen.", "d")
    yield Choice("settings", "Settings", "Colours, the bell and the keys.", "o")
    if view.owns and view.link != "stalled":
        yield Choice("close", "Close the table", "End the evening, and settle up.", "c")
    if view.table.elected and len(view.table.people) == 1 and not view.table.game:
        yield Choice("another", "Find another table", "From the list, or by address.", "a")
    yield Choice("leave", "Leave", "Get up from the table.", "q")


def _for_the_owner(view: View) -> Iterator[Choice]:
    table, game = view.table, view.table.game
    if not table.running:
        yield Choice(
            "start", "Play again" if game else "Start the game", "With all who are seated.", "n"
        )
        yield Choice("change", "Change the game", "Another game, or other house rules.", "g")
    elif game and not table.lot:
        if not table.paused:
            yield Choice("pause", "Pause", "Stop the clock for everyone.", "p")
        if not game.last_hand:
            yield Choice("last-hand", f"Call the last {game.hand_word}", "Time is short.", "l")
    if table.free_seats:
        yield Choice(
            "add-bot",
            "Add a bot",
            "It queues for a seat." if table.running else "Easy, normal or hard.",
            "b",
        )
    if sum(member.at_table for member in table.members.values()) > 1:
        yield Choice("remove", "Remove someone", "A person or a bot.", "x")


def _for_a_member(view: View) -> Iterator[Choice]:
    table, me = view.table, view.me or ""
    game = table.game
    locked = game and table.running and me in game.purses and not game.open_seats
    if table.account(me).purse < table.rules.purse and not locked:
        about = f"Back to {table.rules.purse:,} {table.rules.money}; the standings count it."
        yield Choice("top-up", "Top up", about, "u")
    if playing(view) and not table.lot:
        yield Choice("resign", "Resign", "Give up this game, and watch.", "r")
    elif table.members[me].role == "watching":
        yield Choice("sit", "Take a seat", "Play as soon as you can be dealt in.", "s")
    elif not table.in_game(me):
        yield Choice("stand", "Stand up", "Give up your seat, and watch.", "s")


class TableMenu:
    def __init__(self, sitting: "Sitting") -> None:
        self.sitting, self.app, self.source = sitting, sitting.app, sitting.source
        self._open: Ask | None = None

    def open(self) -> None:
        view = self.source.view
        self._open = Ask(view.table.name, self._heading(), list(choices(view)))
        self._put(self._open, self.do)

    def keep_current(self) -> None:
        """The game goes on behind the menu."""
        if self._open and self._open is self.app.screen:
            self._open.update(self._heading(), list(choices(self.source.view)))

    def _heading(self) -> str:
        view, command = self.source.view, join_command(self.source)
        waited_for = view.legal and view.table.game and view.table.game.turn == view.me
        lines = [f"To join: {command}"] if command else []
        return "\n".join(lines + ["It is your turn, and the table is waiting."] * bool(waited_for))

    def _put(self, question: Ask, then: Callable[[str], None]) -> None:
        self.app.push_screen(question, lambda answer: then(answer) if answer else None)

    def do(self, choice: str) -> None:
        app, sitting, view = self.app, self.sitting, self.source.view
        match choice:
            case _ if choice in _REQUESTS:
                sitting.ask(_REQUESTS[choice])
            case "resign" | "last-hand" | "close":
                self._confirm(choice)
            case "top-up":
                sitting.top_up()
            case "add-bot":
                levels = [Choice(n, n.capitalize(), _LEVELS[n], n[0]) for n in LEVELS]
                self._put(Ask("Add a bot", "", levels), self._add_bot)
            case "remove":
                self._choose_who_goes()
            case "change":
                from .dialogs.table_form import Plan, TableForm

                seats = len(view.table.names("seated"))
                app.push_screen(TableForm("change", Plan(view.table.rules), seats), self._configure)
            case "standings":
                from .dialogs.closing import Standings

                app.push_screen(Standings(view))
            case "settings":
                from .dialogs.settings import SettingsScreen

                app.push_screen(SettingsScreen())
            case "doctor":
                from .dialogs.doctor import Doctor

                app.push_screen(Doctor(app.interface))
            case "carry-on":
                app.run_worker(sitting.carry_on())
            case "leave":
                self.ask_to_leave()
            case "go" | "another":
                app.errand(app.stand_up(go_home=choice == "another"))
            case "resign-and-go":
                app.errand(sitting.resign_and_leave())

    def _add_bot(self, level: str) -> None:
        self.sitting.ask(acts.AddBot(cast(Level, level)))

    def _configure(self, plan: "Plan | None") -> None:
        if plan:
            self.sitting.ask(acts.Configure(plan.rules))

    def _confirm(self, choice: str) -> None:
        table = self.source.view.table
        hand = table.game.hand_word if table.game else "hand"
        most_dice = " The seat with the most dice then wins, and a tie shares the pot."
        ending = most_dice if table.running and table.game and not table.game.open_seats else ""
        refund = f" The {hand} in play is refunded." if table.running else ""
        label, text = {
            "resign": ("Resign", "You give up this game and your share of the pot."),
            "last-hand": (f"Call the last {hand}", f"The game ends after this {hand}.{ending}"),
            "close": ("Close the table", f"The evening ends for everyone.{refund}{ending}"),
        }[choice]
        answers = [Choice("wait", "Not yet", "", "n"), Choice(f"{choice}!", label, "", "y")]
        self._put(Ask(f"{label}?", text, answers), self.do)

    def _choose_who_goes(self) -> None:
        view = self.source.view
        others = [
            Choice(member.name, member.name, f"{member.level} bot" if member.level else member.role)
            for member in view.table.members.values()
            if member.at_table and member.name != view.me
        ]
        text = "They go when the dice in play are in." if view.table.in_hand else ""
        self._put(Ask("Remove someone", text, others), self.remove)

    def remove(self, name: str) -> None:
        """A bot goes at once. A person cannot come back, so that is confirmed."""
        member = self.source.view.table.members.get(name)
        go = partial(self.sitting.ask, acts.Remove(name))
        if not member or member.level:
            return go()
        answers = [Choice("no", "Let them stay", "", "n"), Choice("yes", "Remove", "", "y")]
        question = Ask(f"Remove {name}?", "They cannot join this table again.", answers)
        self._put(question, lambda answer: go() if answer == "yes" else None)

    def ask_to_leave(self) -> None:
        view, alone = self.source.view, self.sitting.alone
        others = len(view.table.people) > 1
        stay = Choice("wait", "Stay")
        if playing(view) and view.link != "ended":
            text = "You are in the middle of a game."
            later = (
                "Resume it whenever you like." if alone or not others else "Join again to play on."
            )
            answers = [stay, Choice("go", "Leave, and keep my seat", later, "k")]
            if view.link == "ok" and not view.table.lot:
                answers.append(
                    Choice("resign-and-go", "Resign and leave", "You lose this game.", "r")
                )
            if others:
                text += " The table does not wait long for an empty seat, so it may lose dice."
        elif view.me and others and view.link != "ended":
            text = "The table goes on without you. Your purse is kept if you come back."
            answers = [stay, Choice("go", "Leave", "", "q")]
            if not self.app.home:
                answers.append(Choice("another", "Find another table", "", "a"))
        else:
            return self.do("go")
        self._put(Ask("Leave the table?", text, answers, "stay"), self.do)
