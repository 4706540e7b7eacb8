from collections import Counter
from random import Random

import pytest

from games import load
from model.layer import Draw, Simultaneous
from model.numbers import Q
from tests.support import random_strategy


@pytest.mark.parametrize("description", ["maneuvers", "standoff 0 30%:1 100% 1/2:2 hold=yes"])
def test_fast_expectations_match_the_plain_ones(description):
    game, random = load(description), Random(0)
    strategy, worths = random_strategy(game, random), {}

    def worth(outcome):
        return worths.setdefault(outcome, Q(random.randint(0, 9), 9))

    for layer in map(game.layer, game.layers()):
        plan = strategy.plans[layer.key]
        assert layer.flow(plan) == Simultaneous.flow(layer, plan)
        for slot in range(layer.size):
            assert layer.expect(slot, plan, worth) == Simultaneous.expect(layer, slot, plan, worth)


def test_draws_follow_their_chances():
    draw, random = Draw.of({"a": Q(1, 4), "never": Q(0), "b": Q(3, 4)}), Random(0)
    counts = Counter(draw.pick(random) for _ in range(4000))
    assert set(counts) == {"a", "b"}
    assert 900 < counts["a"] < 1100
