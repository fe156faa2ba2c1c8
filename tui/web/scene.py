"""The model of one table, in the parts that page.js draws."""

from typing import Any

from raider_tui.net.view import View

from ..present.commentary import vacancy
from ..present.model import Die, Seat, TableModel
from ..present.rules import primer, rules_text
from ..present.table import present

Facts = dict[str, Any]

_RUNGS = 12
_LOOKS = {"plain": "", "lit": "lit", "dim": "miss"}

NO_TABLE: Facts = {
    "heading": {"name": "Liar's Dice", "about": "Live from the room"},
    "stage": {"lead": "No table is open", "result": "A game will show here as soon as it starts."},
    "between": True,
}


def table_scene(view: View) -> Facts:
    table, model = view.table, present(view)
    about = [model.title, "ones wild" if model.wild else "", model.hand_text]
    lobby = {"lead": "Waiting for the game to start", "headline": vacancy(table)}
    pot = [] if model.pot is None else [(model.pot, f"pot, in {model.money}")]
    # After a verdict they are the next hand's, and would contradict the dice on show.
    facts = [] if model.verdict else [(fact.value, fact.label) for fact in model.facts]
    rungs = [(move.seat, move.words) for move in model.moves[-_RUNGS:]]
    return {
        "phase": view.phase,
        "between": not table.running,
        "heading": {"name": model.name, "about": " · ".join(filter(None, about))},
        "status": model.status,
        "stage": lobby if model.moment == "lobby" else _stage(model),
        "stakes": pot + facts if table.running else None,
        "seats": [_seat(model, seat) for seat in model.seats],
        "ladder": {"title": f"This {model.hand_word}", "rungs": rungs} if rungs else None,
        "until": model.clock.deadline if model.clock and model.clock.kind == "turn" else None,
        "rules": [" ".join(primer(table.rules)), f"This table plays {rules_text(table.rules)}."],
    }


def _stage(model: TableModel) -> Facts:
    bid, call, verdict = model.bid, model.call, model.verdict
    stage: Facts = {"winner": model.ending and model.ending.headline}
    if (holder := model.seat(model.holder)) and holder.dice:
        about = None if holder.face_up else f"{holder.name} {model.holding or 'has the cup'}"
        stage["cup"] = {"dice": list(map(_die, holder.dice)), "about": about}
    if bid and (not verdict or verdict.counted):
        figures = {"count": bid.number, "face": bid.face} if bid.face else {"total": bid.number}
        stage["lead"] = f"{call.deed} “{call.cry}”" if call else f"{model.bidder} claims"
        stage["bid"] = {**figures, "words": bid.words}
        stage["odds"] = model.odds and {"chance": model.odds.chance, "words": model.odds.percent}
    elif verdict:
        stage |= {"lead": verdict.detail, "headline": verdict.word}
    elif not model.ending:
        stage["lead"] = model.opening
    if verdict:
        stage["result"] = str(verdict.deed)
    if verdict and verdict.counted:
        true, found = verdict.tone == "good", verdict.detail.capitalize()
        stage["reveal"] = {"found": found, "true": true, "stamp": verdict.word}
    return stage


def _seat(model: TableModel, seat: Seat) -> Facts:
    look = "turn" if seat.to_move else "out" if seat.idle else ""
    if seat.result:
        look = "beaten" if seat.result.tone == "bad" else "won"
    lost = [(0, "lost")] * (model.cup_size - len(seat.dice))
    return {
        "name": seat.name,
        "bot": seat.bot,
        "purse": seat.purse,
        "dice": [] if model.one_cup else [*map(_die, seat.dice), *lost],
        "look": look,
        "note": seat.presence or ("to move" if seat.to_move else seat.note.text),
    }


def _die(die: Die) -> tuple[int, str]:
    if die.face > 0:
        return die.face, _LOOKS[die.look]
    return 0, "rerolled" if die.rerolled else "covered"
