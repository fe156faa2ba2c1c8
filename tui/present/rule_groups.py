"""A game's house rules under headings, for every list of them."""

from raider_tui.engine.rules import Rules, Setting

_PLAY = "Play"  # it also takes any rule that is not listed, so a new game needs no entry
_GROUPS = {
    _PLAY: ("dice", "wild_ones"),
    "Money": ("coin", "purse", "ante", "feed", "min_bet", "max_bet", "rake"),
    "Time": ("clock", "rounds", "window", "pause", "grace"),
    "The table": ("open_cups", "coach", "bot_talk", "opener"),
}


def rule_groups(rules: type[Rules]) -> dict[str, list[Setting]]:
    """By heading, with what most tables change first. No group is empty."""
    left = dict(rules.settings())
    groups = {name: [left.pop(k) for k in keys if k in left] for name, keys in _GROUPS.items()}
    groups[_PLAY] += left.values()
    return {name: settings for name, settings in groups.items() if settings}
