"""How a hand or a game ended, in words."""

from typing import assert_never

from raider_tui.engine.game import Outcome
from raider_tui.engine.games import AnyGame
from raider_tui.engine.moves import Bid, face_name

from .games import presenter
from .model import Ending, Tone, VerdictModel
from .words import called, claim, deed, how_long, named


def verdict(game: AnyGame, outcome: Outcome, me: str | None = None) -> VerdictModel:
    shows = presenter(game)
    result, past = shows.consequence(outcome, me), shows.consequence_past(outcome, me)
    tone = _tone(game, outcome, me)
    match outcome.how:
        case "call" | "calza" if game.bid:
            bid, exact, holds = claim(game.bid), outcome.how == "calza", bool(outcome.true)
            count = f"{bid.words if bid.face else bid.number}, found {outcome.found or 'none'}"
            right, wrong = ("Spot on", "Missed") if exact else ("True", "A lie")
            was = ("exact" if holds else "not exact") if exact else "true" if holds else "a lie"
            summary = (
                f"{'You' if game.bidder == me else game.bidder} bid {bid.words}, and "
                f"{called(game.caller, me)} called it {'exact' if exact else 'a lie'}. "
                f"{_were_found(game, outcome)}, so it was {was}: {past}."
            )
            word = right if holds else wrong
            return VerdictModel(word, tone, True, f"bid {count}", result, summary, holds)
        case "call" | "calza":
            detail = "The cups are shown"
            return VerdictModel("Shown", tone, False, detail, result, f"{detail}: {past}.")
        case "void":
            void = f"A cup was not shown, so the {game.hand_word} was void"
            summary = f"{void}: {past}." if outcome.losers else f"{void}."
            return VerdictModel("Void", tone, False, "A cup was not shown", result, summary)
        case "forfeit":
            detail = f"{named(outcome.losers, me)} forfeited the cup"
            return VerdictModel("Forfeit", tone, False, detail, result, f"{detail}: {past}.")
        case "folds":
            left = "you were" if me and outcome.winner == me else f"{outcome.winner} was"
            detail = f"Only {left} left in the {game.hand_word}"
            cost = f": {past}" if shows.costs_a_die else ""
            return VerdictModel("No call", tone, False, detail, result, f"{detail}{cost}.")
    assert_never(outcome.how)


def _tone(game: AnyGame, outcome: Outcome, me: str | None) -> Tone:
    """How it went for a seat. A spectator is told whether the bid held."""
    if me and me in game.seats:
        if result := presenter(game).result(me, outcome, me):
            return result.tone
        return "good" if me == outcome.winner else "notice"
    if outcome.how == "void" or outcome.true is False:
        return "bad"
    return "good" if outcome.true else "notice"


def _ones_count(game: AnyGame, bid: Bid, outcome: Outcome) -> bool:
    return game.wild and bid.face != 1 and any(1 in cup for cup in outcome.shown.values())


def _were_found(game: AnyGame, outcome: Outcome) -> str:
    found = outcome.found or 0
    if not isinstance(game.bid, Bid):
        return f"The total was {found}"
    wild = " counting ones" if _ones_count(game, game.bid, outcome) else ""
    return f"There {'was' if found == 1 else 'were'} {found or 'none'}{wild}"


def ruling(game: AnyGame, outcome: Outcome) -> str:
    """The sentence for the log that comes before who lost or won, if there is one."""
    match outcome.how:
        case "call" if game.bid:
            truth = "holds" if outcome.true else "is false"
            return f"{found_text(game, outcome)}, so the bid of {game.bid.words} {truth}."
        case "calza":
            return (
                f"{found_text(game, outcome)}, so the calza {'holds' if outcome.true else 'fails'}."
            )
        case "void":
            stakes = ", and its stakes stay in the pot" if game.rules.money else ""
            return f"The {game.hand_word} is void{stakes}."
        case "call" | "folds" | "forfeit":
            return ""
    assert_never(outcome.how)


def found_text(game: AnyGame, outcome: Outcome) -> str:
    """`There are 4 fives with the wild ones`."""
    found = outcome.found or 0
    if not isinstance(game.bid, Bid):
        return f"The dice shown total {found}"
    wild = " with the wild ones" if _ones_count(game, game.bid, outcome) else ""
    verb = "is" if found == 1 else "are"
    return f"There {verb} {found or 'no'} {face_name(game.bid.face, found)}{wild}"


def ending(game: AnyGame, me: str | None = None) -> Ending:
    if len(game.winners) > 1:
        headline = f"A tie: {named(game.winners, me)}"
    else:
        headline = str(deed(game.winner, "win", me)) if game.winner else "No winner"
    return Ending(game.winners, headline, how_long(game))


def prize(was: AnyGame, game: AnyGame) -> int:
    """What a lone winner took from the pot as the game ended."""
    if len(game.winners) != 1 or was.over or not presenter(game).pays_at_end:
        return 0
    return max(game.purses[game.winners[0]] - was.purses[game.winners[0]], 0)
