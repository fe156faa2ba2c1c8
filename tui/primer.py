"""Each game in a few sentences, for `rules` in a line mode and for the phones' page."""

from raider_tui.engine.cup import Cup
from raider_tui.engine.games import AnyRules, game_of
from raider_tui.engine.raider import Raider

_HOW_TO_PLAY = {
    Raider.key: (
        "Everyone casts a cup and sees only their own.",
        "A bid claims that at least so many dice on the whole table show a face.",
        "On your turn, raise the bid, call its bidder a raider, or fold.",
        "A call shows every cup, and whoever was wrong loses a die. A fold loses one too.",
        "Each bid and call pays the bet into the pot, and the last seat with dice takes it.",
    ),
    Cup.key: (
        "One cup goes round, and only its holder sees the dice.",
        "A bid claims that at least so many dice in the cup show a face.",
        "The next seat calls the bidder a liar, or takes the cup, may reroll, and must raise.",
        "Anyone else may call too, but doubles the pot if they are wrong.",
        "A call shows the cup, and whoever was right wins the pot.",
    ),
}


def primer(rules: AnyRules) -> list[str]:
    game = game_of(rules)
    return [*_HOW_TO_PLAY.get(game.key, ()), raise_text(rules)]


def raise_text(rules: AnyRules) -> str:
    return f"A raise is {game_of(rules).raise_rule}."
