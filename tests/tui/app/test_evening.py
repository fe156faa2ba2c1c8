"""The table's menu and its interruptions, from the first cast to closing time."""

import pytest
from msgspec.structs import replace

from raider_tui.engine.games import make_rules
from raider_tui.engine.moves import Bid, Call
from raider_tui.net.table import acts
from raider_tui.net.table.standings import transfers
from raider_tui.tui.app.dialogs.interruptions import interruption
from tests.tui.table.rig import EIGHT, FOUR, Rig
from tests.tui.typed import actor_at, menu_ids

from .tavern import seated_at

STILL = {"reduced_motion": True}


def offered(rig):
    return menu_ids(actor_at(rig.view))


def test_the_menu_offers_each_person_only_what_they_may_do():
    assert offered(Rig(me=None).moves("cast")) == ["quit"]
    assert offered(Rig(me="Bo").moves("cast")) == ["resign", "name", "quit"]
    assert {"pause", "last_hand", "remove", "close"} < set(offered(Rig().moves("cast", "1x2")))
    assert offered(Rig(dice=1).play_out("Bo"))[:2] == ["rematch", "game"]


async def test_the_owner_pauses_goes_on_and_calls_the_last_hand():
    rig = Rig().moves("cast", "1x1", "1x2", "1x3", "1x4")
    async with seated_at(rig, **STILL) as ann:
        await ann.press("m")
        await ann.sees("It is your turn")
        await ann.press("p")
        await ann.until(lambda: rig.table.paused)
        await ann.press("m", "p")
        await ann.until(lambda: not rig.table.paused)
        await ann.press("m", "l")
        await ann.sees("The game ends after this hand.")
        assert not rig.game.last_hand
        await ann.press("y")
        await ann.until(lambda: rig.game.last_hand)


async def test_an_open_menu_follows_the_game_and_a_loser_tops_up():
    rig = Rig(me="Bo", dice=1, seats=("Ann", "Bo"), clock=0).moves("cast")
    async with seated_at(rig, **STILL) as bo:
        await bo.press("m")
        await bo.sees("Resign")
        rig.act("Ann", acts.CallLastHand())
        rig.moves("total 2", "call")
        await bo.sees("Top up")
        assert rig.table.account("Bo").purse < 2000
        await bo.press("u")
        await bo.until(lambda: rig.table.account("Bo").purse == 2000)


async def test_closing_shows_the_standings_and_who_pays_whom():
    rig = Rig(dice=1).play_out("Cy")
    async with seated_at(rig, **STILL) as ann:
        await ann.press("m", "c", "y")
        await ann.reaches("ClosingScreen")
        owed = transfers(rig.table)["shells"]
        assert len(owed) == 3
        await ann.sees("Cy takes the evening", *(f"{a} pays {b} {n} shell" for a, b, n in owed))
        await ann.press("a")
        await ann.reaches("HomeScreen")


async def test_closing_leaves_out_a_game_that_was_only_begun():
    rig = Rig(dice=1).play_out("Cy")
    rig.act("Ann", acts.Configure(make_rules("cup"))).act("Ann", acts.Start())
    async with seated_at(rig, **STILL) as ann:
        await ann.press("m", "c", "y")
        await ann.sees("Cy takes the evening", "For shells")
        assert "copper" not in ann.text


async def test_a_player_who_is_out_is_asked_once():
    rig = Rig(dice=1).moves("cast")
    async with seated_at(rig, **STILL) as ann:
        rig.moves("fold", "1x1", "call", "cast")
        await ann.sees("You are out", "Watch to the end")
        await ann.press("escape")
        rig.act("Bo", acts.Say("Bad luck"))
        await ann.sees("Bad luck")
        assert type(ann.app.screen).__name__ == "GameScreen"


async def test_the_question_for_a_player_who_is_out_outlasts_the_others_reveals():
    rig = Rig(seats=("Ann", "Bo", "Cy", "Di", "Ed", "Flo"), dice=1).moves("cast")
    async with seated_at(rig, **STILL) as ann:
        rig.moves("fold", "1x1", "call", "cast")
        await ann.sees("Watch to the end")
        question = ann.app.screen
        rig.moves("1x1", "call")
        await ann.pilot.pause()
        assert rig.game.outcome and not rig.game.over and ann.app.screen is question


async def test_a_newcomer_queues_and_a_player_resigns(friends):
    bo = await friends.host(bots=2, rules={"opener": "Bo"})
    bo.ask(acts.Start())
    await bo.runner.wait_for_view(lambda view: view.legal)
    async with seated_at(await friends.join("Ann", bo), **STILL) as ann:
        await ann.sees("You are in: you play from the next game.")
        await ann.press("m", "s")
        await ann.until(lambda: ann.table.members["Ann"].role == "watching")
    async with seated_at(bo, **STILL) as guest:
        await guest.press("q")
        await guest.click("Resign and leave")
        await guest.until(bo.ended.is_set)
        game = bo.view.table.game
        assert "Bo" in game.leaving or not game.in_game("Bo")


async def test_someone_who_resigns_and_leaves_stays_until_their_cup_has_been_lifted(friends):
    bo = await friends.host(rules={"opener": "Bo", "grace": 600})
    cy, ann = await friends.join("Cy", bo), await friends.join("Ann", bo)
    bo.ask(acts.Start())
    await bo.until(lambda: bo.view.legal)
    async with seated_at(ann, **STILL) as guest:
        await guest.press("q")
        await guest.click("Resign and leave")
        await guest.sees("You leave when this hand ends", "Leave at once")
        assert "a call would wait for it" in guest.app.leaving_warning()
        outcomes = []
        bo.subscribe(lambda update: outcomes.append(update.view.table.game.outcome))
        bo.play(Bid(9, 2), bo.view.table.step)
        await cy.until(lambda: cy.view.legal)
        cy.play(Call(), cy.view.table.step)
        await guest.until(ann.ended.is_set)
    outcome = next(filter(None, outcomes))
    assert outcome.how == "call" and set(outcome.shown) == {"Ann", "Bo", "Cy"}


async def test_a_stall_is_explained_and_goes_by_itself():
    rig = Rig().moves("cast")
    async with seated_at(rig, **STILL) as ann:
        rig.link("stalled", missing=("Bo", "Cy"))
        await ann.sees("cannot reach Bo and Cy", "Carry on without them")
        rig.link("ok", missing=())
        await ann.reaches("GameScreen")


async def test_one_of_two_carries_on_when_the_other_is_gone(friends):
    bo = await friends.host(bots=1, rules={"opener": "Bo"})
    session = await friends.join("Ann", bo)
    bo.ask(acts.Start())
    async with seated_at(session, **STILL) as ann:
        await ann.until(lambda: bo.view.legal and "Ann" in ann.table.voters)
        bo.runner.stop()
        await ann.click("Carry on without them")
        await ann.until(lambda: ann.table.parent == bo.view.table.id and ann.view.link == "ok")
        await ann.reaches("GameScreen")


@pytest.mark.parametrize("key", ["enter", "down"])
async def test_a_key_meant_for_the_table_never_answers_a_dialog(monkeypatch, key):
    monkeypatch.setattr("raider_tui.tui.terminal.base_app._REFLEX", 3600)
    rig = Rig().moves("cast")
    async with seated_at(rig, **STILL) as ann:
        rig.link("stalled", missing=("Bo",))
        await ann.reaches("QuestionDialog")
        await ann.pilot.press(key)
        assert ann.app.screen.query_one("Rows").current == "wait"


async def test_the_rules_at_a_table_are_its_own():
    async with seated_at(Rig(wild_ones=True), **STILL) as ann:
        await ann.press("question_mark")
        await ann.sees("At this table ones are wild")
        await ann.press("right")
        await ann.sees("Wild ones yes*")


@pytest.mark.parametrize(("missing", "own"), [(("Bo", "Cy"), False), (("Bo", "Cy", "Di"), True)])
def test_a_stall_promises_no_loss_only_if_the_others_cannot_play_on(missing, own):
    view = Rig().moves("cast").view
    table = view.table.but(voters=("Ann", "Bo", "Cy", "Di"))
    text = interruption(replace(view, table=table, link="stalled", missing=missing)).text
    assert ("your own Wi-Fi" in text, "Nothing is lost" in text) == (own, not own)


@pytest.mark.parametrize("seats", [FOUR[:2], EIGHT])
async def test_a_ledger_that_does_not_fit_says_that_it_scrolls(seats):
    rig = Rig(seats=seats, dice=1).play_out("Ann")
    async with seated_at(rig, **STILL) as ann:
        rig.act("Ann", acts.Close())
        await ann.sees("has closed", "enter Leave")
        await ann.until(lambda: ("↑↓ scroll" in ann.text) == (seats == EIGHT))


def test_the_first_to_resume_is_told_to_wait_for_the_others_and_not_to_check_the_wifi():
    view = Rig().moves("cast").view
    table = view.table.but(voters=("Ann", "Bo", "Cy"))
    view = replace(view, table=table, link="stalled", missing=("Bo", "Cy"))
    question = interruption(view, was_linked=False)
    assert question.title == "Welcome back"
    assert "waits for Bo and Cy to resume" in question.text and "Wi-Fi" not in question.text
