"""Mia's quick check on strategies whose layers share most of their play, as solved ones do."""

from random import Random

import pytest

from games import load
from model.strategy import Strategy
from tests.proofs.staged import random_mix
from verify import verify


def inheriting(game, random):
    """Each layer plays as the one that it extends, except that a roll may change its claim."""
    plans = {}
    for layer in map(game.layer, reversed(game.layers())):
        plan = list(plans.get(layer.like, ()))
        for slot in range(len(plan), layer.size):
            plan.append(random_mix(layer.options(slot), random))
        for roll in layer.rolls:
            if random.random() < 0.4:
                plan[roll] = random_mix(layer.bids, random)
        plans[layer.key] = plan
    return Strategy(game, plans)


@pytest.mark.parametrize(
    "description",
    [
        "equal 4",
        "equal 4 reroll=yes players=3",
        "equal 3 lives=3",
        "equal 3 lives=3 opener=winner",
        "equal 3 lives=2 players=3",
        "equal 3 lives=2 players=3 opener=next",
    ],
)
@pytest.mark.parametrize("seed", range(8))
def test_the_quick_check_agrees_with_the_full_one(description, seed):
    """In a badly played match it can even be better to be caught lying than to be proved right."""
    game = load(description)
    strategy = inheriting(game, Random(seed))
    quick, full = (verify(game, strategy, full=full) for full in (False, True))
    assert (quick.values, quick.bests, quick.gap) == (full.values, full.bests, full.gap)
