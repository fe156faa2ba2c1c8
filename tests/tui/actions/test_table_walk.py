"""Seeded evenings at a table. For every role and on every front end, each command that is offered
is accepted, each that the reducer accepts can be reached, and the warnings are the same.
"""

from collections import Counter
from functools import partial
from itertools import islice, product
from random import Random
from typing import get_args

from msgspec import structs

from raider_tui.engine.errors import RaiderError
from raider_tui.engine.games import GAMES
from raider_tui.engine.moves import Claim
from raider_tui.net.table import acts, reducer
from raider_tui.tui.actions.buttons import offered
from raider_tui.tui.actions.command import Actor
from tests.tui.table.rig import Rig

from .front_ends import TerminalMenu, leaves, phone_at, typed_question
from .table_requests import TrialSeat, check_reached, outcome, requests, worth_offering

LAPTOPS, PHONES = ("Ann", "Bo"), ("Cy", "Di")
TEXTS = {"name": "Zed", "rules": "clock=7"}
# A machine's own, and talk, which has a box on every screen.
NO_COMMAND = {acts.SeatMoved, acts.Hold, acts.Say}


def evening(game, seed):
    """Yields the table as people play, lock their phones, drop out and use their menus."""
    rng = Random(seed)
    few = {"dice": 2} if "dice" in GAMES[game].rules_type.settings() else {}
    rig = Rig(game, LAPTOPS + PHONES, seed=seed, phones=PHONES, **few)
    while True:
        table, who, luck = rig.table, rng.choice(LAPTOPS + PHONES), rng.random()
        movers = [name for name in rig.vaults if table.legal_moves(name)]
        try:
            if luck < 0.3:
                who = table.acting_owner if rng.random() < 0.6 else who
                able = [r for r in requests(table) if outcome(table, who, r)]
                able = [
                    r for r in able if not isinstance(r, acts.Close | acts.AddBot | acts.Rename)
                ]
                rig.act(who, rng.choice(able or [acts.Wake()]))
            elif luck < 0.5 and who in PHONES:
                rig.act(
                    who, acts.OutOfTouch() if table.members[who].page == "here" else acts.InTouch()
                )
            elif luck < 0.45:
                link = rng.choice(["here", "here", "dropped", "gone"])
                rig.act(reducer.HOST, acts.Noticed(who, link))
            elif movers and luck < 0.9:
                legal = table.legal_moves(movers[0])
                moves = [legal[0], *(move for move in legal if not isinstance(move, Claim))]
                rig.moves(f"{movers[0]}: {rng.choice(moves)}")
            else:
                rig.time_up()
        except RaiderError:
            continue
        yield rig.table


async def walk(front_end, seat):
    """Takes every choice that is offered. Returns the question that each line asks, if any."""
    questions, seat.asked = {}, []
    async for line, question in leaves(front_end, TEXTS.get):
        questions[line] = question
        if question:
            assert await front_end.agree() is None
    return questions


def situations():
    """A table, a person at it and what they may ask, whenever that is new for their role."""
    seen = Counter()
    for game, seed in product(GAMES, range(4)):
        for table in islice(evening(game, seed), 40):
            for me in (member.name for member in table.people if member.presence == "here"):
                role = me in PHONES, me == table.owner, me == table.acting_owner
                wanted = [r for r in requests(table) if worth_offering(table, me, r)]
                kinds = {(role, table.running, type(r)) for r in wanted}
                if any(not seen[kind] for kind in kinds):
                    seen.update(kinds)
                    yield table, me, role, wanted


async def test_what_is_offered_is_accepted_and_what_is_accepted_is_offered(monkeypatch):
    reached, roles = set(), set()
    for table, me, role, wanted in situations():
        seat = TrialSeat(table, me)
        questions = await walk(TerminalMenu(partial(Actor, seat), monkeypatch), seat)
        check_reached(seat, wanted)
        reached |= {type(request) for request in seat.asked}
        roles.add(role)
        seat.asked = []
        for line, question in questions.items():
            assert await typed_question(Actor(seat), f"{line} {TEXTS.get(line, '')}") == question
        check_reached(seat, wanted)
        on_the_phone = await walk(phone_at(seat, me), seat)
        check_reached(seat, [r for r in wanted if not isinstance(r, acts.Rename)])  # it has a form
        assert on_the_phone.items() - {("hint", None)} <= questions.items()
        buttons = () if seat.view.legal else offered(seat.view).actions
        assert {each.typed for each in buttons if each.enabled and each.typed} <= set(questions)
    assert reached == set(get_args(acts.Request)) - NO_COMMAND
    assert {(True, True, True), (False, True, True), (True, False, False)} <= roles
    assert any(stands_in and not owner for _, owner, stands_in in roles)


async def test_a_spectator_or_a_stalled_seat_is_offered_nothing_that_needs_the_table(monkeypatch):
    seat = TrialSeat(Rig().moves("cast").table, "Ann")
    menu = TerminalMenu(lambda: Actor(seat), monkeypatch)
    seat.view = structs.replace(seat.view, link="stalled")
    assert menu.top() == ["carry on", "quit"]
    seat.view = structs.replace(seat.view, link="ok", me=None)
    assert menu.top() == ["quit"]
