import pytest

from raider_tui.engine.games import GAMES, make_rules
from raider_tui.tui.present.rule_groups import rule_groups
from raider_tui.tui.settings import load_settings

from .tavern import visit


async def form(guest, key):
    await guest.press(key)
    await guest.reaches("TableForm")
    return guest.app.screen


async def test_solo_is_two_keys_from_home_and_can_be_resumed():
    async with visit() as ann:
        await form(ann, "s")
        await ann.press("enter")
        await ann.reaches("GameScreen")
        table = ann.table
        assert (len(table.bots), table.rules.clock, table.running) == (2, 0, True)
        assert 4 <= table.game.minutes() <= 6
        await ann.press("q")
        await ann.click("Leave, and keep my seat")
        await ann.click("Resume")
        await ann.sees("Resume a game", "Solo Raider Dice")
        await ann.press("enter")
        await ann.reaches("GameScreen")
        assert ann.table.id == table.id


async def test_the_host_gets_the_table_that_the_form_describes():
    async with visit() as ann:
        await form(ann, "h")
        await ann.press("down", "right", "down", "right", "down", "right", "down", *"Inn")
        await ann.press("down", "down", "right", "end", "right", "down", "4")
        await ann.click("Open the table")
        await ann.reaches("LobbyScreen")
        table = ann.table
        assert (table.name, table.private, table.rules.dice) == ("Inn", True, 4)
        assert [table.members[bot].level for bot in table.bots] == ["hard"]
        source = ann.app.controller.source
        await ann.sees(f"raider-tui join {source.addresses[0]} --code {source.code}")


async def test_a_wrong_rule_is_explained_and_opens_no_table():
    async with visit() as ann:
        screen = await form(ann, "s")
        assert "Dice in each cup" not in ann.words
        await ann.click("folded away")
        await ann.click("Dice in each cup")
        await ann.press("9", "9", "enter")
        await ann.sees("dice cannot be")
        assert ann.app.screen is screen
        await ann.press("backspace", "backspace", "2")
        assert screen.plan.rules.dice == 2


async def test_the_mouse_turns_a_dial_and_the_arrows_stop_at_its_end():
    async with visit() as ann:
        screen = await form(ann, "s")
        await ann.click("› A cup each")
        alone = make_rules("cup", changes={"clock": 0, "rounds": 12})
        await ann.until(lambda: screen.plan.rules == alone)
        await ann.press("down", "down", *["left"] * 4)
        assert screen.plan.bots == 1


@pytest.mark.parametrize("game", GAMES)
async def test_every_house_rule_is_explained_whole_at_80_columns(game):
    async with visit(size=(80, 29)) as ann:
        await form(ann, "h")
        await ann.press(*["right"] * list(GAMES).index(game))
        await ann.press("end", "right")
        await ann.sees("Dice in")
        seen = ann.words
        await ann.press(*["down"] * 8)
        seen += ann.words
        await ann.press("end")
        await ann.sees("Time", "Grace", "The table")
        seen += ann.words
        assert "…" not in seen
        for setting in GAMES[game].rules_type.settings().values():
            assert setting.about in seen


@pytest.mark.parametrize(("typed", "name"), [("", "Player"), ("Zoë", "Zoë")])
async def test_a_new_player_is_two_keys_from_a_game_and_may_give_a_name(typed, name):
    async with visit(name=None) as guest:
        await form(guest, "s")
        if typed:
            await guest.press("end", "up", *typed)
        await guest.press("enter")
        await guest.reaches("GameScreen")
        assert (guest.view.me, load_settings().name) == (name, typed)


@pytest.mark.parametrize("game", GAMES)
def test_every_house_rule_is_in_one_short_group(game):
    rules = GAMES[game].rules_type
    groups = rule_groups(rules).values()
    assert sorted(each.key for group in groups for each in group) == sorted(rules.settings())
    assert max(map(len, groups)) <= 6


async def test_a_length_chooses_the_dice_or_takes_the_place_of_the_rounds():
    async with visit() as ann:
        screen = await form(ann, "s")
        await ann.press("end", "up", "right", "right")
        await ann.sees("10 minutes", "for 3 seats, with 5 dice each")
        await ann.press("home", "right")
        await ann.sees("Pass the Cup", "About 10 minutes")
        await ann.press("end", "up", "left", "left")
        assert screen.plan.rules.rounds == 12
        await ann.press("left", "enter")
        await ann.reaches("GameScreen")
        assert (ann.table.minutes, ann.table.rules.rounds) == (60, 0)
