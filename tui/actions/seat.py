"""What anyone at a table can do. The table's reducer says whether they may."""

import asyncio
from contextlib import suppress
from functools import partial

from raider_tui.engine.errors import IllegalMove, RaiderError, UnreadableMove
from raider_tui.engine.text import CHAT_LENGTH
from raider_tui.net.source import Source
from raider_tui.net.table import acts, reducer
from raider_tui.net.table.presence import waits_for_room
from raider_tui.net.view import Update, View

from .command import Actor, Order, Power, Section

ONLY_WATCHING = "Spectators only watch: join the table to play or talk."
WAITS = Section("While play waits", "At a table", lambda actor: actor.member, ONLY_WATCHING)
SEAT = Section("Your seat", "At a table", lambda actor: actor.member, ONLY_WATCHING)


def ask(
    actor: Actor,
    request: acts.Request,
    question: str = "",
    warning: str = "",
    *,
    label: str = "",
    listed: object = True,
) -> Order:
    """The order that makes a request of the table. Raises what the reducer would."""
    view, do = actor.view, partial(actor.source.ask, request)
    reducer.apply(view.table, view.me or "", request)
    return Order(do, "", question, warning, label, request, listed=listed and answers(view))


def answers(view: View) -> bool:
    """Whether the table would answer a request."""
    return view.link in ("ok", "seeking") and not view.fork


def playing(view: View) -> bool:
    """Whether the player is in a running game, and has not resigned from it."""
    game, me = view.table.game, view.me or ""
    return game is not None and view.table.in_game(me) and me not in game.leaving


@WAITS("carry on", "Carry on", "g")
def carry_on(actor: Actor, _: str) -> Order:
    """At a new table, without the missing. It is for a table that has stalled."""
    view = actor.view
    may_fork = actor.member and not (view.table.fixed_host or actor.member.at)
    return Order(actor.source.carry_on, listed=may_fork and (view.link == "stalled" or view.fork))


@WAITS("go on", "Go on", "p", aliases=("resume",), power=Power.EVERYDAY)
def go_on(actor: Actor, _: str) -> Order:
    """End a pause, or the wait for the room. From anyone but the owner it asks."""
    view, table = actor.view, actor.view.table
    if waits_for_room(table) and not table.paused:
        if table.has_full_powers(view.me or ""):
            cost = "The clock then plays for those who are out of touch."
            order = ask(actor, acts.GoOn(), "Go on?", cost, label="Go on without them")
        else:
            cost = f"The clock then plays for them, unless {table.acting_owner} refuses."
            order = ask(actor, acts.Ask("go on"), "Ask?", cost, label="Ask to go on without them")
        return order._replace(key="g")  # since p is for pausing meanwhile
    if table.paused == "owner" and not view.owns:
        return ask(actor, acts.Ask("go on"), label="Ask to go on")
    return ask(actor, acts.Pause(False))


@WAITS("ask to start", "Ask to start", "n")
def ask_rematch(actor: Actor, _: str) -> Order:
    """It is done unless the owner refuses. They have `grace` seconds."""
    label = "Ask for a rematch" if actor.view.table.number else ""
    return ask(actor, acts.Ask("start"), label=label, listed=not (actor.view.owns or actor.lent))


@WAITS("result", "Skip to the result")
def hurry(actor: Actor, _: str) -> Order:
    """Let the bots finish at once. It is for when you are out, and only they are left."""
    source = actor.source
    if not source.view.may_skip:
        raise IllegalMove("There is nothing to skip until you are out, with only bots left.")

    async def skip() -> None:
        source.hurry()
        await source.until(lambda: not source.view.may_skip or source.view.link != "ok")

    return Order(skip)


@SEAT("say TEXT")
def say(actor: Actor, text: str) -> Order:
    """Talk to the table."""
    if not 1 <= len(text) <= CHAT_LENGTH:
        raise UnreadableMove(f"A message has 1 to {CHAT_LENGTH} characters: type say and the text.")
    return ask(actor, acts.Say(text))


@SEAT("back", "I am back")
def back(actor: Actor, _: str) -> Order:
    """Be waited for again after timing out. In a line mode an empty line does it too."""
    return ask(actor, acts.Wake(), listed=actor.member and actor.member.timeouts)


@SEAT("top up", "Top up", "u")
def top_up(actor: Actor, _: str) -> Order:
    """Refill your purse. The standings count it."""
    table, game, me = actor.view.table, actor.view.table.game, actor.view.me or ""
    short = table.account(me).purse < table.rules.purse
    if short and game and game.open_seats and table.in_game(me) and table.in_hand:
        promise = f"Your purse will be topped up when this {game.hand_word} ends."
        return Order(partial(_top_up_between_hands, actor.source), promise)
    return ask(actor, acts.TopUp(), listed=table.running or not table.reserved)


def _top_up_between_hands(source: Source) -> None:
    def send() -> None:
        with suppress(RaiderError):  # the hand filled the purse, or this was asked for twice
            source.ask(acts.TopUp())

    def hear(update: Update) -> None:
        if not update.view.table.in_hand:
            stop()
            asyncio.get_running_loop().call_soon(send)

    stop = source.subscribe(hear)


@SEAT("resign", "Resign", "r")
def resign(actor: Actor, _: str) -> Order:
    """Give up this game. You keep your purse."""
    cost = "You give up this game and any share of its pot."
    return ask(actor, acts.Resign(), "Resign?", cost, listed=playing(actor.view))


@SEAT("sit", "Take a seat", "s")
def sit(actor: Actor, _: str) -> Order:
    """Play as soon as you can be dealt in."""
    table = actor.view.table
    queues = table.running and not table.in_game(actor.view.me or "")
    label = "Queue for a seat" if queues else ""
    return ask(actor, acts.Sit(), label=label)


@SEAT("stand", "Sit out", "s", aliases=("stand up",))
def stand(actor: Actor, _: str) -> Order:
    """Give up your seat, and watch."""
    seated = actor.member and actor.member.role != "watching"
    return ask(actor, acts.Sit(False), listed=seated)
