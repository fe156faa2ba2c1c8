"""A bot's character follows from its name: a leaning in play, and things to say."""

from collections.abc import Mapping
from random import Random
from typing import Literal, NamedTuple

from ..game import Game
from ..moves import Claim
from .levels import BOT_NAMES

Cue = Literal["bid", "won", "lost", "victory"]
_CHANCES: Mapping[Cue, float] = {"bid": 0.04, "won": 0.15, "lost": 0.15, "victory": 0.7}


class Character(NamedTuple):
    """The leanings are `easy`'s and `normal`'s. `hard` only talks in character."""

    title: str
    about: str
    lines: Mapping[Cue, tuple[str, ...]]
    bluffs: float = 1  # how many times as often it bluffs
    doubt: float = 0  # how much more it favours a call, as a chance
    daring: float = 0  # how often it bids higher than it needs to


PLAIN = Character(
    "even-handed",
    "Has no leaning.",
    {
        "bid": ("Your move.", "Make of that what you will."),
        "won": ("That will do.", "Well, well."),
        "lost": ("Fair enough.", "Well played."),
        "victory": ("Good game, all.",),
    },
)
CHARACTERS = (
    Character(
        "bluffer",
        "Often bids what it does not hold.",
        {
            "bid": ("Would I lie to you?", "On my mother's boat.", "Honest as the tide, me."),
            "won": ("And you doubted this face.", "Even I am surprised.", "Never in question."),
            "lost": ("Those dice have moved.", "It was true in spirit.", "I want a recount."),
            "victory": ("All of it honestly come by.", "Tell it bigger when you tell it."),
        },
        bluffs=3,
    ),
    Character(
        "sceptic",
        "Is quick to call.",
        {
            "bid": ("I trust none of you.", "I am watching your hands.", "Go on, try me."),
            "won": ("I smelt that from the door.", "As I thought.", "Nothing gets past me."),
            "lost": ("I still don't believe it.", "Let me see that cup.", "Hm. This once."),
            "victory": ("That is what comes of trusting nobody.", "I suspected as much."),
        },
        doubt=0.12,
    ),
    Character(
        "straight dealer",
        "Hardly ever bluffs.",
        {
            "bid": ("I say what I say.", "No tricks from me.", "Plain as porridge."),
            "won": ("The dice don't fib.", "Slow and steady.", "No hard feelings."),
            "lost": ("Can't argue with that.", "Fairly done.", "So it goes."),
            "victory": ("An honest night's work.", "Thank you for the game."),
        },
        bluffs=0.1,
    ),
    Character(
        "daredevil",
        "Bids higher than it needs to.",
        {
            "bid": ("Keep up!", "Life is short.", "Who wants to live for ever?"),
            "won": ("Ha! Again!", "Fortune likes me.", "Too easy. Faster!"),
            "lost": ("Worth it.", "I had too many anyway.", "A scratch!"),
            "victory": ("Drinks are on me!", "Who's next?"),
        },
        daring=0.35,
    ),
    Character(
        "trusting soul",
        "Is slow to call.",
        {
            "bid": ("Is it me? Oh, good.", "I hope that's all right.", "What a nice table."),
            "won": ("Oh! Did I win that?", "Sorry, dear.", "Well, fancy that."),
            "lost": ("And you looked so kind.", "Oh, bother.", "I never learn."),
            "victory": ("Me? Really?", "You all let me win, didn't you?"),
        },
        doubt=-0.12,
    ),
)
_BY_NAME = {name: CHARACTERS[at % len(CHARACTERS)] for at, name in enumerate(BOT_NAMES)}


def character_of(name: str) -> Character:
    return _BY_NAME.get(name, PLAIN)


def remark(game: Game, seat: str, rng: Random) -> str | None:
    """What a seat says about the position, which is usually nothing."""
    cue = _cue(game, seat)
    if cue is None or rng.random() >= _CHANCES[cue]:
        return None
    return rng.choice(character_of(seat).lines[cue])


def _cue(game: Game, seat: str) -> Cue | None:
    if seat in game.winners:
        return "victory"
    if game.outcome:
        if seat in game.outcome.losers:
            return "lost"
        return "won" if seat == game.outcome.winner else None
    last = game.history[-1] if game.history else None
    return "bid" if last and last.seat == seat and isinstance(last.move, Claim) else None
