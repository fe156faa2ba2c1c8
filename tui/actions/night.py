"""What someone can do about their own part in a night."""

from functools import partial

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.names import new_name
from raider_tui.engine.tournament.entrants import NOT_ADMITTED

from .command import Actor, FollowUp, Order, Section

AT_A_NIGHT = Section(
    "Your seat",
    "At a night",
    lambda actor: actor.entry if actor.entry and actor.entry.board.night else None,
    "That is for someone who has entered a night.",
)
OWN_LAPTOP = Section(
    "Your seat",
    "At a night's own laptop",
    lambda actor: actor.own_player,
    "Only the laptop that runs a night does that: use raider-tui join.",
)


@AT_A_NIGHT("rest", "Rest", "z")
def rest(actor: Actor, _: str) -> Order:
    """Sit out from the next game. You keep your points."""
    entry = AT_A_NIGHT.of(actor)
    if entry.entrant.resting or entry.entrant.status != "playing":
        raise IllegalMove("You are not being dealt in as it is: type back to play again.")
    done = "You rest when this game is over for you." if entry.assigned else ""
    return Order(partial(entry.rest, True), done, listed=entry.ongoing)


@AT_A_NIGHT("back", "Deal me in", "b")
def come_back(actor: Actor, _: str) -> Order:
    """Play again after a rest."""
    entry = AT_A_NIGHT.of(actor)
    # A tap wakes a seat that has timed out, and must not also end a rest that was asked for.
    dozing = entry.assigned and actor.member and actor.member.timeouts
    if entry.entrant.status != "playing" and not entry.entrant.may_return:
        raise IllegalMove(NOT_ADMITTED)
    if dozing or not (entry.entrant.resting or entry.entrant.may_return):
        raise IllegalMove("You are not resting.")
    return Order(partial(entry.rest, False), listed=entry.ongoing)


def _own_name(actor: Actor, rest: str) -> FollowUp | None:
    _check_may_play(actor)
    text = "Your dice will show on this screen, so play on a phone if it is the TV. Your name?"
    return None if rest else FollowUp(text, value=OWN_LAPTOP.of(actor).name)


@OWN_LAPTOP("play NAME", "Play on this laptop", "j", asks=_own_name)
def play(actor: Actor, typed: str) -> Order:
    """Enter the night yourself."""
    own = OWN_LAPTOP.of(actor)
    _check_may_play(actor)
    if not (typed or own.name):
        raise IllegalMove("Type play and your name.")
    return Order(partial(own.enter, new_name(typed or own.name)))


def _check_may_play(actor: Actor) -> None:
    if actor.entry and not actor.entry.ended.is_set():
        raise IllegalMove(f"{actor.entry.me} is playing on this laptop already.")
    if actor.feed and actor.feed.board.phase == "over":
        raise IllegalMove("The night is over.")
