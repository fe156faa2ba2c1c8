"""The model that every screen draws, through whole games of each registered game."""

import msgspec
import pytest
from msgspec.structs import replace

from raider_tui.engine.games import GAMES
from raider_tui.engine.moves import parse_move
from raider_tui.tui.present.games import PRESENTERS
from raider_tui.tui.present.model import BLANK, Offer, TableModel
from raider_tui.tui.present.offers import choices_text, offer
from raider_tui.tui.present.reveal import reveal_steps
from raider_tui.tui.present.rules import twists
from raider_tui.tui.present.table import present
from tests.tui.table.rig import FOUR, Rig

from .evenings import rig_for, steps

each_game = pytest.mark.parametrize("game", GAMES)


def updates(game, **rules):
    heard = []
    for seed in range(4):
        rig = rig_for(game, seed, **rules)
        rig.subscribe(heard.append)
        list(steps(rig, seed))
    return heard


def test_every_game_has_a_presenter():
    assert set(PRESENTERS) == set(GAMES)


@each_game
def test_the_model_and_the_offer_survive_json(game):
    for update in updates(game, open_cups=True):
        for made, kind in ((present(update.view), TableModel), (offer(update.view), Offer)):
            assert msgspec.json.decode(msgspec.json.encode(made), type=kind) == made


@each_game
def test_exactly_the_legal_moves_are_offered(game):
    for view in (update.view for update in updates(game) if update.view.legal):
        made = offer(view)
        typed = [bid.typed for bid in made.bidding.choices] if made.bidding else []
        typed += [action.typed for action in made.actions if action.enabled]
        assert sorted(typed) == sorted(map(str, view.legal))
        assert {parse_move(line) for line in typed} == set(view.legal)
        assert bool(made.prompt.text) != bool(made.bidding)
        assert choices_text(view).startswith("You may ")


@each_game
def test_a_covered_cup_leaves_no_trace(game):
    with_cup = [update.view for update in updates(game) if update.view.cup]
    assert any(present(view) != present(replace(view, cup=None)) for view in with_cup)
    for view in with_cup:
        assert present(view, covered=True) == present(replace(view, cup=None))


@each_game
def test_a_reveal_gives_nothing_away_until_its_verdict(game):
    reveals = 0
    for update in updates(game):
        was, now = update.change.before.game, update.view.table.game
        if not (now.outcome and now.outcome.shown and not was.outcome):
            continue
        reveals += 1
        view = replace(update.view, cup=None)
        *early, last = (present(view, step) for step in reveal_steps(was, now))
        assert {die.face for seat in early[0].seats for die in seat.dice} == {BLANK}
        for model in early:
            assert not (model.verdict or model.ending or any(seat.result for seat in model.seats))
            assert model.pot == early[0].pot
            assert [(s.purse, s.dice_left) for s in model.seats] == [
                (s.purse, s.dice_left) for s in early[0].seats
            ]
        assert last.verdict and last.moment == "verdict"
        if now.bid:
            found = [model.tally.found for model in early]
            assert found == sorted(found) and found[-1] == now.outcome.found
    assert reveals


def test_everyone_who_folded_is_said_to_lose_a_die():
    rig = Rig(seats=FOUR[:3], me=None).moves("cast", "fold", "fold")
    model = present(rig.view)
    assert str(model.verdict.deed) == "Ann and Bo each lose a die"
    assert [seat.note.text for seat in model.seats] == ["lost a die", "lost a die", "won the hand"]


def test_a_call_out_of_turn_shows_its_price():
    rig = Rig("cup", me="Cy").moves("cast", "1x2").drop("Ann")
    assert [(a.label, a.price) for a in offer(rig.view).actions] == [
        ("Liar!", "costs 4 copper if you are wrong")
    ]
    model = present(rig.moves("Cy: call").view)
    assert model.call.risk == "risking 4 copper" and model.seat("Ann").presence == "offline"


def test_dudo_names_the_bids_on_ones_apart_and_says_who_may_say_calza():
    rig = Rig("dudo", me="Bo", calza="anyone").moves("cast", "6x3")
    assert "bid from 6 fours to 20 sixes or from 3 ones to 20 ones," in choices_text(rig.view)
    assert "calza may be said out of turn" in twists(rig.table.rules)
