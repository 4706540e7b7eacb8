"""How much of the best reply's gain `simulate 300 adapt=PLAYER` collects, over five seeds.

Then what `advise practical adapt` adds at a large table.
"""

import sys
from functools import cache
from pathlib import Path
from random import Random
from statistics import mean

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from analysis.dealer import Dealer
from analysis.learning.adapting import Adapter
from analysis.learning.learner import HabitModel
from analysis.learning.observations import observe
from analysis.mia.coach import MiaCoach
from analysis.mia.evenings import Evenings
from analysis.mia.people import Company, People
from analysis.mia.practical import Practical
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
LARGE = "mia players=6 lives=3"
AT_LARGE = (
    "ordinary and bluffs-freely 50%",
    "lies-only-when-forced and calls-from 52",
    "lies-only-when-forced and calls-from 11",
)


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


def after_watching(coach, habit, rounds):
    """Practical play, once it has seen so many rounds among friends with a habit."""
    game, habits = coach.game, HabitModel(coach.baseline)
    adapter, rule = coach.adapter(habits, 0, practical=True), habits.rule(habit)
    agents = [coach.practical.mix, *[lambda _, at: rule.adjust(at, {})] * (len(game.players) - 1)]
    dealer = Dealer(game, agents, Random(0))
    while rounds > 0:
        for now in dealer.deal():
            if now.onward and 0 in now.place.seating and rounds > 0:
                adapter.learner.learn([observe(game, now.place, now.past, 0)])
                rounds -= now.is_over or game.starts_round(now.onward.layer)
    return adapter.response()


print("\n| table | friends | practical | after 100 rounds | the best reply |")
print("| --- " * 5 + "|")
coach = MiaCoach(load(LARGE), None)
people, seats = coach.people, len(coach.game.players)
for habit in AT_LARGE:
    rule = HabitModel(coach.baseline).rule(habit)
    friend = people.following(lambda at, rule=rule: rule.adjust(at, {}))
    response = after_watching(coach, habit, 100)
    best = Practical(People(coach.game, coach.baseline, False), [Company(1, friend, None)], False)
    ways = (
        coach.practical.player,
        cache(lambda lives, x=response: x.reply(lives, range(1, len(lives))).style()),
        best.player,
    )
    wins = (f"{Evenings(people.model, me, [friend] * (seats - 1)).worked_out():.1%}" for me in ways)
    print(f"| `{LARGE}` | `{habit}` | {' | '.join(wins)} |", flush=True)
