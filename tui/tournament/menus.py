"""The questions that the organiser's screen asks, and what it does with the answers."""

from collections.abc import Coroutine, Sequence
from typing import Any

from textual.content import Content
from textual.geometry import Size

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import CHAT_LENGTH, clean, counted, listed
from raider_tui.engine.tournament.draw import check_can_seat
from raider_tui.engine.tournament.state import Entrant, Match

from ..present.tournament import order_of
from ..widgets.dialog import Ask, Choice, Tell
from ..widgets.prompt import Prompt, name_prompt
from .invitation import ShowInvitation, invitation, qr_code
from .orders import Order, Orders, table_name
from .panes import FeedScreen
from .typed_orders import read_places
from .venue import Venue

_NAMED = 6  # absent entrants who are listed before a round starts


class Menus:
    def __init__(self, screen: FeedScreen, venue: Venue) -> None:
        self.orders = Orders(venue.organiser)
        self._screen, self._venue, self._organiser = screen, venue, venue.organiser
        self._busy = False

    def run(self, questions: Coroutine[Any, Any, None]) -> None:
        """One at a time, so that a doubled key asks once."""

        async def guarded() -> None:
            try:
                await questions
            except RaiderError as error:
                await self._screen.app.push_screen_wait(Tell("That did not work", str(error)))
            finally:
                self._busy = False

        if self._busy:
            return questions.close()
        self._busy = True
        self._screen.run_worker(guarded())

    async def give(self, order: Order) -> None:
        if not order.question or await self._confirm(order.question):
            order.do()
            self._screen.app.notify(order.done)

    async def start(self) -> None:
        check_can_seat(self._organiser.state)
        entrants = self._organiser.board.entrants
        absent = [e.name for e in entrants if e.status == "playing" and not e.connected]
        who = listed(absent) if len(absent) <= _NAMED else counted(len(absent), "entrant")
        question = f"{who} cannot be reached, and would miss the round. Start all the same?"
        await self.give(self.orders.start()._replace(question=question if absent else ""))

    async def announce(self) -> None:
        text = "It goes on the wall, the phones and the laptops. Leave it empty to take it down."
        now = self._organiser.state.announcement
        prompt = Prompt("Announce", text, clean, value=now, length=CHAT_LENGTH, verb="announce")
        if (typed := await self._screen.app.push_screen_wait(prompt)) is not None:
            await self.give(self.orders.announce(typed))

    async def for_entrant(self, entrant: Entrant) -> None:
        orders, playing = self.orders, entrant.status == "playing"
        choices = [
            Choice("rename", "Change the name", "On the wall and the phones too.", "r"),
            Choice("hide", "Hide the name", f"It becomes Player {entrant.number}.", "h"),
            Choice("mute", "Unmute" if entrant.muted else "Mute", "Their talk at tables.", "m"),
            Choice("move", "Move to another device", "They keep their points.", "v"),
            *([] if playing else [Choice("admit", "Admit", "They play from the next round.", "a")]),
        ]
        if entrant.status != "withdrawn":
            choices.append(Choice("drop", "Drop", "They are not seated again.", "d"))
        match await self._ask(entrant.name, "", choices):
            case "rename":
                prompt = name_prompt(f"What should {entrant.name} be called?", "", "A new name")
                if name := await self._screen.app.push_screen_wait(prompt):
                    await self.give(orders.rename(entrant, name))
            case "hide":
                await self.give(orders.hide(entrant))
            case "mute":
                await self.give(orders.mute(entrant, not entrant.muted))
            case "move":
                await self._move(entrant)
            case "admit":
                await self.give(orders.admit(entrant))
            case "drop":
                await self.give(orders.drop(entrant))

    async def for_table(self, match: Match) -> None:
        wall = "Show it on the wall" if match.left_out else "Leave it off the wall"
        choices = [
            Choice("correct", "Correct the result" if match.done else "Set the result", "", "c"),
            Choice("replay", "Play it again", "With the same people.", "r"),
            Choice("leave out", wall, "Its result counts either way.", "w"),
        ]
        match await self._ask(table_name(match).capitalize(), "", choices):
            case "correct":
                await self._correct(match)
            case "replay":
                await self.give(self.orders.replay(match))
            case "leave out":
                await self.give(self.orders.leave_out(match, not match.left_out))

    async def more(self) -> None:
        state, app, orders = self._organiser.state, self._screen.app, self.orders
        choices = [Choice("invite", "How to enter", "With the QR code, if phones are on.", "i")]
        choices.append(Choice("wall", "Show the wall here", "q comes back.", "w"))
        if not self._organiser.web_url:
            choices.append(Choice("phones", "Turn phones on", "They enter by a QR code.", "p"))
        if state.rounds_left:
            label = "Open the entries" if state.entries_closed else "Close the entries"
            choices.append(Choice("entries", label, "While closed, you admit each newcomer.", "e"))
        if state.matches and state.rounds_left and state.plan.final:
            choices.append(Choice("final", "Skip to the final", "Seat no more rounds.", "f"))
        if state.matches and not state.final and (state.rounds_left or state.plan.final):
            choices.append(Choice("end", "End early", "No more rounds, and no final.", "x"))
        choices.append(Choice("quit", "Quit", "Everything is kept.", "q"))
        match choice := await self._ask(state.plan.title, "", choices):
            case "invite" | "phones":
                if choice == "phones":
                    await self._venue.serve_phones()
                room = Size(66, app.size.height - 3)
                shown = invitation(self._organiser, room, app.ascii)
                await app.push_screen_wait(ShowInvitation("How to enter", shown))
            case "wall":
                await self.wall()
            case "entries":
                await self.give(orders.close_entries(not state.entries_closed))
            case "final" | "end":
                await self.give(orders.shorten(final=choice == "final"))
            case "quit":
                await self.leave()

    async def wall(self) -> None:
        from ..wall.event_screen import EventScreen

        screen = EventScreen(await self._venue.watcher(), self._venue.server)
        await self._screen.app.push_screen_wait(screen)

    async def leave(self) -> None:
        question = (
            "Quit? Phones cannot play, and no round starts, until you come back with "
            "raider-tui tournament --resume. Nothing is lost."
        )
        state = self._organiser.state
        if state.phase == "over" or not state.entrants or await self._confirm(question):
            self._screen.dismiss()

    async def _correct(self, match: Match) -> None:
        state = self._organiser.state

        def checked(typed: str) -> str:
            read_places(state, match, typed)
            return typed

        seats = {number: at for at, number in enumerate(match.present or match.entrants)}
        now = order_of(state, match.places or seats)
        text = f"List the places, best first, with = for a tie. It is now: {now}."
        prompt = Prompt(table_name(match).capitalize(), text, checked, example=now)
        if typed := await self._screen.app.push_screen_wait(prompt):
            await self.give(self.orders.correct(match, read_places(state, match, typed)))

    async def _move(self, entrant: Entrant) -> None:
        state = self._organiser.state
        seated = {number for match in state.matches for number in match.entrants}
        newcomers = [
            e for e in state.entrants.values() if e.number not in (*seated, entrant.number)
        ]
        choices = [Choice(str(each.number), each.name, "has entered") for each in newcomers[::-1]]
        if entrant.phone and self._organiser.web_url:
            about = "A link that also gives back a game in play."
            choices.insert(0, Choice("link", "Another phone", about))
        text = f"Ask {entrant.name} to enter on the other device under any name, then choose that."
        choice = await self._ask(
            f"Move {entrant.name}", text, choices or [Choice("back", "Go back")]
        )
        if choice == "link":
            url, app = self._venue.link_for(entrant), self._screen.app
            shown = Content("\n").join([*qr_code(url, app.ascii), url])
            await app.push_screen_wait(ShowInvitation(f"Only for {entrant.name}", shown))
        elif choice and choice != "back":
            await self.give(self.orders.move(entrant, state.entrants[int(choice)]))

    async def _ask(self, title: str, text: str, choices: Sequence[Choice]) -> str | None:
        return await self._screen.app.push_screen_wait(Ask(title, text, choices))

    async def _confirm(self, question: str) -> bool:
        answers = [Choice("no", "No", "", "n"), Choice("yes", "Yes", "", "y")]
        return await self._ask("Are you sure?", question, answers) == "yes"
