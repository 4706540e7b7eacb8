"""Games that are put together from layers by hand, and random ways to play them."""

from model.game import Game
from model.numbers import ZERO, Q


class Staged(Game):
    """The given stages of layers, last to first. Players may sit in any of the `seatings`."""

    title = "Staged"

    def __init__(self, stages, players="AB", endless=ZERO, seatings=None):
        self.by_key = {layer.key: layer for stage in stages for layer in stage}
        self.keys = [[layer.key for layer in stage] for stage in stages]
        self.players, self.endless, self.orders = players, endless, seatings
        self.start, self.count = self.keys[-1][-1], len(self.by_key)

    def stages(self):
        return self.keys

    def layer(self, key):
        return self.by_key[key]

    def label(self, key):
        return str(key)

    def seatings(self, key):
        return self.orders or super().seatings(key)


def random_mix(options, random):
    """Mostly pure, since only then can play avoid a decision or stay in a loop."""
    chosen = random.sample(list(options), min(len(options), random.choice([1, 1, 2, 3])))
    weights = {option: random.randint(1, 4) for option in chosen}
    if random.random() < 0.2:  # a mix may list options that it never plays
        weights = dict.fromkeys(options, 0) | weights
    return {option: Q(weight, sum(weights.values())) for option, weight in weights.items()}


def random_plans(game, random):
    return {
        layer.key: [random_mix(layer.options(slot), random) for slot in range(layer.size)]
        for layer in map(game.layer, game.layers())
    }
