"""Shared helpers, and the independent methods that results are checked against."""

from fractions import Fraction
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import linprog

from games import load
from games.catalogue import rebuild
from model.game import Recipe, Source
from model.layer import Decision, Draw, Outcome
from model.numbers import Q
from model.strategy import Strategy
from solve import solve
from verify import values_of

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "docs" / "examples"


def slow(*case):
    """A case of a parametrized test that takes seconds. `make slow` runs it."""
    return pytest.param(*case, marks=pytest.mark.slow)


@cache
def solved(description):
    return solve(load(description))


def values(strategy):
    return dict(zip(strategy.game.players, values_of(strategy)[strategy.game.start]))


def from_text(kind, text, *options):
    words = ("maneuvers", "table=file") if kind == "maneuvers" else (kind, "file")
    return rebuild(Recipe((*words, *options), Source("file", text)), code=True)


def dice(weights, *options):
    lines = (f"v{at},{weight}/{sum(weights)}" for at, weight in enumerate(weights))
    return from_text("dice", "\n".join(lines), *options)


def random_weights(random, most=6):
    weights = [random.choice([0, 1, 1, 2, 3, 7]) for _ in range(random.randint(1, most))]
    return weights if any(weights) else [*weights[1:], 1]


def random_rules(random):
    stakes = ("give-up", "wrong-call", "caught")
    rules = [f"{name}={random.choice([1, 2, 3, 7])}" for name in stakes if random.random() < 0.5]
    if random.random() < 0.3:
        return [*rules, f"players={random.randint(3, 6)}"]
    rules += [f"{name}=yes" for name in ("repeat", "reroll") if random.random() < 0.4]
    if random.random() < 0.4:
        rules += [f"lives={random.randint(1, 3)}", f"opener={random.choice(['winner', 'loser'])}"]
    return rules


def random_strategy(game, random):
    def mix(options):
        weights = {random.choice(options): random.randint(1, 4) for _ in range(2)}
        return {option: Q(weight, sum(weights.values())) for option, weight in weights.items()}

    layers = map(game.layer, game.layers())
    return Strategy(game, {x.key: [mix(x.options(s)) for s in range(x.size)] for x in layers})


def matrix_value(matrix):
    """The row player's value, by scipy's LP."""
    payoffs = np.array(matrix, float)
    rows, columns = payoffs.shape
    bounds = [(0, None)] * rows + [(None, None)]
    upper = np.c_[-payoffs.T, np.ones(columns)]
    return -linprog([0] * rows + [-1], upper, [0] * columns, [[1] * rows + [0]], [1], bounds).fun


def claim_value(chances, lowest, trusted, true, false, reroll):
    """One layer of two-player Mia by scipy's LP. The three lists hold the claimer's payoffs."""
    n = len(chances)
    bids = [(j, blind) for j in range(lowest, n) for blind in range(1 + reroll)]
    upper, limits = [], []
    for roll, (at, (j, blind)) in product(range(n), enumerate(bids)):
        honesty = sum(chances[j:]) if blind else roll >= j
        row = np.zeros(len(bids) + n)
        row[at] = honesty * true[j] + (1 - honesty) * false[j] - trusted[j]
        row[len(bids) + roll] = -1
        upper.append(row)
        limits.append(-trusted[j])
    bounds = [(0, 1)] * len(bids) + [(None, None)] * n
    return linprog([0] * len(bids) + chances, upper, limits, bounds=bounds).fun


def mia_value(weights, rules):
    """Two-player Mia without repeats, written from the rules alone."""
    chances, top = [weight / sum(weights) for weight in weights], len(weights) - 1
    whole = 1 if rules.lives else 0

    def ended(lives, i_lose, stake):
        if not lives:
            return -stake if i_lose else stake
        mine, theirs = (lives[0] - stake, lives[1]) if i_lose else (lives[0], lives[1] - stake)
        if min(mine, theirs) <= 0:
            return float(mine > 0)
        i_open = i_lose == (rules.opener == "loser")
        return value(-1, (mine, theirs)) if i_open else 1 - value(-1, (theirs, mine))

    @cache
    def value(previous, lives):
        onward = range(previous + 1, top)
        trusted = {j: whole - value(j, lives and lives[::-1]) for j in onward}
        trusted[top] = ended(lives, False, rules.give_up)
        true = [ended(lives, False, 1)] * top + [ended(lives, False, rules.wrong_call)]
        false = [ended(lives, True, 1)] * top + [ended(lives, True, rules.caught)]
        return claim_value(chances, previous + 1, trusted, true, false, rules.reroll)

    return value(-1, rules.lives and (rules.lives, rules.lives))


def enumerated_best(strategy, player):
    """A player's best value in a game without repeats, by trying every pure way to play a layer."""
    game = strategy.game

    @cache
    def best(key, seat):
        layer = game.layer(key)
        if all(layer.options(slot) == ["hold"] for slot in range(layer.size)):
            return 0  # no shots are left, so nobody wins
        own = [slot for slot in range(layer.size) if layer.seat(slot) == seat]

        def worth(picks, past):
            step = layer.step(past)
            if isinstance(step, Outcome):
                paid = step.payoffs[seat] if step.payoffs else 0
                onward = step.seats[seat] if step.seats else seat
                return paid if step.over else paid + best(step.layer, onward)
            if isinstance(step, Draw):
                chances = step.chances()
            else:
                assert isinstance(step, Decision)
                chances = {picks[step.slot]: 1} if step.slot in picks else strategy[step]
            return sum(p * worth(picks, (*past, event)) for event, p in chances.items())

        return max(worth(dict(zip(own, each)), ()) for each in product(*map(layer.options, own)))

    return Fraction(str(best(game.start, player)))


def written(text, name="game.py"):
    """The words that load a game in Python, which is saved in the test's folder."""
    Path(name).write_text(f"from games.form import Deal, Pay, Rules, Turn\n{text}")
    return f"python {name}"
