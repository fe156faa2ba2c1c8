"""Seeded tournaments and nights. For every role and on every front end, each command that is
offered is carried out and accepted, and each deed that would be accepted can be reached.
"""

from collections import defaultdict
from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from raider_tui.engine.tournament import events
from raider_tui.net.table import acts
from raider_tui.tui.actions.command import Actor, Power
from raider_tui.tui.actions.menu import submenu
from raider_tui.tui.actions.parse import read
from raider_tui.tui.tournament.venue import RunningEvent
from tests.net.lan.room import LOOPBACK, until
from tests.tui.web.client import Client

from .event_deeds import Skipped, WentOn, entrants_deeds, gist, kind, on_trial, organisers_deeds
from .front_ends import RemoteMenu, TerminalMenu, leaves, phone_at, typed_question
from .table_requests import check_reached, requests, worth_offering

NAMES = "Ann Bo Cy Di Ed"
TOURNAMENT = {"rounds": 1, "final": 2, "table_size": 3, "wait": 600, "minutes": 10}
NIGHT = {"night": True, "minutes": 60}
_BOTH = {*get_args(events.Decision), events.Started, events.Paused, events.LastHandCalled}
_BOTH |= {events.Undone, events.ChoseName, events.Withdrew, WentOn, Skipped, acts.Resign}
_OF_ROUNDS = {events.Seated, events.Swapped, events.Replayed, events.Shortened, events.RoundAdded}
_OF_A_NIGHT = {events.Ended, events.Rested, events.Returned}
EVERYDAY = (events.Started, events.Ended, events.LastHandCalled, events.Extended)
EVERYDAY += (events.RulesChanged, WentOn, Skipped)
ONWARD = (events.Seated, events.Started, events.Corrected)
THINNING = (events.Dropped, events.Struck, events.Merged, events.Moved)
NOT_BY_CHANCE = (*ONWARD, events.Shortened, events.RoundAdded, events.Ended, events.Undone)
NOT_BY_CHANCE += (events.Replayed, events.Paused, events.LastHandCalled, WentOn, Skipped)


async def evening(hall, rng):
    """Yields as each stage brings locked phones, a pause, and some decisions by chance."""
    organiser, night = hall.organiser, hall.organiser.state.plan.night

    def decide():
        by_kind, thin = defaultdict(list), len(organiser.state.playing) <= 4
        for deed in organisers_deeds(organiser):
            if not isinstance(deed, NOT_BY_CHANCE + THINNING * thin):
                by_kind[type(deed)].append(deed)
        organiser.record(rng.choice(rng.choice([*by_kind.values()])))

    def go_onward():
        running = {match.id for match in organiser.state.running}
        onward = (deed for deed in organisers_deeds(organiser) if isinstance(deed, ONWARD))
        organiser.record(next(d for d in onward if getattr(d, "table", None) in {None, *running}))

    yield
    go_onward()
    late = (await hall.phone("Flo", playing=False)).entry
    happenings = [
        lambda: hall.lock("Ann"),
        lambda: hall.lock("Bo Cy Di Ed"),
        lambda: organiser.record(events.Paused(True)),
        lambda: (organiser.record(events.Paused(False)), hall.unlock(NAMES)),
        lambda: organiser.record(events.Muted(1)),
        *[lambda: late.rest(True), late.withdraw] * night,
        lambda: organiser.record(events.Dropped(6)),
    ]
    yield
    for happen in happenings:
        happen()
        yield
    if not night:
        go_onward()
    await hall.bidding()
    yield
    for stage in range(12):
        if night and stage == 2:
            organiser.record(events.Ended())
            yield
        if organiser.state.phase == "over":
            return
        for happen in (decide, go_onward):
            happen()
            yield


async def settle(hall):
    """Until the tables are open, the board is drawn, and each entrant is where it puts them."""
    organiser = hall.organiser

    def settled():
        organiser.step()
        entries = (player.entry for player in hall.players.values())
        seated = all(
            e.table and e.table.view.table.id == t.id for e in entries if (t := e.assigned)
        )
        return seated and organiser.board == organiser.draw(organiser.web_url)

    await until(settled)


class Walker:
    """Each role is walked wherever what it may do is new."""

    def __init__(self, venue, token, monkeypatch):
        self.venue, self.organiser, self.monkeypatch = venue, venue.organiser, monkeypatch
        self.remote = RemoteMenu(venue.server.remote, token)
        self.seen, self.reached, self.done = set(), set(), []

    def is_new(self, role, deeds):
        board = self.organiser.board
        situation = role, board.phase, board.waiting_for_room, frozenset(map(kind, deeds))
        return situation not in self.seen and not self.seen.add(situation)

    def text_for(self, line):
        if line.startswith("result"):
            match = self.organiser.state.match_at(*map(int, line.split()[1:]))
            return ", ".join(f"#{number}" for number in reversed(match.entrants))
        return "dice=2" if line == "rules" else "Zed"

    def check_done(self, wanted):
        done, self.done[:] = {gist(deed) for deed in self.done}, []
        assert [deed for deed in wanted if gist(deed) not in done] == []
        self.reached |= set(map(type, wanted))

    async def walk(self, front_end, wanted, taken=lambda line: True):
        """Takes each choice that is offered, and a refusal raises. Returns each line's question."""
        questions, self.done[:] = {}, []
        async for line, question in leaves(front_end, self.text_for, taken=taken):
            questions[line] = question
            if question:
                assert await front_end.agree() is None
        self.check_done(wanted)
        return questions

    async def at_a_terminal(self, actor, wanted, taken=lambda line: True):
        """In its menus, and then in typed lines, which must ask the same questions."""
        questions = await self.walk(TerminalMenu(lambda: actor, self.monkeypatch), wanted, taken)
        for line, question in questions.items():
            form = submenu(actor, line)
            whole = form.typed + self.text_for(line) if form else line
            assert await typed_question(actor, whole) == question
        self.check_done(wanted)
        return questions

    def menu_of(self, deed):
        if hasattr(deed, "entrant"):
            return f"about person #{deed.entrant}"
        if hasattr(deed, "table") and not isinstance(deed, events.LastHandCalled):
            match = self.organiser.state.match(deed.table)
            return f"about table {match.round} {match.number}"
        return ""

    async def as_the_organiser(self):
        by_menu = defaultdict(list)
        for deed in organisers_deeds(self.organiser):
            by_menu[self.menu_of(deed)].append(deed)
        new = [menu for menu, deeds in by_menu.items() if self.is_new(menu[:8], deeds)]
        wanted = [deed for menu in new for deed in by_menu[menu]]

        def taken(line):
            if line.startswith("about"):
                return line in new or (line == "about" and any(new))
            return "" in new or "#" in line or line[-1].isdigit()

        if not new:
            return
        questions = await self.at_a_terminal(self.venue.actor(), wanted, taken)
        questions.pop("quit", None)
        assert await self.walk(self.remote, wanted, taken) == questions
        if self.organiser.state.plan.night:
            with self.monkeypatch.context() as patch:
                patch.setattr(self.venue.server.remote, "powers", lambda _: Power.EVERYDAY)
                await self.walk(self.remote, [d for d in wanted if isinstance(d, EVERYDAY)], taken)

    async def as_an_entrant(self, entry):
        seat, wanted = entry.table, entrants_deeds(self.organiser, entry, self.done)
        table, me = (seat.view.table, seat.view.me) if seat else (None, None)
        asked = [r for r in requests(table) if worth_offering(table, me, r)] if seat else []
        if not self.is_new((entry.entrant.status, bool(seat)), [*wanted, *asked]):
            return

        def check_the_table():
            if seat:
                check_reached(seat, asked)
                self.reached |= set(map(type, asked))
                seat.asked = []

        questions = await self.at_a_terminal(Actor(seat, entry, entry), wanted)
        check_the_table()
        phone = phone_at(entry, entry.me)
        named = [deed for deed in wanted if isinstance(deed, events.ChoseName)]
        on_the_phone = await self.walk(phone, [deed for deed in wanted if deed not in named])
        assert on_the_phone.keys() - {"hint"} <= questions.keys()
        if named:  # for which the page has a form
            await phone.type("name ", "Zed")
            self.check_done(named)
        phone.leave()
        check_the_table()
        if self.organiser.state.plan.night:  # whose own laptop may play too, and quits as a whole
            both = replace(self.venue.actor(), table=seat, entry=entry)
            own = [deed for deed in wanted if not isinstance(deed, events.Withdrew)]
            own += [deed for deed in organisers_deeds(self.organiser) if not self.menu_of(deed)]
            await self.at_a_terminal(both, own, lambda line: line != "about")
            check_the_table()


@pytest.fixture
async def serve(hall):
    async def serve(**plan):
        venue = await hall.enter_async_context(RunningEvent(await hall.open(**plan)))
        client = Client((await venue.serve_phones(0)).url, LOOPBACK)
        hall.push_async_callback(client.close)
        return venue, client

    return serve


@pytest.mark.parametrize("plan", [TOURNAMENT, NIGHT], ids=["tournament", "night"])
async def test_what_is_offered_is_accepted_and_what_is_accepted_is_offered(
    hall, serve, monkeypatch, plan
):
    venue, boss = await serve(**plan)
    await hall.phones(NAMES, playing=False)
    secret = venue.server.remote.link().rpartition("=")[2]
    await boss.ask("seat/link", {"secret": secret, "tapped": True})
    walker = Walker(venue, boss.page_token, monkeypatch)
    async for _ in evening(hall, Random(1)):
        await settle(hall)
        entries = [player.entry for player in hall.players.values() if not player.entry.error]
        with on_trial(venue, entries, monkeypatch) as walker.done:
            await walker.as_the_organiser()
            for entry in entries:
                await walker.as_an_entrant(entry)
    assert hall.board.phase == "over"
    assert walker.reached == (
        _BOTH | _OF_ROUNDS if plan is TOURNAMENT else _BOTH - _OF_ROUNDS | _OF_A_NIGHT
    )


async def test_a_nights_first_phone_is_offered_only_the_everyday_commands(hall, serve):
    venue, first = await serve(night=True)
    await (await first.enter("Bo")).read("/scenes")
    await hall.phones("Cy Di Ed", playing=False)
    await until(lambda: venue.server.remote.holder)
    phone = RemoteMenu(venue.server.remote, first.page_token)
    assert phone.top() == ["start", "end", "game", "rules"]
    await phone.step("start")
    await hall.bidding()
    hall.lock("Cy")
    await until(lambda: "Cy" in hall.board.absent)
    assert phone.top() == ["last hand", "end", "game", "rules", "about"]
    assert await phone.step("about") == ["about person #2"]
    assert await phone.step("about person #2") == ["skip #2"]


async def test_with_no_final_there_is_no_offer_to_skip_to_it(hall, monkeypatch):
    actor = Actor(organiser=await hall.open(final=0, start_at=4))
    await hall.phones("Ann Bo Cy Di", playing=False)
    assert {"end", "skip to final"} & {*TerminalMenu(lambda: actor, monkeypatch).top()} == {"end"}
    assert "the standings decide" in read(actor, "skip to final").question


async def test_an_entrant_who_cannot_reach_the_organiser_is_offered_only_to_leave(
    hall, monkeypatch
):
    await hall.open(night=True)
    entry = (await hall.laptop("Ann")).entry
    menu = TerminalMenu(lambda: Actor(None, entry, entry), monkeypatch)
    assert menu.top() == ["rest", "name", "quit"]
    await hall.crash()
    await until(lambda: not entry.connected)
    assert menu.top() == ["quit"]
