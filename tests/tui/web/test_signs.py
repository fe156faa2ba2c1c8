"""What makes a person on a phone in touch, in simulated time."""

import math

from raider_tui.tui.web import limits
from raider_tui.tui.web.signs import SignsOfLife

GRACE = 45


def lost_at(signs, start, taken=lambda now: None):
    """When the ticks of a server would first find them out of touch."""
    now = start
    while now < start + 600:
        signs.tick(now, taken(now))
        if not signs.pulse.in_touch(now):
            return now
        now += limits.TICK
    return math.inf


def test_nobody_is_in_touch_until_heard():
    assert lost_at(SignsOfLife(), 0) == 0


def test_a_page_may_lose_one_sign_and_is_missed_within_six_seconds():
    signs = SignsOfLife()
    signs.page_shown("a", 100)
    assert 104 < lost_at(signs, 100) <= 106


def test_a_seat_is_absent_as_soon_as_its_last_tab_is_hidden():
    signs = SignsOfLife()
    signs.page_shown("dead", 0)
    for tab in ("a", "b"):
        signs.page_shown(tab, 10)
    signs.page_hidden("a", 11)
    assert signs.pulse.in_touch(11)
    signs.page_hidden("b", 12)
    assert not signs.pulse.in_touch(12)
    signs.page_shown("a", 13)
    assert signs.pulse.in_touch(13)


def test_a_program_is_there_while_its_stream_takes_data():
    assert lost_at(SignsOfLife(), 0, lambda now: now - now % limits.BEAT) == math.inf
    assert lost_at(SignsOfLife(), 0, lambda now: now if now < 30 else None) == 30
    dead = SignsOfLife()
    assert 30 < lost_at(dead, 0, lambda now: min(now, 30)) <= 40
    assert dead.pulse.heard == 30  # from which its clock is counted


def test_a_program_with_no_stream_is_there_for_grace_after_a_line():
    signs = SignsOfLife()
    signs.program_line(10, GRACE)
    assert GRACE <= lost_at(signs, 10) - 10 <= GRACE + 6


def test_a_line_does_not_hide_a_dead_stream():
    signs = SignsOfLife()
    signs.tick(9, 9)
    signs.program_line(10, GRACE)
    assert lost_at(signs, 10, lambda now: 10) <= 20


def test_a_hidden_tab_does_not_speak_for_a_program():
    signs = SignsOfLife()
    signs.tick(0, 0)
    signs.page_shown("a", 1)
    signs.page_hidden("a", 2)
    assert signs.pulse.in_touch(2)


def test_the_browser_that_lost_a_seat_does_not_keep_it_in_touch():
    signs = SignsOfLife()
    signs.page_shown("old", 0)
    signs.program_line(0, GRACE)
    signs.arrive(1)
    signs.page_shown("new", 1)
    signs.page_hidden("new", 2)
    assert lost_at(signs, 2) == 2


def test_a_page_that_flickers_cannot_flood_the_log():
    signs, changes = SignsOfLife(), []
    signs.pulse.subscribe(lambda: changes.append(1))
    for step in range(1000):
        signs.page_shown("a", step / 100)
        signs.page_hidden("a", step / 100)
    assert len(changes) < 30
    assert lost_at(signs, 10) <= 16
