"""The lesson of Pass the Cup."""

from raider_tui.engine.games.cup import Cup, CupRules
from raider_tui.engine.moves import Bid, Faces, Reroll, Take, face_name
from raider_tui.engine.odds import count_matching

from .cards import Card, GuidedHand, Learner, wild_ones


def _during(learner: Learner) -> Card:
    game, view, cup = learner.view.table.game, learner.view, learner.view.cup
    assert isinstance(game, Cup)
    if game.caller:
        return Card("The showdown", "The cup is lifted. A true bid wins the pot; a lie loses it.")
    if game.holder == view.me and game.phase in ("holding", "rolling") and cup:
        return _holding(learner, game, cup)
    if game.phase == "offered" and game.turn == view.me and game.bid:
        if Take() not in game.legal_moves(view.me or ""):
            return Card("No way on", f"You cannot take the cup. {learner.press('call')} to call.")
        verb = learner.verb
        when = f"When the bar runs out, {verb.lower()}" if view.table.window else verb
        return Card(
            "Believe it, or call",
            f"{game.bidder} claims {game.bid.words}. You are next, so a call is free. Once you "
            f"take the cup you cannot call, and must raise. {when} {learner.key('take')} "
            "to take it.",
        )
    return Card(
        "The cup goes round",
        "You see which dice the others reroll, but not their faces. Let the cup come round.",
    )


def _holding(learner: Learner, game: Cup, cup: Faces) -> Card:
    bids = [move for move in game.legal_moves(game.holder or "") if isinstance(move, Bid)]
    if not bids:
        return Card("Rolling", "The others see which dice you rerolled, but not their faces.")
    true = [bid for bid in bids if game.chance(bid, cup) == 1]
    if not game.bid:
        return Card(
            "Open low",
            f"It is the custom to start small and let the cup go round. *{true[0].words}* is "
            f"true. {learner.steer(true[0])}",
            true[0],
        )
    may_reroll = Reroll() in game.legal_moves(game.holder or "")
    if may_reroll and not true:
        # The face that needs the fewest new dice, and of those the one with most dice to roll.
        aim = min(bids, key=lambda bid: (bid.count - cup.count(bid.face), bid.count))
        places = [place for place, face in enumerate(cup, 1) if face != aim.face]
        if places:
            return Card(
                "Reroll",
                f"You must beat {game.bid.words}, and may first reroll any dice, once. Try for "
                f"more {face_name(aim.face)}. {learner.steer_picks(places)}",
            )
    if true:
        held = Bid(count_matching(cup, true[0].face, game.wild), true[0].face)
        text = f"The cup holds {held.words}, so *{true[0].words}* is an honest raise."
        if may_reroll:
            text += f" With no true raise you would first reroll, with {learner.key('reroll')}."
        return Card("Raise", f"{text} {learner.steer(true[0])}", true[0])
    text = f"No true bid is high enough, but only you know that. Bluff *{bids[0].words}*."
    return Card("Bluff", f"{text} {learner.steer(bids[0])}", bids[0])


def _opening(learner: Learner) -> list[Card]:
    return [
        Card(
            "Pass the Cup",
            "One cup of five dice goes round, and *only its holder sees them*. You are the "
            "dealer, so that is you. Whoever is right about them wins the pot.",
        ),
        Card(
            "Bids",
            "A bid claims what the cup holds: “2 threes” means at least two. To raise, name "
            "*more of that face, or any number of a higher face*. So 1 four beats 3 threes.",
        ),
        *wild_ones(learner),
        Card(
            "Take it, or call",
            "The next player *calls* the bid a lie, or *takes* the cup, looks, may reroll, and "
            "raises. Anyone else may call too, but *doubles the pot* if they are wrong.",
        ),
    ]


def _closing(learner: Learner) -> list[Card]:
    rules = learner.view.table.rules
    assert isinstance(rules, CupRules)
    text = "At this table *taking the cup costs another ante*, so the pot grows as it goes round."
    ante = f"Everyone pays *{rules.ante} {rules.money}* to start each round's pot."
    return [Card("The ante", ante)] * bool(rules.ante) + [Card("Feed the pot", text)] * rules.feed


LESSON = GuidedHand(
    rules={"dice": 5},
    seed=23,  # the learner raises honestly, then has to reroll, and wins
    opening=_opening,
    during=_during,
    closing=_closing,
    needs=Take(),
)
