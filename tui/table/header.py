"""The top two rows: where we are, and the house rules."""

from textual.geometry import Region

from raider_tui.engine.games import AnyGame
from raider_tui.engine.games.cup import Cup
from raider_tui.engine.games.raider import Raider

from ..narration import dice_count
from ..widgets.cells import shorten
from .canvas import Canvas, width_of
from .scene import Scene

_ORDERS = {
    Raider.key: ("raise: more dice, or as many of a higher face", "count beats face"),
    Cup.key: ("raise: more of this face, or any of a higher face", "face beats count"),
}


def draw_header(canvas: Canvas, scene: Scene) -> None:
    game, table, room = scene.game, scene.view.table, canvas.width - 2
    word = game.hand_word
    facts = [f"last {word}" if game.last_hand else f"{word} {max(game.hand, 1)}"]
    if isinstance(game, Cup):
        facts.append(f"lap {max(game.lap, 1)}")
    else:
        in_hand = game.phase in ("rolling", "bidding", "showing")
        facts.append(dice_count(game.dice_in_play if in_hand else sum(game.dice.values())))
    if len(table.people) > 1 or scene.view.me != table.host:
        facts.append(f"host {shorten(table.host, 12)}")
    right = " · ".join(facts)
    start = canvas.width - 1 - width_of((right, ""))
    canvas.put(start, 0, right, "text")
    title = f" · {game.title}"
    name = shorten(table.name, start - 3 - len(title))
    canvas.write(1, 0, start - 2, (name, "lamp"), (title, "strong"))

    orders = (f"raise: {game.raise_rule}", *_ORDERS[game.key])
    choices = [[*house_rules(game), order] for order in orders]
    lines = [" · ".join(choice) for choice in choices]
    lines.append(lines[-1].replace(" · ", ", "))
    line = next((line for line in lines if len(line) <= room), None)
    more = f"… {scene.key_for('rules')} for all"
    canvas.put(1, 1, line or lines[-1][: room - len(more)] + more, "muted")
    canvas.spot(Region(0, 1, canvas.width, 1), "rules")


def house_rules(game: AnyGame) -> list[str]:
    """What a player needs to know, most telling first."""
    rules = game.rules
    found = ["ones wild" if rules.wild_ones else "no wilds"]
    if isinstance(game, Raider):
        found += ["echo"] * game.rules.echo
        found += ["folds out"] * (game.rules.folded_cups == "out")
        found += ["exact duel"] * (game.rules.duel == "exact")
        low, high = game.rules.min_bet, game.rules.max_bet
        found.append("no bets" if not high else f"bet {low}" + f"–{high}" * (low < high))
    else:
        found += ["feed the pot"] * game.rules.feed
    found.append(f"ante {rules.ante}" if rules.ante else "no ante")
    found += [f"rake {rules.rake}%"] * bool(rules.rake)
    return found + ["open cups"] * rules.open_cups
