"""Questions, leaving, a change of name, and what an entrant or a watcher can do."""

from functools import partial

from raider_tui.engine.errors import IllegalMove
from raider_tui.engine.names import new_name
from raider_tui.engine.tournament.entrants import NAME_FIXED
from raider_tui.net.table import acts

from ..present.leaving import leaving_warning, screen_warning
from .command import Actor, FollowUp, Order, Section
from .seat import ONLY_WATCHING, answers, ask, playing

NAMED = Section("Your seat", "A player", lambda actor: actor.member or actor.entry, ONLY_WATCHING)
ENTRANT = Section(
    "Your seat", "An entrant", lambda actor: actor.entry, "You have entered no night or tournament."
)
AT_A_TABLE = Section(
    "Your seat",
    "With a table in view",
    lambda actor: actor.table,
    "No table is on show: wait for one, or type standings.",
)
AT_AN_EVENT = Section(
    "The event", "At an event", lambda actor: actor.feed, "No night or tournament is on here."
)
WATCHING = Section(
    "Watching",
    "`watch`",
    lambda actor: None if actor.member or actor.organiser else actor.watcher,
    "Only raider-tui watch goes from table to table.",
)
GENERAL = Section("Your seat", "Anyone", lambda actor: True)


AT_A_TABLE.question("table", "Who is there, and how the hand stands.")
AT_A_TABLE.question("cup", "Your dice.")
AT_A_TABLE.question("rules", "How to play, and the house rules.")
AT_A_TABLE.question("odds", "Ask the coach how likely the bid is.")
AT_AN_EVENT.question("tables", "An event's tables, and who sits there.")
AT_AN_EVENT.question("entrants", "Who has entered an event.")
GENERAL.question("standings", "The scores so far.")
GENERAL.question("season", "The ratings, from the games that this laptop has stored.")
GENERAL.question("help", "List what you can type.", "?")


@AT_A_TABLE("hint", "Ask the coach")
def hint(actor: Actor, _: str) -> Order:
    """Get a move from the coach, if the table allows it."""
    return Order(topic="hint", listed=actor.view.table.rules.coach and actor.view.legal)


def _own_name(actor: Actor, rest: str) -> FollowUp | None:
    entry = actor.entry
    now = entry.me if entry else actor.view.me
    able = entry.connected and entry.entrant.may_choose_name if entry else answers(actor.view)
    asks = able and not rest
    return FollowUp("What should everyone call you?", value=now or "") if asks else None


@NAMED("name NEW", "Change my name", asks=_own_name)
def name(actor: Actor, typed: str) -> Order:
    """Be shown under another. Your purse and points stay yours."""
    if actor.entry and not actor.entry.entrant.may_choose_name:
        raise IllegalMove(NAME_FIXED)
    if actor.entry:
        return Order(partial(actor.entry.rename, new_name(typed)))
    return ask(actor, acts.Rename(new_name(typed)))


@GENERAL("quit", "Leave", "q", aliases=("exit",))
def quit_(actor: Actor, _: str) -> Order:
    """Get up and go. A seat in a running game is kept, and so is all of an event."""
    warning = quit_warning(actor)
    asks = warning or (actor.member and actor.member.at)  # a thumb slips more easily than a word
    order = Order(question="Leave?" if asks else "", warning=warning, topic="quit")
    return order._replace(do=actor.entry.go_home) if actor.entry and not actor.organiser else order


def quit_warning(actor: Actor) -> str:
    """What leaving now would cost this person or others, if anything."""
    if organiser := actor.organiser:
        kind = organiser.board.kind
        way_back = f"Every table waits until you come back with raider-tui {kind} --resume."
        under_way = organiser.state.phase != "over" and organiser.state.entrants
        return f"{way_back} Nothing is lost." if under_way else ""
    if entry := actor.entry:
        if entry.board.phase == "over" or entry.entrant.status != "playing":
            return ""
        if entry.board.phase == "signup":
            return "Your name comes off the list."
        if entry.board.night:
            game = "You give up this game. " if entry.assigned else ""
            return f"{game}You keep your points, and can come back under the same name."
        return (
            "Your place is kept, but a round that you miss gives no points. To come back, "
            "join again under the same name."
        )
    if not actor.member:
        return screen_warning(actor.phones)
    view, cost = actor.view, ""
    if view.table.has_other_laptops(view.me) and playing(view) and view.link != "ended":
        cost = "The table does not wait long for an empty seat, so yours may lose dice."
    return f"{leaving_warning(view)} {cost}".strip()


@ENTRANT("withdraw", "Withdraw")
def withdraw(actor: Actor, _: str) -> Order:
    """You keep your points, and play no more."""
    entry = ENTRANT.of(actor)
    if entry.entrant.status == "withdrawn":
        raise IllegalMove("You have withdrawn already: the organiser can admit you again.")
    cost = "You give up your place, and any game in play."
    useful = entry.ongoing and not entry.board.night
    return Order(entry.withdraw, "", "Withdraw?", cost, listed=useful)


@WATCHING("next")
def next_(actor: Actor, _: str) -> Order:
    """Go to another table, and stay there."""
    return _steer(actor, None)


@WATCHING("pin")
def pin(actor: Actor, _: str) -> Order:
    """Stay at this table."""
    return _steer(actor, True)


@WATCHING("follow")
def follow(actor: Actor, _: str) -> Order:
    """Go wherever the action is."""
    return _steer(actor, False)


def _steer(actor: Actor, pinned: bool | None) -> Order:
    watcher = WATCHING.of(actor)
    if watcher.target is not None:
        raise IllegalMove("Only the table that you named is watched: run watch with no table.")

    def steer() -> str:
        watcher.turn() if pinned is None else watcher.pin(pinned)
        return watcher.pin_text("type follow to go where the action is")

    return Order(steer)
