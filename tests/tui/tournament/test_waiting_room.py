"""What the waiting room, which the organiser's screen shares its panes with, says of absence."""

from msgspec import structs

from raider_tui.tui.tournament.waiting_screen import WaitingScreen
from tests.tui.app.tavern import visit
from tests.tui.wall.contest import NAMES, Contest
from tests.tui.wall.test_tournament import with_table


async def test_it_says_who_is_absent_and_waited_for_and_what_was_not_played_out():
    contest = Contest(NAMES[:8], dice=1)
    contest.seat()
    ann, *others = contest.board.entrants
    contest.change(entrants=(structs.replace(ann, connected=False), *others))
    with_table(contest, 0, state="seating", awaited=("Ann",), awaited_until=32)
    async with visit() as guest:
        await guest.app.push_screen(WaitingScreen(contest, lambda _: None))
        await guest.sees("Out of touch: Ann.", "0:32 waiting for Ann")
        contest.change(waiting_for_room=True)
        await guest.sees("waiting for the room", "no clock runs")
        contest.finish()
        with_table(contest, 0, awaited=(), ending="defaulted")
        contest.change(
            standings=tuple(structs.replace(r, marked=True) for r in contest.board.standings)
        )
        await guest.sees("decided by the clock", "* has a game not played out")
