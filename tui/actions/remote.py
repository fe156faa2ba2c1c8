"""Lending the laptop's commands to a phone, and taking them back."""

from functools import partial

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.text import clean

from .command import Actor, FollowUp, Option, Order, PhoneLink, Power, Section
from .reading import closest

REMOTE = Section(
    "The remote",
    "Whoever runs it, with phones on",
    lambda actor: actor.remote if actor.remote and actor.remote.most else None,
    "The remote is for a table that this laptop owns, or its event, with phones on.",
    Power.ALL,
)
_SHOW = "The first phone to open this can do all that this laptop can, so let nobody else scan it."


@REMOTE("remote", "Give a phone the remote")
def remote(actor: Actor, _: str) -> Order:
    """A one-time link for your own phone. It gives that phone all of this laptop's commands."""
    link = REMOTE.of(actor).link
    return Order(lambda: PhoneLink("remote", "The remote", link(), _SHOW))


def _heirs(actor: Actor, rest: str) -> FollowUp | None:
    text = "They can then start, change the game and end."
    return None if rest else FollowUp(text, [Option(name, name) for name in REMOTE.of(actor).heirs])


@REMOTE("remote to NAME", "Hand the remote on", asks=_heirs, power=Power.EVERYDAY)
def hand_on(actor: Actor, typed: str) -> Order:
    """Let another phone start and end. It is for a TV table or a night where no link was used."""
    control = REMOTE.of(actor)
    if not (name := closest(typed, control.heirs)):
        raise IllegalMove(f'The remote cannot go to "{clean(typed, 40)}": name a phone in touch.')
    return Order(partial(control.hand_to, name), f"{name} has the remote.")


@REMOTE("remote off", "Turn the remote off")
def remote_off(actor: Actor, _: str) -> Order:
    """Take it from whichever phone has it. A link that has not been used stops working too."""
    control = REMOTE.of(actor)
    question = f"{control.holder} has the remote. Turn it off?" if control.holder else ""
    return Order(control.take_back, "The remote is off.", question, listed=control.holder)
