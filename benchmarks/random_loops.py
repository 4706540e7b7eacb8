"""Seeded random games that loop."""

from itertools import product

RANGE = 4  # payoffs run from -2 to 2
GAME = """from games.form import Deal, Pay, Rules, Turn

class Loop(Rules):
    players, endless = {players!r}, {endless!r}
    rounds = {rounds!r}

    def start(self):
        return (0,)

    def step(self, state):
        (actors, _, ends), said = self.rounds[state[0]], state[1:]
        if len(said) > len(actors):
            end = ends[said[:-1]][said[-1]]
            return Pay(*end) if isinstance(end, tuple) else Deal([(end,)])
        if len(said) == len(actors):
            return Deal((*state, at) for at in range(len(ends[said])))
        onward = {{past[len(said)]: (*state, past[len(said)]) for past in ends}}
        actor = actors[len(said)]
        return Deal(onward.values()) if actor is None else Turn(actor, onward)

    def view(self, state, player):
        actors, is_secret, _ = self.rounds[state[0]]
        if is_secret and 1 < len(state) <= len(actors) and player != actors[-2]:
            return (f"s{{state[0]}}", "?", *state[2:])
        return (f"s{{state[0]}}", *state[1:])
"""


def random_loop(random, shape, players=2, constant_sum=True):
    """The text of a game of one to four rounds that lead to each other.

    In a round of the shape `turns` one player moves, and in one of `at once` two move unseen. With
    `secrets`, the first of two is dealt a card, and the second sees their move but not that card.
    """
    count = random.randint(1, 4)

    def payoffs():
        first, *others = (random.randint(-2, 2) for _ in range(players))
        return (first, -first) if constant_sum else (first, *others)

    def ends():
        ways = range(random.choice([1, 1, 2]))
        return [random.randrange(count) if random.random() < 0.6 else payoffs() for _ in ways]

    def round():
        first, second = random.sample(range(players), 2)
        actors = {"turns": [first], "at once": [first, second], "secrets": [None, first, second]}
        moves = ["xyz"[: 2 if shape == "secrets" else random.randint(2, 3)] for _ in actors[shape]]
        return actors[shape], shape != "turns", {past: ends() for past in product(*moves)}

    rounds = [round() for _ in range(count)]
    return GAME.format(players=tuple("ABC"[:players]), endless=payoffs(), rounds=rounds)
