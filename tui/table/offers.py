"""What the player can do just now, in words, each with its price."""

from math import ceil
from typing import NamedTuple

from raider_tui.engine.games.cup import Cup
from raider_tui.engine.games.raider import Raider
from raider_tui.engine.moves import Bid, Call, Fold, Move, Reroll, Take
from raider_tui.net.view import View

from .canvas import Span
from .scene import WARNING, Scene

WINDOW_BAR = 20  # cells


class Button(NamedTuple):
    label: str
    action: str  # of the screen
    look: str = "button"
    price: str = ""
    key: str = ""  # the binding's id, if not the action's name


class Offer(NamedTuple):
    prompt: Span | None  # None leaves the row to the bid picker
    buttons: list[Button] = []
    menu: bool = True  # whether the table has one


def next_step(view: View) -> Button | None:
    """What the main key does when there is no move to make."""
    table, member = view.table, view.table.members.get(view.me or "")
    if not member or table.closed or view.link != "ok":
        return None
    if table.paused and (view.owns or table.paused == "resume"):
        return Button("Go on", "go_on", "button-main", key="bid")
    if table.game and view.may_hurry:
        return Button(f"Next {table.game.hand_word}", "hurry", "button-main", key="bid")
    if not table.running and view.owns:
        return Button("Rematch", "rematch", "button-main", key="bid")
    if member.role == "watching" and not table.in_game(member.name):
        label = "Queue for a seat" if table.running else "Take a seat"
        return Button(label, "sit", "button-main", key="bid")
    return None


def offer(scene: Scene) -> Offer:
    game, view = scene.game, scene.view
    if scene.frame.reveal:
        return Offer(("Any key skips", "muted") if view.me else ("", "text"))
    if view.legal:
        return _raider(scene, game) if isinstance(game, Raider) else _cup(scene, game)
    buttons = [step] if (step := next_step(view)) else []
    if not view.me:
        return Offer(_waiting(scene))
    if _short_of_money(scene):
        buttons.append(Button("Top up", "top_up", price=f"to {game.rules.purse:,}"))
    played = view.me in game.purses
    if scene.won or (view.me in game.seats and not game.in_game(view.me)):
        buttons += [Button("Costliest moves", "hint")] * (scene.coach and played)
        others_play_on = not scene.won and len(view.table.people) > 1
        buttons.append(Button("Find another table" if others_play_on else "Leave", "leave"))
    elif _priced_out(scene, view.me):
        needs = f"needs {scene.money(game.pot)} in hand"
        buttons.append(Button(game.call_word, "call", "button-off", needs))
    return Offer(_waiting(scene), buttons)


def _priced_out(scene: Scene, me: str) -> bool:
    """C5: a call out of turn needs a purse that covers the pot."""
    game = scene.game
    if not isinstance(game, Cup) or game.phase != "offered" or me not in game.playing:
        return False
    return me != game.holder and game.price(me, Call()) > game.purses[me]


def _short_of_money(scene: Scene) -> bool:
    game, table, me = scene.game, scene.view.table, scene.view.me or ""
    if me not in table.members or table.closed:
        return False
    purse = table.account(me).purse
    broke = isinstance(game, Cup) and purse < game.rules.ante and me not in game.playing
    return purse < game.rules.purse and (scene.won or broke)


def _waiting(scene: Scene) -> Span:
    game, view = scene.game, scene.view
    if scene.status:
        return scene.status, "lamp"
    if scene.won:
        wait = f"{view.table.acting_owner} can start a rematch."
        return "Another game? Purses carry over." if view.owns else wait, "text"
    if view.me and not game.in_game(view.me):
        return (
            "You are out, and watching." if view.me in game.seats else "You are watching.",
            "text",
        )
    if scene.outcome:
        first = scene.does(game.turn, "deal" if isinstance(game, Cup) else "open")
        when = f" in {ceil(left)} s" if (left := scene.left("rest")) else ""
        return f"{first} the next {game.hand_word}{when}.", "muted"
    if scene.left("window") is not None:
        return _window(scene)
    if scene.turn and scene.turn != view.me:
        return f"Waiting for {scene.turn}…", "muted"
    return "", "text"


def _window(scene: Scene) -> Span:
    left, wait = scene.left("window") or 0, scene.view.wait
    share = ceil(WINDOW_BAR * min(left / (wait.seconds or 1), 1)) if wait else 0
    return f"Anyone may call  {'█' * share}{'░' * (WINDOW_BAR - share)}  {ceil(left)}s", "lamp"


def _price(scene: Scene, move: Move) -> str:
    cost = scene.game.price(scene.view.me or "", move)
    return f"pay {cost:,}" if cost else "free"


def _bid_button(scene: Scene) -> list[Button]:
    picker = scene.desk.picker
    if not picker:
        return []
    claim, game = picker.claim, scene.game
    verb = "Echo" if claim == game.bid else "Bid"
    words = claim.words if isinstance(claim, Bid) else f"total {claim.total}"
    price = _price(scene, picker.move) if isinstance(game, Raider) else ""
    return [Button(f"{verb} {words}", "bid", "button-main", price)]


def _raider(scene: Scene, game: Raider) -> Offer:
    if scene.desk.folding:
        last = game.dice[scene.view.me or ""] == 1
        question = "A fold always costs a die" + ", and this is your last" * last + ". Fold?"
        choices = [
            Button("Fold", "fold", "button-risk", "lose a die"),
            Button("Keep playing", "back", key="escape"),
        ]
        return Offer((question, "bad"), choices)
    buttons = _bid_button(scene)
    if scene.desk.may(Call()):
        buttons.append(Button(game.call_word, "call", "button-risk", _price(scene, Call())))
    buttons += [Button("Fold", "fold", price="lose a die")] * scene.desk.may(Fold())
    return Offer(None if scene.desk.picker else ("No bid is higher than that.", "lamp"), buttons)


def _cup(scene: Scene, game: Cup) -> Offer:
    desk, me = scene.desk, scene.view.me or ""
    if desk.picks is not None:
        places = " ".join(map(str, sorted(desk.picks)))
        look = "button-main" if places else "button-off"
        buttons = [
            Button(f"Reroll {places}".strip(), "bid", look),
            Button("Pick all", "reroll"),
            Button("Keep them", "back", key="escape"),
        ]
        return Offer(
            (f"Pick dice to reroll: keys 1 to {game.rules.dice}, or click", "lamp"), buttons
        )
    if desk.picker:
        return Offer(None, _bid_button(scene) + [Button("Reroll…", "reroll")] * desk.may(Reroll()))
    cost = game.price(me, Call())
    price = f"costs {scene.money(cost)} if you are wrong" if cost else "free"
    buttons = [Button(game.call_word, "call", "button-risk", price)]
    can_take = Take() in game.legal_moves(me)
    if can_take:
        look = "button-main" if desk.may(Take()) else "button-off"
        buttons.insert(0, Button("Take the cup", "bid", look, _price(scene, Take())))
    if scene.left("window") is not None:
        return Offer(_window(scene), buttons)
    if me != game.turn:
        return Offer((f"You may call until {game.turn} takes the cup.", "text"), buttons)
    ask = "Believe it and take the cup, or call it a lie?"
    return Offer(
        (ask if can_take else "You cannot take the cup, so you must call.", "lamp"), buttons
    )


def hurry(scene: Scene) -> str | None:
    """The clock's warning, with what happens when it runs out."""
    seconds = scene.clock
    if seconds is None or seconds > WARNING or scene.turn != scene.view.me or not scene.view.legal:
        return None
    move = scene.game.timeout_move()
    then = f"bid {move.words}" if isinstance(move, Bid) else str(move)
    return f"{seconds} s left, and then you {then}" + ", losing a die" * isinstance(move, Fold)
