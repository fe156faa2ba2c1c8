import random
from collections import Counter

import pytest

from raider_tui.engine.money import settle_up, share_pot


@pytest.mark.parametrize(
    ("places", "claims", "shares"),
    [
        (["a", "b"], {}, {"a": 100}),
        (["a", "b"], {"a": 30}, {"a": 30, "b": 70}),
        (["a", "b", "c"], {"a": 30, "b": 20}, {"a": 30, "c": 70}),
        (["a", "b", "c"], {"a": 30, "b": 45}, {"a": 30, "b": 15, "c": 55}),
        (["abc"], {}, {"a": 34, "b": 33, "c": 33}),
        (["ab", "c"], {"a": 20}, {"a": 10, "b": 90}),
        (["ab", "c"], {"a": 20, "b": 50}, {"a": 10, "b": 40, "c": 50}),
    ],
)
def test_a_pot_of_100_is_shared_by_place_and_claim(places, claims, shares):
    assert +Counter(share_pot(100, places, claims)) == shares


def fewest_transfers(amounts):
    """Try passing the first open balance to each of the others."""
    first, *rest = [amount for amount in amounts if amount] or [0]
    if not first:
        return 0
    return 1 + min(
        fewest_transfers([*rest[:at], rest[at] + first, *rest[at + 1 :]]) for at in range(len(rest))
    )


def random_net(rng, people):
    amounts = [rng.randint(-6, 6) for _ in range(people - 1)]
    return {f"p{n}": amount for n, amount in enumerate([*amounts, -sum(amounts)])}


def settles(net, transfers):
    moved = Counter()
    for payer, payee, amount in transfers:
        assert net[payer] < 0 < amount and net[payee] > 0
        moved.update({payer: -amount, payee: amount})
    return all(moved[name] == amount for name, amount in net.items())


def test_settling_up_takes_the_fewest_transfers():
    rng = random.Random(0)
    for _ in range(200):
        net = random_net(rng, rng.randint(1, 7))
        transfers = settle_up(net)
        assert settles(net, transfers)
        assert len(transfers) == fewest_transfers(net.values())


def test_a_crowd_still_settles():
    net = random_net(random.Random(0), 60)
    transfers = settle_up(net)
    assert settles(net, transfers) and len(transfers) < 60


def test_books_that_do_not_balance_are_refused():
    with pytest.raises(ValueError, match="sum to zero"):
        settle_up({"Ann": 1})
