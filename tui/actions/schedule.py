"""How an organiser changes an event's plan: time, rounds, seats and the game."""

import re
from functools import partial

from raider_tui.engine.errors import UnreadableMove
from raider_tui.engine.games import AnyRules
from raider_tui.engine.tournament import events
from raider_tui.engine.tournament.plan import usual_preset

from ..present.rules import variety
from .command import Actor, FollowUp, Option, Order, Power
from .organiser import ORGANISER, record, second_entrant
from .reading import two_entrants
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
    state = ORGANISER.of(actor).state
    done = f"There are now {state.plan.rounds + 1} rounds."
    question = "Play another round? The champion may change." if state.phase == "over" else ""
    return record(actor, events.RoundAdded(), done, question)


_partners = partial(second_entrant, "With whom does {} change tables?")


@ORGANISER("swap NAME = OTHER", "Swap seats", "w", asks=_partners, subject="person")
def swap(actor: Actor, text: str) -> Order:
    """They change tables. Neither table may have had a move."""
    organiser = ORGANISER.of(actor)
    one, other = two_entrants(organiser.state, text, "swap NAME = OTHER")
    event = events.Swapped(one.number, other.number, (organiser.new_id(), organiser.new_id()))
    order = record(actor, event, f"{one.name} and {other.name} change tables.")
    organiser.check_unplayed(one.number, other.number)
    return order


def _house_rules(actor: Actor, rest: str) -> FollowUp | None:
    rules = ORGANISER.of(actor).board.rules
    _change_to(actor, rules)
    return None if rest else rules_form(rules)


@ORGANISER("game GAME [PRESET]", "Change the game", "c", asks=games_form, power=Power.EVERYDAY)
def event_game(actor: Actor, text: str) -> Order:
    """For tables that open from now on. The clocks and the coach stay as they are."""
    plan = ORGANISER.of(actor).state.plan
    return _change_to(actor, read_game(text, plan.rules, partial(usual_preset, plan.night)))


@ORGANISER("rules KEY=VALUE", "House rules", "h", asks=_house_rules, power=Power.EVERYDAY)
def event_rules(actor: Actor, text: str) -> Order:
    """For tables that open from now on."""
    return _change_to(actor, read_rules(text, ORGANISER.of(actor).board.rules))


def _change_to(actor: Actor, rules: AnyRules) -> Order:
    done = f"Tables that open from now on play {variety(rules)}."
    return record(actor, events.RulesChanged(rules), done)
