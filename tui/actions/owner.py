"""What a table's owner can do. The table's reducer says whether they may."""

import re

from raider_tui.engine.bots import LEVELS
from raider_tui.engine.errors import BadSetting, IllegalMove, UnreadableMove
from raider_tui.engine.text import clean, keyword, listed
from raider_tui.net.limits import MINUTES
from raider_tui.net.table import acts
from raider_tui.net.table.length import chooses_dice
from raider_tui.net.table.line import overflow

from ..present.rules import solo_ending
from ..present.seats import presence
from ..typed_settings import read_level
from .command import Actor, FollowUp, Option, Order, Power, Section
from .reading import closest
from .rule_lines import games_form, read_game, read_pairs, read_rules, rules_form
from .seat import ONLY_WATCHING, ask

OWNER = Section("Your table", "Its owner", lambda actor: actor.member, ONLY_WATCHING, Power.ALL)

_LEVELS = {
    "easy": "Makes a beginner's mistakes.",
    "normal": "Plays the odds and reads the bids.",
    "hard": "Bluffs well and rarely slips.",
}


def _others(actor: Actor, rest: str) -> FollowUp | None:
    others = (m for m in actor.view.table.members.values() if m.name != actor.view.me)
    options = (
        Option(m.name, m.name, f"{m.level} bot" if m.level else presence(m) or m.role)
        for m in others
    )
    return None if rest else FollowUp("", options)


def _name(actor: Actor, typed: str, words: str) -> str:
    """A name that fits nobody is left for the reducer to refuse."""
    if not typed:
        raise UnreadableMove(f"Nobody was named: type {words} and a name.")
    return closest(typed, actor.view.table.members) or clean(typed, 40)


def _games(actor: Actor, rest: str) -> FollowUp | None:
    ask(actor, acts.Configure(actor.view.table.rules))
    return games_form(actor, rest)


def _house_rules(actor: Actor, rest: str) -> FollowUp | None:
    rules = actor.view.table.rules
    if rest or not ask(actor, acts.Configure(rules)).listed:
        return None
    return rules_form(rules)


def _levels(_: Actor, rest: str) -> FollowUp | None:
    return None if rest else FollowUp("", (Option(n, n.title(), _LEVELS[n], n[0]) for n in LEVELS))


def _how_it_ends(actor: Actor) -> str:
    table = actor.view.table
    if not table.game or not table.running or table.game.open_seats:
        return ""
    tie = ", and a tie shares the pot" if table.rules.money else ""
    return f" The seat with the most dice then wins{tie}."


@OWNER("start", "Start", "n", aliases=("rematch",), power=Power.EVERYDAY)
def rematch(actor: Actor, _: str) -> Order:
    """Play with all who are seated. Once a table has played, anyone else's `start` asks."""
    view = actor.view
    if view.table.number and not view.owns:
        return ask(actor, acts.Ask("start"), listed=False)
    return ask(actor, acts.Start(), label="Rematch" if view.table.game else "")


@OWNER("refuse", "Refuse", "f")
def refuse(actor: Actor, _: str) -> Order:
    """Say no to what has been asked."""
    return ask(actor, acts.Refuse())


@OWNER("skip NAME", "Skip someone", "k", asks=_others, power=Power.EVERYDAY)
def skip(actor: Actor, typed: str) -> Order:
    """Stop waiting for an absent seat. The clock moves for them until they are back."""
    name = _name(actor, typed, "skip")
    cost = f"The clock then plays for {name} until they are back."
    return ask(actor, acts.Skip(name), f"Skip {name}?", cost, label=f"Skip {name}")


@OWNER("stand up NAME", "Stand someone up", "t", asks=_others, power=Power.EVERYDAY)
def stand_up(actor: Actor, typed: str) -> Order:
    """Free an absent seat, with no ban. They keep their purse, and can come back."""
    name = _name(actor, typed, "stand up")
    cost = "They give up this game. " if actor.view.table.in_game(name) else ""
    cost += "They keep their name and purse, and join the line when they are back."
    return ask(actor, acts.StandUp(name), f"Free {name}'s seat?", cost)


@OWNER("game GAME [PRESET]", "Change the game", "g", asks=_games, power=Power.EVERYDAY)
def game(actor: Actor, text: str) -> Order:
    """Another game, or other house rules. For example `game cup`, or `game raider quick ante=2`.
    `clock`, `grace`, `pause`, `open_cups`, `coach`, `bot_talk` and `opener` are kept."""
    table = actor.view.table
    rules = read_game(text, table.rules, usual=lambda key: solo_ending(key) if table.solo else {})
    return ask(actor, acts.Configure(rules))


@OWNER("rules KEY=VALUE", "House rules", aliases=("rule",), asks=_house_rules, power=Power.EVERYDAY)
def house_rules(actor: Actor, text: str) -> Order:
    """Change them between games. For example `rules dice=3 wild_ones=on`."""
    rules = actor.view.table.rules
    typed = read_pairs(text)
    if actor.view.table.minutes and chooses_dice(rules) and "dice" in map(keyword, typed):
        raise BadSetting("The dice are chosen to fit the game's length: type minutes 0 first.")
    return ask(actor, acts.Configure(read_rules(text, rules)))


def _lengths(_: Actor, rest: str) -> FollowUp | None:
    lengths = (Option(str(n), f"{n} minutes" if n else "No limit") for n in (5, 10, 15, 20, 30, 0))
    return None if rest else FollowUp("", lengths)


@OWNER("minutes M", "Length of a game", asks=_lengths, power=Power.EVERYDAY)
def minutes(actor: Actor, typed: str) -> Order:
    """Fit each game to the time that you have. 0 lets it run its course."""
    if not re.fullmatch("[0-9]{1,4}", typed) or int(typed) > MINUTES:
        raise UnreadableMove(f"Type minutes and a whole number from 0 to {MINUTES}.")
    return ask(actor, acts.SetMinutes(int(typed)))


@OWNER("pause", "Pause", "p")
def pause(actor: Actor, _: str) -> Order:
    """Stop the clock for everyone."""
    return ask(actor, acts.Pause())


@OWNER("cancel", "Cancel the game", "z")
def cancel(actor: Actor, _: str) -> Order:
    """Call off a game with no move yet. Nobody wins or pays."""
    return ask(actor, acts.Cancel())


@OWNER("last hand", "Last hand", "l", aliases=("last round",), power=Power.EVERYDAY)
def last_hand(actor: Actor, _: str) -> Order:
    """End the game with the hand in play."""
    table, game = actor.view.table, actor.view.table.game
    label = f"Call the last {game.hand_word if game else 'hand'}"
    cost = f"The game ends after this {label.split()[-1]}.{_how_it_ends(actor)}"
    useful = game and not game.last_hand and (table.begun or (table.in_hand and not table.lot))
    return ask(actor, acts.CallLastHand(), f"{label}?", cost, label=label, listed=useful)


@OWNER("add bot [LEVEL]", "Add a bot", "b", asks=_levels)
def add_bot(actor: Actor, level: str) -> Order:
    """Easy, normal or hard."""
    return ask(actor, acts.AddBot(read_level(keyword(level) or "normal")))


@OWNER("remove NAME", "Remove someone", "x", asks=_others)
def remove(actor: Actor, typed: str) -> Order:
    """A person or a bot. They go when the hand ends."""
    table, name = actor.view.table, _name(actor, typed, "remove")
    order, member = ask(actor, acts.Remove(name)), table.members[name]
    cost = "Their machine cannot join this table again, unless you let them back."
    if member.at:
        cost = "Their phone loses its seat, unless you let them back."
    elif guests := table.people_at(name)[1:]:
        cost += f" The phones on it go too: {listed(guests)}."
    if member.presence != "here":
        cost += " To free the seat with no ban, stand them up instead."
    return order if member.level else order._replace(question=f"Remove {name}?", warning=cost)


@OWNER("let back NAME", "Let someone back", "i", asks=_others)
def let_back(actor: Actor, typed: str) -> Order:
    """They can then join again. So can their machine."""
    name = _name(actor, typed, "let back")
    return ask(actor, acts.Readmit(name), listed=name not in actor.view.table.bots)


@OWNER("owner NAME", "Hand the table over", "h", asks=_others)
def appoint(actor: Actor, typed: str) -> Order:
    """Let someone else run it."""
    name = _name(actor, typed, "owner")
    cost = "They then start, pause, set the rules and remove people in your place."
    return ask(actor, acts.Appoint(name), f"Give the table to {name}?", cost)


@OWNER("night", "Make it a night", "j", aliases=("make it a night",), power=Power.EVERYDAY)
def become_night(actor: Actor, _: str) -> Order:
    """Small tables, where nobody sits out. Everyone is taken along, with nothing to scan."""
    table, addresses = actor.view.table, actor.source.addresses
    if not actor.switch or not addresses or table.reserved:
        raise IllegalMove("Only a laptop that owns a table on the network can make it a night.")
    useful = ask(actor, acts.Close()).listed and overflow(table)
    cost = "Points start afresh, and bots stay behind."
    if table.running and table.begun:
        cost = f"This game ends now.{_how_it_ends(actor)} {cost}"
    return Order(actor.switch.become_night, "", "Make it a night?", cost, listed=useful)


@OWNER("close", "Close the table", "c", power=Power.EVERYDAY)
def close(actor: Actor, _: str) -> Order:
    """End the evening, and settle up."""
    table, cost = actor.view.table, "The evening ends for everyone."
    if table.game and table.running and table.begun:  # a game with no move is cancelled
        fate = "refunded" if table.rules.money else "dropped"
        cost += f" The {table.game.hand_word} in play is {fate}.{_how_it_ends(actor)}"
    return ask(actor, acts.Close(), "Close the table?", cost)
