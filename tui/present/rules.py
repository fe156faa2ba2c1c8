"""A table's rules in a few words, for menus, headers and help."""

from functools import lru_cache

from raider_tui.engine.games import AnyRules, game_of, make_rules
from raider_tui.engine.text import listed

from .games import presenter_type
from .games.base import Guide

_MANNERS = ("clock", "grace", "pause", "coach", "opener", "open_cups", "window", "bot_talk")
_PLAY_TWISTS = {"wild_ones": "ones are wild", "rake": "the house keeps {}%"}
_TABLE_TWISTS = {
    "open_cups": "cups are shown after every hand",
    "coach": "no coach",
    "bot_talk": "bots keep quiet",
    "opener": "{} goes first",
    "grace": "{} s to reconnect",
    "pause": "{} s reveals",
}


@lru_cache(16)
def guide(rules: AnyRules) -> Guide:
    return presenter_type(rules).guide_for(rules)


def primer(rules: AnyRules) -> list[str]:
    timeout = rules.clock and guide(rules).timeout
    clock = f"A turn has {rules.clock:g} seconds. When they run out, you {timeout}."
    return [*guide(rules).primer, *filter(None, [raise_text(rules), clock if timeout else ""])]


def raise_text(rules: AnyRules) -> str:
    """Empty for a game without bids."""
    return f"A raise is {game_of(rules).raise_rule}." if guide(rules).orders else ""


@lru_cache(16)
def house_rules(rules: AnyRules) -> tuple[str, ...]:
    """What a player must keep in view, most telling first."""
    shows = presenter_type(rules)
    found = shows.house_rules(rules)
    if rules.money:
        found += shows.stakes(rules)
        found += [f"rake {rules.rake}%"] if rules.rake else []
    return (*found, "open cups") if rules.open_cups else tuple(found)


def stakes_text(rules: AnyRules) -> str:
    if not rules.money:
        return "No money"
    stakes = ", ".join(presenter_type(rules).stakes(rules)).replace("–", " to ")
    return f"{rules.purse:,} {rules.money} each, {stakes}"


def twists(rules: AnyRules) -> list[str]:
    """Whatever a player of the standard game would not expect, apart from dice and stakes."""
    words, changes = {**_PLAY_TWISTS, **guide(rules).twists, **_TABLE_TWISTS}, rules.changes()
    changes |= {f"{key}={value}": value for key, value in changes.items()}
    return [text.format(value_text(changes[key])) for key, text in words.items() if key in changes]


def value_text(value: object) -> str:
    """A house rule's value, as a form shows it."""
    return ("yes" if value else "no") if isinstance(value, bool) else setting_text(value)


def setting_text(value: object) -> str:
    """A house rule's value, as it would be typed."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else str(value)


def rules_text(rules: AnyRules) -> str:
    """`Raider Dice with dice 3 and wild ones`."""
    changes = [
        key.replace("_", " ") + ("" if value is True else f" {setting_text(value)}")
        for key, value in rules.changes().items()
    ]
    return f"{game_of(rules).title} with {listed(changes) or 'the standard rules'}"


def nearest_preset(rules: AnyRules) -> str:
    return min(rules.presets, key=lambda preset: len(rules.changes(preset)))


def variety(rules: AnyRules) -> str:
    """`Raider Dice`, `Raider Dice, quick` or `Pass the Cup, house rules`."""
    preset, title = nearest_preset(rules), game_of(rules).title
    if set(rules.changes(preset)).difference(_MANNERS):
        return f"{title}, house rules"
    return title if preset == "standard" else f"{title}, {preset}"


def solo_ending(game: str) -> dict[str, str]:
    """House rules that end a game which would run until its table closes. Bots never close one."""
    return {"rounds": "12"} if "rounds" in make_rules(game).settings() else {}
