"""The lesson of Pass the Cup."""

from collections.abc import Sequence

from raider_tui.engine.games.cup import Cup
from raider_tui.engine.moves import Bid, Faces, Take, face_name
from raider_tui.engine.text import listed

from ...table.scene import Scene
from .cards import HELP, Card, Lesson, steer


def _during(scene: Scene) -> Card:
    game, view, cup = scene.view.table.game, scene.view, scene.view.cup
    assert isinstance(game, Cup)
    if game.caller:
        return Card("The showdown", "The cup is lifted. A true bid wins the pot; a lie loses it.")
    if game.holder == view.me and game.phase in ("holding", "rolling") and cup:
        return _holding(scene, game, cup)
    if game.phase == "offered" and game.turn == view.me and game.bid:
        if Take() not in game.legal_moves(view.me or ""):
            return Card("No higher bid", "Nothing beats that bid, so press *{call}* to call it.")
        when = "When the bar runs out, press" if view.table.window else "Press"
        return Card(
            "Believe it, or call",
            f"{game.bidder} claims {game.bid.words}. You are next, so a call is free. Once you "
            f"take the cup you cannot call, and must raise. {when} *{{bid}}* to take it.",
        )
    return Card(
        "The cup goes round",
        "You see which dice the others reroll, but not their faces. Let the cup come round.",
    )


def _holding(scene: Scene, game: Cup, cup: Faces) -> Card:
    bids = [move for move in game.legal_moves(game.holder or "") if isinstance(move, Bid)]
    if not bids:
        return Card("Rolling", "The others see which dice you rerolled, but not their faces.")
    true = [bid for bid in bids if game.chance(bid, cup) == 1]
    if not game.bid:
        return Card(
            "Open low",
            f"It is the custom to start small and let the cup go round. *{true[0].words}* is "
            f"true. {steer(scene, true[0])}",
        )
    if scene.input.picking and not true:
        # The face that needs the fewest new dice, and of those the one with most dice to roll.
        aim = min(bids, key=lambda bid: (bid.count - cup.count(bid.face), bid.count))
        places = [place for place, face in enumerate(cup, 1) if face != aim.face]
        if places:
            return Card(
                "Reroll",
                f"You must beat {game.bid.words}, and may first reroll any dice, once. Try for "
                f"more {face_name(aim.face)}. {_steer_picks(scene, places)}",
            )
    if true:
        text = f"The cup holds *{true[0].words}*, so you can raise honestly."
        if scene.input.picking:
            text += " With no true raise you would first reroll some dice, with *{reroll}*."
        return Card("Raise", f"{text} {steer(scene, true[0])}")
    text = f"No true bid is high enough, but only you know that. Bluff *{bids[0].words}*."
    return Card("Bluff", f"{text} {steer(scene, bids[0])}")


def _steer_picks(scene: Scene, places: Sequence[int]) -> str:
    picks = scene.input.picks
    if picks is None:
        return "Press *{reroll}* to pick dice."
    if left := sorted(picks ^ set(places)):
        return f"Press {listed(f'*{place}*' for place in left)}, or click those dice."
    return "Now press *{bid}* to roll them."


LESSON = Lesson(
    rules={},
    seed=23,  # the learner raises honestly, then has to reroll, and wins
    opening=(
        Card(
            "Pass the Cup",
            "One cup of five dice goes round, and *only its holder sees them*. You are the "
            "dealer, so that is you. Everyone has put a coin in the pot.",
        ),
        Card(
            "Bids",
            "A bid claims what the cup holds: “2 threes” means at least two. To raise, name "
            "*more of that face, or any number of a higher face*. So 1 four beats 3 threes.",
        ),
        Card(
            "Take it, or call",
            "The next player *calls* the bid a lie, or *takes* the cup, looks, may reroll, and "
            "raises. Anyone else may call too, but *doubles the pot* if they are wrong.",
        ),
    ),
    during=_during,
    closing=(Card("You are ready", f"{HELP} Play more rounds, or go home and host a table."),),
    needs=Take(),
)
