"""A table's rules in a few words, for the form, the lobby and the list of tables."""

from raider_tui.engine.cup import CupRules
from raider_tui.engine.games import AnyRules, game_of, new_game
from raider_tui.engine.rules import MAX_SEATS, MIN_SEATS
from raider_tui.engine.text import counted

_MANNERS = ("clock", "grace", "pause", "coach", "opener", "open_cups", "window")


def value_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)


def nearest_preset(rules: AnyRules) -> str:
    return min(rules.presets, key=lambda preset: len(rules.changes(preset)))


def variety(rules: AnyRules) -> str:
    """`Raider Dice`, `Raider Dice, quick` or `Pass the Cup, house rules`."""
    preset, title = nearest_preset(rules), game_of(rules).title
    if set(rules.changes(preset)).difference(_MANNERS):
        return f"{title}, house rules"
    return title if preset == "standard" else f"{title}, {preset}"


def length_text(rules: AnyRules, seats: int) -> str:
    """About how long a game takes."""
    seats = min(max(seats, MIN_SEATS), MAX_SEATS)
    minutes = new_game(rules, [str(seat) for seat in range(seats)]).minutes()
    if minutes is None:
        return "Runs until the table closes."
    rounded = max(round(minutes), 1) if minutes < 30 else round(minutes / 5) * 5
    return f"About {counted(rounded, 'minute')} for {seats} seats."


def stakes_text(rules: AnyRules) -> str:
    parts = [
        f"{rules.purse:,} {rules.money} each",
        f"ante {rules.ante}" if rules.ante else "no ante",
    ]
    if not isinstance(rules, CupRules):
        low, high = rules.min_bet, rules.max_bet
        parts.append(f"bets {low} to {high}" if low < high else f"bets {low}" if low else "no bets")
    return ", ".join(parts)


def twists(rules: AnyRules) -> list[str]:
    """Whatever a player of the standard game would not expect, apart from dice and stakes."""
    words = {
        "wild_ones": "ones are wild",
        "rake": "the house keeps {}%",
        "duel": "a duel's total must be exact",
        "echo": "the opener may echo a bid",
        "folded_cups": "folded cups do not count",
        "cocked": "{}% cocked cups",
        "feed": "taking the cup costs an ante",
        "window": "{} s to call",
        "open_cups": "cups are shown after every hand",
        "coach": "no coach",
        "opener": "{} goes first",
        "grace": "{} s to reconnect",
        "pause": "{} s reveals",
    }
    changes = rules.changes()
    return [text.format(value_text(changes[key])) for key, text in words.items() if key in changes]
