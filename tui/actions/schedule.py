"""How an organiser changes an event's plan: time, rounds, seats and the game."""

import re
from functools import partial

from raider_tui.engine.errors import IllegalMove, UnreadableMove
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.plan import usual_preset

from ..present.rules import variety
from .command import Actor, FollowUp, Option, Order, Power
from .organiser import ORGANISER, organiser_of, record
from .reading import named_entrant, two_entrants
from .rule_lines import games_form, read_game, read_rules, rules_form

__all__ = ["ORGANISER"]  # with these commands in it too
_MINUTES = re.compile(r"([0-9]{1,4}) ?(m|mins?|minutes?)?", re.I)


def _lengths(_: Actor, rest: str) -> FollowUp | None:
    lengths = (Option(f"{n} minutes", f"{n} minutes") for n in (2, 5, 15, 30, 60))
    return None if rest else FollowUp("", lengths)


@ORGANISER("add N minutes", "Add time", "t", asks=_lengths, power=Power.EVERYDAY)
def add_minutes(actor: Actor, text: str) -> Order:
    """To a night, a round or a break."""
    if not (found := _MINUTES.fullmatch(text)):
        raise UnreadableMove("Type add 5 minutes, or add round.")
    return record(actor, events.Extended(int(found[1])), "The time is added.")


@ORGANISER("add round", "Add a round", "r")
def add_round(actor: Actor, _: str) -> Order:
    """One more before the final."""
    state = organiser_of(actor).state
    done = f"There are now {state.plan.rounds + 1} rounds."
    question = "Play another round? The champion may change." if state.phase == "over" else ""
    return record(actor, events.RoundAdded(), done, question)


def _partners(actor: Actor, rest: str) -> FollowUp | None:
    listed = organiser_of(actor).state.entrants.values()
    if not (first := named_entrant(listed, rest)):
        return None
    options = (Option(f"#{first.number} = #{e.number}", e.name) for e in listed)
    return FollowUp(f"With whom does {first.name} change tables?", options)


@ORGANISER("swap NAME = OTHER", "Swap seats", "w", asks=_partners, subject="person")
def swap(actor: Actor, text: str) -> Order:
    """They change tables. Neither table may have had a move."""
    organiser = organiser_of(actor)
    one, other = two_entrants(organiser.state, text, "swap NAME = OTHER")
    organiser.check_swap(one.number, other.number)
    done = f"{one.name} and {other.name} change tables."
    return Order(partial(organiser.swap, one.number, other.number), done)


def _games(actor: Actor, rest: str) -> FollowUp | None:
    return games_form(rest)


def _house_rules(actor: Actor, rest: str) -> FollowUp | None:
    rules = organiser_of(actor).board.rules
    _change_to(actor, events.RulesChanged(rules))
    return None if rest else rules_form(rules)


@ORGANISER("game GAME [PRESET]", "Change the game", "c", asks=_games, power=Power.EVERYDAY)
def event_game(actor: Actor, text: str) -> Order:
    """For tables that open from now on. The clocks and the coach stay as they are."""
    plan = organiser_of(actor).state.plan
    rules = read_game(text, plan.rules, partial(usual_preset, plan.night))
    return _change_to(actor, events.RulesChanged(rules))


@ORGANISER("rules KEY=VALUE", "House rules", "h", asks=_house_rules, power=Power.EVERYDAY)
def event_rules(actor: Actor, text: str) -> Order:
    """For tables that open from now on."""
    rules = read_rules(text, organiser_of(actor).board.rules)
    return _change_to(actor, events.RulesChanged(rules))


def _change_to(actor: Actor, change: events.RulesChanged) -> Order:
    if organiser_of(actor).state.final:
        raise IllegalMove("The final has been seated, so the game cannot change.")
    return record(actor, change, f"Tables that open from now on play {variety(change.rules)}.")
