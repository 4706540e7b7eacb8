"""How much of the best reply's gain `simulate 300 adapt=PLAYER` collects, over five seeds."""

import sys
from pathlib import Path
from random import Random
from statistics import mean

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from analysis.learning.adapting import Adapter
from analysis.learning.learner import HabitModel
from analysis.simulate import simulate_learning
from games import load
from solve import solve
from verify import verify

GAMES, SEEDS = 300, range(5)
CASES = [  # the game, who learns, and the opponent's habits one after the other
    *(
        ("mia", "first", [habit])
        for habit in (
            "always-calls",
            "never-calls",
            "calls-from 62",
            "calls-more 25%",
            "calls-less 25%",
        )
    ),
    *(
        ("mia", "second", [habit])
        for habit in (
            "lies-only-when-forced",
            "bluffs-more 25%",
            "bluffs-less 25%",
            "bluffs-high",
            "bluffs-by-one-step",
        )
    ),
    ("kuhn", "first", ["random"]),
    ("kuhn", "second", ["random"]),
    ("mia", "first", ["calls-from 54 60% and calls-less 40% and random 15%"]),
    ("mia", "first", ["always-calls", "never-calls"]),
    ("mia", "first", [None]),
    ("mia", "second", [None]),
]


def collected(habits, learner, phases, seed):
    """What learning adds to perfect play in a game, and what the best reply would add."""
    game, equilibrium, random = habits.game, habits.equilibrium, Random(seed)
    player = game.read_player(learner)
    adapter, gains = Adapter(habits, player), []
    for habit in phases:
        others = (
            equilibrium.follow(habits.rule(habit), game.players[1 - player])
            if habit
            else equilibrium
        )
        report = verify(game, others)
        _, expected = simulate_learning(others, GAMES // len(phases), random, adapter)
        gains.append((expected[learner] - report.values[game.start][player], report.gains[learner]))
    return [mean(map(float, column)) for column in zip(*gains)]


print("| game | learner | opponent | best reply adds | learning adds | share | worst seed |")
print("| --- " * 7 + "|")
for description, learner, phases in CASES:
    habits = HabitModel(solve(load(description)))
    added, (possible, *_) = zip(*(collected(habits, learner, phases, seed) for seed in SEEDS))
    shares = (
        f"{mean(added) / possible:.0%} | {min(added) / possible:.0%}"
        if possible
        else f"| {min(added):.4f}"
    )
    opponent = ", then ".join(f"`{habit}`" if habit else "perfect play" for habit in phases)
    figures = f"{possible:.4f} | {mean(added):.4f} | {shares}"
    print(f"| {description} | {learner} | {opponent} | {figures} |", flush=True)
