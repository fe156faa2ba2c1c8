"""A tournament's or a night's set-up, as it is kept from one evening to the next."""

from ..last_time import LastEvent, SetupKind, last_setup, remember
from .venue import Setup


def _kind(night: bool) -> SetupKind:
    return "night" if night else "tournament"


def last_event(night: bool) -> Setup | None:
    last = last_setup(_kind(night))
    if not isinstance(last, LastEvent):
        return None
    return Setup(last.plan, last.private, last.phones, expected=last.expected, night=night)


def remember_event(setup: Setup) -> str | None:
    """Returns a sentence if it could not be kept."""
    if not setup.plan:
        return None
    plan = setup.plan.but(start_at=0)  # no form shows it, so it would start unasked
    return remember(_kind(plan.night), LastEvent(plan, setup.private, setup.phones, setup.expected))
