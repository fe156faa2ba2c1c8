"""The one thing that the organiser should do, or wait for, next."""

from typing import NamedTuple

from raider_tui.engine.rules import MIN_SEATS
from raider_tui.engine.text import counted
from raider_tui.engine.tournament.limits import MIN_ENTRANTS
from raider_tui.net.event.tournament.organiser import Organiser

from ..actions.consequences import stale_final
from ..present.tournament import (
    begins_at,
    clock_text,
    duration_text,
    marks_text,
    next_round,
    no_champion_text,
    stage,
)


class NextStep(NamedTuple):
    large: str  # a few words
    detail: str
    action: str = ""  # the command's words, if there is something to do
    typed: str = ""  # the same, for the line modes


def next_step(organiser: Organiser) -> NextStep:
    """With what is amiss in the results, for as long as the organiser can still put it right."""
    step, state, current = _step(organiser), organiser.state, organiser.board.current
    marks = marks_text([each for each in current if each.ending != "corrected"], 2)
    marks, final = marks and f"{marks} Undo or replay it, or let it stand.", stale_final(state)
    detail = " ".join(filter(None, [step.detail, marks, final]))
    return step._replace(detail=detail, typed=f"{final} {step.typed}".strip())


def _step(organiser: Organiser) -> NextStep:
    board, state = organiser.board, organiser.state
    left, playing = organiser.seconds_left(board.deadline), len(state.playing)
    results = "raider-tui results prints the standings, also as --csv and --html."
    if board.phase == "over" and board.night:
        return NextStep(stage(board), results, typed=results)
    if board.phase == "over" and not board.champion:
        return NextStep("No champion", no_champion_text(board), "undo", no_champion_text(board))
    if board.phase == "over":
        return NextStep(f"{board.champion} wins", results, typed=results)
    if board.paused:
        return NextStep("Paused", "Every table and clock is stopped.", "resume", "Type resume.")
    if board.waiting_for_room:
        why = "Too few are in touch, so no clock runs. Check the Wi-Fi, or go on without them."
        typed = "Check the Wi-Fi, or type go on to go on without them."
        return NextStep("Waiting for the room", why, "go on", typed)
    if board.night:
        return _at_night(organiser)
    if organiser.finding_tables:
        wait = clock_text(organiser.seconds_left(begins_at(board)) or 0)
        detail, typed = "People are finding their tables.", "Type start to begin play at once."
        return NextStep(f"Play in {wait}", f"{detail} Start now, or wait.", "start", typed)
    if state.running:
        tables = f"{len(state.running)} of {counted(len(board.current), 'table')} still playing."
        if left is not None:
            return NextStep(f"{clock_text(left)} left", f"{tables} Then the last hand is called.")
        called = all(match.last_hand is not None for match in state.running)
        return NextStep("Last hand" if called else "Let them play", tables)
    if board.phase == "signup" and playing < MIN_ENTRANTS:
        needed = board.start_at or MIN_ENTRANTS
        return NextStep("Sign up", f"{playing} entered. It can start with {needed}.")
    if playing < MIN_SEATS:
        few = "Too few are left for a table: admit someone, or end the tournament."
        return NextStep("Too few left", few, typed=few)
    coming = next_round(board)
    start = f"Start {coming.removeprefix('the ')}"
    typed = f"Type start for {coming}."
    if left is not None:
        return NextStep(f"Next in {clock_text(left)}", f"{start} now, or wait.", "start")
    if board.phase == "break":
        return NextStep(start, "Every result is in.", "start", typed)
    takes = f"It will take about {duration_text(state.plan.estimate(playing))}."
    by_itself = f" It starts by itself at {board.start_at}." if board.start_at else ""
    return NextStep(start, f"{playing} entered.{by_itself} {takes}", "start", typed)


def _at_night(organiser: Organiser) -> NextStep:
    board, here = organiser.board, len(organiser.state.playing)
    if board.phase != "signup":
        left = organiser.seconds_left(board.deadline)
        large = stage(board) if left is None else f"{clock_text(left)} left"
        ending = organiser.state.night.closing
        return NextStep(large, "Each table plays its last hand." if ending else "It runs itself.")
    if here < MIN_SEATS:
        return NextStep("Gathering", f"It can start with {board.start_at or MIN_SEATS}.")
    by_itself = f" It starts by itself at {board.start_at}." if board.start_at else ""
    return NextStep("Start", f"{here} are in.{by_itself}", "start", "Type start to begin.")
