"""Talk, the coach, and keeping a cup from the neighbours."""

import pytest
from textual import events

from raider_tui.net.table import acts
from raider_tui.tui.table.screen import TableScreen
from raider_tui.tui.table.view import PEEK, Overlay
from raider_tui.tui.widgets.dialog import TextDialog
from tests.screenshots.camera import lines_of

from .rig import Rig, seated, settle


def to_move(seed=1, **rules):
    return Rig(opener="Di", cocked=0, seed=seed, **rules).moves("cast", "5x4")


async def test_talk_is_text_and_never_a_move():
    rig = to_move()
    async with seated(rig) as ann:
        await ann.type("t", "[/]fold 骰子")
        assert rig.recent[-1].act == acts.Say("[/]fold 骰子") and "[/]fold 骰子" in ann.text
    assert rig.game.turn == "Ann"


async def test_keys_typed_before_the_box_has_opened_go_into_it():
    rig = to_move()
    async with seated(rig) as ann:
        await ann.wait(1)
        for character in "tfrq":
            ann.app.post_message(events.Key(character, character))
        await settle(ann.pilot)
        assert ann.screen.query_one("Input").value == "frq"
        await ann.press("escape")
        assert not ann.screen.query("Input") and not ann.app.asked
    assert rig.game.turn == "Ann" and not rig.game.caller


async def test_talk_outlasts_a_short_log_which_scrolls_back():
    rig = Rig().moves("cast")
    async with seated(rig) as ann:
        rig.act("Cy", acts.Say("bluffer")).moves("1x2", "1x3", "1x4", "1x5", "1x6", "2x2")
        await ann.wait(1)
        assert "Cy: bluffer" in ann.text
        await ann.wait(5)
        assert "bluffer" not in ann.text
        await ann.press("pageup")
        assert "Cy says: bluffer" in ann.text
        await ann.click("newer")
        assert "bluffer" not in ann.text


async def test_all_of_the_longest_remark_can_be_read_in_the_shortest_log():
    rig = Rig().moves("cast").act("Cy", acts.Say(f"First {'words ' * 30}last"))
    async with seated(rig) as ann:
        assert "last" in ann.text and "First" not in ann.text
        await ann.press("pageup", "pageup")
        assert "First" in ann.text
        await ann.press(*["pageup"] * 9)
        assert "Game 1 starts" in ann.text
        await ann.press("pagedown")
        assert "Game 1 starts" not in ann.text


async def test_the_coach_gives_the_chance_of_both_bids():
    rig = to_move()
    async with seated(rig) as ann:
        standing = rig.game.chance(rig.game.bid, rig.cup("Ann"))
        chosen = rig.game.chance(ann.screen.input.picker.move, rig.cup("Ann"))
        assert f"true {standing:.0%} of the time, given your cup" in ann.text
        assert f"{chosen:.0%} true" in ann.text and standing != chosen


async def test_a_hint_sets_the_picker_and_goes_with_its_turn():
    rig = Rig().moves("cast")
    async with seated(rig) as ann:
        await ann.press("h")
        assert "Coach: " in ann.note and ann.screen.input.picker.claim.words in ann.note
        rig.time_up()
        await ann.wait()
        assert not ann.note


async def test_the_coach_can_be_turned_off_by_the_table_or_the_player():
    for table, own, why in ((False, True, "at this table"), (True, False, "in your settings")):
        async with seated(to_move(coach=table), coach=own) as ann:
            assert "%" not in ann.text and "hint" not in ann.text
            await ann.press("h")
            assert why in ann.note


async def test_the_typed_help_keeps_its_two_columns():
    async with seated(Rig().moves("cast")) as ann:
        await ann.press("/", *"help", "enter")
        await ann.wait()
        page = ann.app.screen.query_one("Scroller Static")
        assert page.size.height == len(ann.app.screen.text.split("\n"))


async def test_the_costliest_moves_after_a_game():
    rig = Rig(seats=("Ann", "Bo"), dice=2)
    async with seated(rig) as ann:
        rig.moves("cast", "4x1", "call", "cast", "fold")
        await ann.wait(20)
        await ann.click("hint")
        assert isinstance(ann.app.screen, TextDialog)
        review = ann.app.screen.text.plain
        assert "You bid 4 ones" in review and "A fold is a sure loss" in review
        await ann.press("enter")
        await ann.press("enter", after=0.1)
        assert ann.app.screen is ann.screen and rig.table.number == 1


async def test_a_covered_cup_leaves_no_trace_of_its_dice():
    screens = []
    for seed in (1, 2):
        async with seated(to_move(seed)) as ann:
            await ann.wait(0.5)
            uncovered = list(lines_of(ann.app))
            await ann.press("space", after=0)
            screens.append((uncovered, list(lines_of(ann.app))))
            await ann.click("covered")
            assert not ann.screen.table.covered
    assert screens[0][0] != screens[1][0] and screens[0][1] == screens[1][1]


async def test_the_hidden_cup_setting_covers_it_again_after_a_peek():
    async with seated(to_move(), hidden_cup=True) as ann:
        assert "covered: space to look" in ann.text
        await ann.press("space")
        assert "given your cup" in ann.text
        await ann.wait(PEEK)
        assert "covered: space to look" in ann.text and "given your cup" not in ann.text


async def test_help_lists_what_can_be_typed_in_columns():
    async with seated(to_move()) as ann:
        await ann.press("slash")
        ann.screen.query_one("Input").value = "help"
        await ann.press("enter")
        assert f"{'say TEXT':30}Talk to the table." in ann.text


@pytest.mark.parametrize("key", ["z", "я", "x", "s"])
async def test_a_key_that_does_nothing_on_your_turn_says_so(key):
    rig = Rig(opener="Di").moves("cast", "2x3")
    async with seated(rig) as ann:
        await ann.press(key)
        assert ann.note and ann.note in ann.text and rig.game.bidder == "Di"


@pytest.mark.parametrize("key", ["up", "left", "4", "plus", "f"])
async def test_so_does_a_key_of_the_picker_when_there_is_no_bid_to_pick(key):
    async with seated(Rig("cup", me="Bo").moves("cast", "1x2", "wait")) as bo:
        await bo.press(key)
        assert bo.note


async def test_a_stray_key_out_of_turn_is_let_pass():
    async with seated(Rig(me="Bo").moves("cast")) as bo:
        await bo.press("z", "up")
        assert not bo.note


async def test_a_long_error_hides_no_dice():
    async with seated(Rig(clock=0).moves("cast")) as ann:
        await ann.press("/")
        before = ann.text.splitlines()
        ann.screen.query_one("Input").value = "rules duel=" + "a very long word " * 3
        await ann.press("enter")
        assert len(ann.note) > 78 and ann.note.split()[-1] in ann.text
        assert ann.text.splitlines()[2:-1] == before[2:-1]


async def test_a_question_that_the_coach_cannot_answer_gets_a_note():
    async with seated(Rig().moves("cast")) as ann:
        await ann.type("/", "odds")
        assert "No bid stands" in ann.note


async def test_the_review_sizes_a_mistake_in_plain_words():
    rig = Rig(seats=("Ann", "Bo"), dice=1).moves("cast")
    async with seated(rig) as ann:
        await ann.type("/", "total 12")
        rig.moves("call")
        await ann.wait(20)
        await ann.press("h")
        page = ann.app.screen.text.plain
        assert "mistake" in page and "of a die" not in page


async def test_someone_who_only_watches_is_not_seated_by_the_main_key():
    rig = Rig(me="Eve").arrive("Eve").act("Eve", acts.Sit(False))
    async with seated(rig) as eve:
        await eve.press("enter", "enter")
        assert rig.table.members["Eve"].role == "watching" and "s: Queue for a seat" in eve.text
        await eve.press("s")
    assert rig.table.members["Eve"].role == "queued"


async def test_talk_that_the_log_leaves_out_is_not_shown_over_the_keys():
    class Deaf(Overlay):
        def news(self, change, me):
            return []

    rig = Rig().moves("cast")
    async with seated(rig, screen=TableScreen(rig, Deaf())) as ann:
        rig.act("Bo", acts.Say("yarr"))
        await ann.wait()
        assert "yarr" not in ann.text
