"""The questions that the organiser's screen asks, and what it does with the answers."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from textual.content import Content
from textual.geometry import Size

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.text import CHAT_LENGTH, clean
from raider_tui.engine.tournament.matches import table_name
from raider_tui.engine.tournament.state import Entrant, Match

from ..present.tournament import order_of
from ..widgets.dialog import Ask, Choice, Tell
from ..widgets.prompt import Prompt, name_prompt
from .invitation import ShowInvitation, invitation, qr_code
from .orders import Order, Orders
from .panes import FeedScreen
from .typed_orders import read_places
from .venue import Venue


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
        asked = "\n\n".join(filter(None, [order.question, order.warning]))
        if not asked or await self._confirm(asked):
            order.do()
            self._screen.app.notify(order.done)

    def order(self, make: Callable[[], Order]) -> None:
        """Gives an order that needs no menu. Making it may be what fails."""

        async def give() -> None:
            await self.give(make())

        self.run(give())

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
            Choice("merge", "Merge with another entry", "If they entered twice.", "g"),
            *([] if playing else [Choice("admit", "Admit", "They play from the next round.", "a")]),
        ]
        if entrant.status != "withdrawn":
            choices.append(Choice("drop", "Drop", "They are not seated again.", "d"))
        if not entrant.struck:
            choices.append(Choice("strike", "Strike out", "They leave the standings.", "x"))
        if orders.can_skip(entrant):
            choices.insert(0, Choice("skip", "Skip", "Their table stops waiting for them.", "s"))
        match await self._ask(entrant.name, "", choices):
            case "skip":
                await self.give(orders.skip(entrant))
            case "merge":
                await self._merge(entrant)
            case "strike":
                await self.give(orders.strike(entrant))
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
        who = "Seated afresh, by the standings." if match.final else "With the same people."
        choices = [
            Choice("correct", "Correct the result" if match.done else "Set the result", "", "c"),
            Choice("replay", "Play it again", who, "r"),
            Choice("leave out", wall, "Its result counts either way.", "w"),
        ]
        seated = (self._organiser.state.entrants[number] for number in match.entrants)
        absent = {
            f"skip {e.number}": e for e in seated if not match.done and self.orders.can_skip(e)
        }
        choices[:0] = (Choice(id_, f"Skip {e.name}", "Stop waiting.") for id_, e in absent.items())
        match choice := await self._ask(table_name(match).capitalize(), "", choices):
            case str() if choice in absent:
                await self.give(self.orders.skip(absent[choice]))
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
        warning = self._venue.leaving_warning()
        if not warning or await self._confirm(f"Quit? {warning}"):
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

    async def _merge(self, entrant: Entrant) -> None:
        listed = reversed(self._organiser.state.entrants.values())
        others = {str(e.number): e for e in listed if e.number != entrant.number and not e.struck}
        choices = [Choice(id_, each.name) for id_, each in others.items()]
        text = f"Under which other name did {entrant.name} enter? The name {entrant.name} stays."
        choice = await self._ask(
            f"Merge {entrant.name}", text, choices or [Choice("back", "Go back")]
        )
        if choice in others:
            await self.give(self.orders.merge(entrant, others[choice]))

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
