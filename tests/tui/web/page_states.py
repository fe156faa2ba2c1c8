"""Each state of the page, as the scene that the server would send for it."""

import time
from types import SimpleNamespace

from msgspec import structs, to_builtins

from raider_tui.net.crowd import CrowdScores
from raider_tui.net.event.tournament.board import BoardAward, BoardNight
from raider_tui.net.table import acts
from raider_tui.tui.lessons import LESSONS
from raider_tui.tui.lessons.tutor import Tutor
from raider_tui.tui.present.tournament import next_for
from raider_tui.tui.web.cup_scene import cup_scene
from raider_tui.tui.web.practice import PracticeTable
from raider_tui.tui.web.room import room_scene
from raider_tui.tui.web.scene import table_scene
from raider_tui.tui.web.seat_scene import seat_scene
from raider_tui.tui.web.showing import public
from raider_tui.tui.web.story import Story
from raider_tui.tui.web.waiting import wait_scene
from tests.tui.table.rig import Rig
from tests.tui.wall.contest import NAMES, Contest

from .browser import IPHONE, SIDEWAYS, SMALL, SMALL_SIDEWAYS

SIZES = (SMALL, IPHONE, (390, 720), SIDEWAYS, SMALL_SIDEWAYS)
THREE = ("Ann", "Bo", "Cy")
EIGHT = (*THREE, "Bartholomew Rigg", "Zoë", "Wilhelmina", "骰子骰子", "Gus")
CROWDED = "a bid and a verdict, of eight"  # the one state in which the seats may have to scroll
_SHOW = """([scene, event]) => {
  state.scene = scene;
  document.dispatchEvent(new Event(event));
}"""


class Table:
    """A table as Bo's phone has followed it."""

    def __init__(self, game="raider", seats=THREE, me="Bo", **rules):
        self.rig = Rig(game, seats, me, **rules)
        self._story = Story(self.rig, me, 30)
        self.rig.subscribe(lambda update: self._story.note(update.change))

    def after(self, *moves):
        self.rig.moves(*moves)
        return self

    def asked(self, name, act):
        self.rig.act(name, act)
        return self

    def scene(self):
        view = self.rig.view
        view = structs.replace(view, deadline=view.deadline and time.monotonic() + 45)
        shared = {"crowd": {"board": None}, **self._story.parts(view)}
        if not view.me:
            return {**table_scene(public(view)), **shared}
        seat = {"name": view.me, "trust": "", "code": "ABC123", **seat_scene(view)}
        shared["cup"] = cup_scene(view)
        return {**table_scene(view), **shared, **wait_scene(view, None, {}), "seat": seat}


def _lobby(seats):
    return Table(seats=seats).asked("Ann", acts.Cancel()).scene()


def _lesson(game, cards_read, *moves):
    rig = Rig(game, ("Bo", "Mags", "Finn"), "Bo", **LESSONS[game].rules, clock=0).moves("cast")
    table = PracticeTable(rig, Tutor(LESSONS[game]), lambda: None)
    for _ in range(cards_read):
        table.obey("next", 0)
    rig.moves(*moves)
    return table.scene(_lobby(THREE))


def states():
    """By name, in the order of an evening."""
    yield "lobby", _lobby(THREE)
    yield "lobby of eight", _lobby(EIGHT)
    yield "lesson, reading", _lesson("dudo", 1)
    yield "lesson, to raise or call", _lesson("raider", 3, "2x3", "2x4", "2x6")
    yield (
        "lesson, the cup is offered",
        _lesson("cup", 3, "1x2", *("wait", "take", "1x3"), "wait", "take", "1x4"),
    )
    yield "lesson, verdict", _lesson("raider", 3, "2x3", "2x4", "5x6", "call")
    beaten = Rig(seats=("Bo", "Mags"), me="Bo", dice=1)
    against_a_bot = PracticeTable(beaten, None, lambda: None)
    beaten.play_out("Mags")
    yield "beaten by a bot", against_a_bot.scene(_lobby(THREE))
    for size, seats in (("three", THREE), ("eight", EIGHT)):
        table = Table(seats=seats, wild_ones=True).after("cast")
        yield f"another's turn of {size}", table.scene()
        yield f"turn of {size}", table.after("2x3").scene()
        yield f"verdict of {size}", table.after("call").scene()
        yield f"turn after a verdict of {size}", _next_turn(table).scene()
    lost_by_ann = Table(seats=EIGHT).after("cast", "40x6", "call", "cast", "2x3")
    yield CROWDED, lost_by_ann.scene()
    yield "no opening on ones", Table("dudo", opener="Bo").after("cast").scene()
    yield "a lower raise", Table("dudo").after("cast", "4x6").scene()
    yield "a standing lower raise", Table("dudo", EIGHT, "Cy").after("cast", "9x6", "5x1").scene()
    yield "duel", Table(seats=THREE[:2], dice=1).after("cast", "total 6").scene()
    cup = Table("cup", EIGHT).after("cast", "2x4")
    yield "the cup is offered", cup.scene()
    yield "holding the cup", cup.after("wait", "take").scene()
    yield "a call out of turn", cup.after("3x4", "wait", "take", "reroll 1 2", "4x4").scene()
    yield "verdict on the cup", cup.after("Bo: call").scene()
    out = Table(seats=EIGHT, dice=1).after("cast", "1x3", "fold", "8x6", "call", "cast", "1x2")
    yield "out", out.scene()
    late = Table(seats=EIGHT[2:]).after("cast", "2x3")
    late.rig.arrive("Bo")
    yield "late", late.scene()
    yield "watching", Table(seats=EIGHT, me=None).after("cast", "2x3").scene()
    for size, seats in (("three", THREE), ("eight", EIGHT)):
        over = Table(seats=seats, dice=1)
        over.rig.play_out("Ann")
        yield f"winner of {size}", over.scene()
    yield "a change of game", over.asked("Ann", acts.Configure(cup.rig.table.rules)).scene()
    yield from _event_states()


def _event_states():
    contest = Contest()
    yield "sign-up", _entrant(contest)
    others = [name for name in NAMES if name != "Bo"]
    on_show, *_ = contest.seat([others[:4], others[4:8]])
    yield "a round without a table", _entrant(contest, on_show.moves("2x3").view)
    contest.finish()
    contest.change(announcement="Pizza is here")
    yield "a break", _entrant(contest)
    contest.change(phase="over", champion="Marguerite", deadline=None, announcement="")
    yield "the champion", _entrant(contest)
    night = Contest()
    night.change(night=BoardNight())
    on_show, *_ = night.seat([others[:4], others[4:8]])
    yield "free at a night", _entrant(night, on_show.moves("2x3").view)
    award = BoardAward("Sharpest caller", ("Ann",), "right in 7 of 9 calls")
    night.finish()
    ended = BoardNight(winners=("Cy",), awards=(award,) * 4)
    night.change(phase="over", night=ended, deadline=None)
    yield "the end of a night", _entrant(night)


def _entrant(contest, on_show=None):
    """Bo has no table. `on_show` is the view of one that he watches."""
    board = contest.board
    entry = SimpleNamespace(
        board=board, me="Bo", entrant=board.entrants[1], assigned=None, error=None, connected=True
    )
    showing = SimpleNamespace(feed=contest, tournament=board, join_help=list, crowd=CrowdScores())
    scene = room_scene(showing, SimpleNamespace(choices=list), {})
    seat = {"name": "Bo", "trust": "", "next": next_for(entry), "may_guess": True}
    table = table_scene(public(on_show)) if on_show else {}
    return {**table, **scene, **wait_scene(None, entry, scene["event"]), "seat": seat}


def _next_turn(table):
    """Round to Bo, who has not moved since the verdict, with a bid to beat if he does not open."""
    table.after("cast")
    while table.rig.game.turn != "Bo":
        table.after(str(table.rig.game.legal_moves(table.rig.game.turn)[0]))
    return table


async def show(page, scene, event="arrived"):
    await page.evaluate(_SHOW, [to_builtins(scene), event])
