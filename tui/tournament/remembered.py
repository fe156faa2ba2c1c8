"""A tournament's or a night's set-up, as it is kept from one evening to the next."""

from ..last_time import LastEvent, SetupKind, last_setup, remember
from .venue import EventOptions


def kind_of(night: bool) -> SetupKind:
    return "night" if night else "tournament"


def last_event(night: bool) -> EventOptions | None:
    last = last_setup(kind_of(night))
    if not isinstance(last, LastEvent):
        return None
    return EventOptions(last.plan, last.private, last.phones, expected=last.expected, night=night)


def remember_event(setup: EventOptions, wifi: str) -> str | None:
    """Returns a sentence if it could not be kept."""
    if not setup.plan:
        return None
    plan = setup.plan.but(start_at=0)  # no form shows it, so it would start unasked
    last = LastEvent(plan, setup.private, setup.phones, setup.expected)
    return remember(kind_of(plan.night), last, wifi)
