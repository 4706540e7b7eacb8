"""What each way of playing Mia wins against many kinds of friends, as a Markdown table."""

import sys
from itertools import cycle, islice
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from analysis.mia.coach import MiaCoach
from analysis.mia.evenings import Evenings
from games import load
from games.mia.rules import count_scores
from mia import CALLS, TRUSTS
from model.habits import read_habits
from model.numbers import HALF
from model.words import Words
from repl.presenters.mia.winnings import fair_share
from solve import solve

EVENINGS, MOST_SCORES = 600, 1_100  # drawn for each figure, at a table with more scores than that
TABLES = [
    "mia lives=3",
    "mia players=3 lives=3",
    "mia players=4 lives=3",
    "mia players=4 lives=3 wrong-call=1 opener=next",
    "meyer players=4 lives=2",
    "mia players=6 lives=3",
    "mia players=6 lives=6",
    "mia players=8 lives=3",
]
HABITS = {
    "honest, call from 62": "lies-only-when-forced and calls-from 62",
    "honest, call from 11": "lies-only-when-forced and calls-from 11",
    "nervous": "lies-only-when-forced and calls-from 52",
    "wild": "ordinary and bluffs-more 50% and bluffs-high 30%",
}


def friends_at(game, people):
    def following(habits):
        rule = read_habits(game, Words.of(habits))[1]
        return people.following(lambda at: rule.adjust(at, {}))

    honest = game.habits()["lies-only-when-forced"].read(Words([]))

    def counting(at):
        """Honest, and calls if the roller was more likely than not to fall short."""
        lowest = game.layer(at.layer).lowest
        return honest(at) or (CALLS if game.dice.reaches(lowest) < HALF else TRUSTS)

    friends = {name: [following(habits)] for name, habits in HABITS.items()}
    friends["count the odds"] = [people.following(counting)]
    friends["mixed"] = [*friends["wild"], *friends["honest, call from 62"], people.perfect]
    return friends | {"ordinary": [people.ordinary], "perfect": [people.perfect]}


for number, table in enumerate(sys.argv[1:] or TABLES):
    game = load(table)
    equilibrium = solve(game) if game.is_quick else None
    coach = MiaCoach(game, lambda equilibrium=equilibrium: equilibrium)
    friends, is_drawn = friends_at(game, coach.people), count_scores(game.house) > MOST_SCORES
    if not number:
        print(f"| table (fair share) | I play | {' | '.join([*friends][:-1])} | mean | perfect |")
        print("| --- " * (len(friends) + 3) + "|")
    ways = {
        "practical": coach.practical.player,
        "rule": coach.rule.player,
        "equilibrium": coach.people.perfect,
    }
    for at, (name, me) in enumerate(ways.items()):
        circles = ([*islice(cycle(kinds), len(game.players) - 1)] for kinds in friends.values())
        tables = (Evenings(coach.people.model, me, circle) for circle in circles)
        wins = [x.winnings(EVENINGS).mean if is_drawn else x.worked_out() for x in tables]
        wins.insert(-1, fmean(wins[:-1]))
        heading = "" if at else f"`{table}` ({fair_share(game)})"
        print(f"| {heading} | {name} | {' | '.join(f'{100 * x:.1f}' for x in wins)} |", flush=True)
