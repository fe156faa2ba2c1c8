"""Turns the model's offer, and what the player is in the middle of, into a prompt and buttons."""

from math import ceil

from ..keys import KEYS
from ..present.model import Action
from ..widgets.canvas import Span
from .picker import Picker
from .scene import Button, ButtonRow, TableScene

WINDOW_BAR = 20  # cells
_LOOKS = {"main": "button-main", "risk": "button-risk", "plain": "button"}


def controls(scene: TableScene) -> ButtonRow:
    state, offer = scene.input, scene.input.offer
    if scene.frame.step:
        return ButtonRow(("Any key skips" if scene.model.you else "", "muted"))
    if asked := state.confirming:
        yes = _button(asked)._replace(look="button-risk")
        no = Button("Keep playing" if scene.view.legal else "Not now", "back", "esc")
        return ButtonRow((asked.confirm, "bad"), (yes, no))
    if state.picks is not None:
        return _picking(scene, state.picks)
    buttons = [_button(action) for action in offer.actions]
    if picker := state.bidding:
        return ButtonRow(None, (_bid_button(picker), *buttons))
    if offer.finished:
        table = scene.view.table
        if scene.coach and table.game and scene.model.you in table.game.purses:
            buttons.append(Button("Costliest moves", "hint", "hint"))
        others_play_on = not scene.model.ending and len(table.people) > 1 and not table.fixed_host
        buttons.append(
            Button("Find another table" if others_play_on else "Leave", "leave", "leave")
        )
    return ButtonRow(_prompt(scene), tuple(buttons))


def _button(action: Action) -> Button:
    key = action.id if action.id in KEYS else "bid" if action.look == "main" else ""
    look = _LOOKS[action.look] if action.enabled else "button-off"
    key = {"top_up": "+", "refuse": "esc"}.get(action.id, key)
    return Button(action.label, f"press('{action.id}')", key, look, action.price)


def _bid_button(picker: Picker) -> Button:
    bidding = picker.bidding
    echo = bidding.echo is not None and picker.claim == bidding.choices[bidding.echo]
    price = f"pay {picker.bet:,}" if picker.raised else bidding.price
    label = f"{'Echo' if echo else 'Bid'} {picker.claim.label}"
    return Button(label, "bid", "bid", "button-main", price)


def _picking(scene: TableScene, picks: set[int]) -> ButtonRow:
    label = " ".join(["Reroll", *map(str, sorted(picks))])
    buttons = (
        Button(label, "bid", "bid", "button-main" if picks else "button-off"),
        Button("Pick all", "press('reroll')", "reroll"),
        Button("Keep them", "back", "esc"),
    )
    prompt = f"Pick dice to reroll: keys 1 to {scene.model.cup_size}, or click"
    return ButtonRow((prompt, "notice"), buttons)


def _prompt(scene: TableScene) -> Span:
    prompt, clock = scene.input.offer.prompt, scene.model.clock
    if scene.countdown is not None and scene.status:
        return scene.status, "notice"
    urgent = scene.model.status and not scene.view.legal
    if urgent or scene.input.offer.finished:
        return prompt.text, prompt.tone
    if clock and (left := scene.left("window")) is not None:
        share = ceil(WINDOW_BAR * min(left / (clock.seconds or 1), 1))
        bar = ("█" * share).ljust(WINDOW_BAR, "░")
        who = "The others" if scene.model.you == scene.model.bidder else "Anyone"
        return f"{who} may call  {bar}  {ceil(left)}s", "notice"
    if prompt.tone == "muted" and (left := scene.left("rest")):
        return f"{prompt.text.removesuffix('.')} in {ceil(left)} s.", prompt.tone
    return prompt.text, prompt.tone
