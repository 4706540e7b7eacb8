from collections import Counter
from random import Random

import pytest

from games import load
from model.layer import Draw, Simultaneous
from model.numbers import Q
from tests.support import random_strategy


@pytest.mark.parametrize("description", ["maneuvers", "standoff 0 30%:1 100% 1/2:2 hold=yes"])
def test_fast_flows_match_the_plain_ones(description):
    game = load(description)
    strategy = random_strategy(game, Random(0))
    for layer in map(game.layer, game.layers()):
        plan = strategy.plans[layer.key]
        assert layer.flow(plan) == Simultaneous.flow(layer, plan)


def test_draws_follow_their_chances():
    draw, random = Draw.of({"a": Q(1, 4), "never": Q(0), "b": Q(3, 4)}), Random(0)
    counts = Counter(draw.pick(random) for _ in range(4000))
    assert set(counts) == {"a", "b"}
    assert 900 < counts["a"] < 1100
