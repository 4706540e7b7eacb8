"""Answers with a proved gap: how soon they come, and how often."""

import tempfile
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from time import perf_counter

from timing import compared, heading, row, seconds, timed

from games import load
from solve import solve
from verify import verify

KUHN_FOR_THREE = Path(__file__).resolve().parent.parent / "docs/examples/kuhn_for_three.py"


def beside_cfr():
    import peers

    heading("time to a gap", "ours", "OpenSpiel's CFR+", "faster by", "target", "")
    for name, ours, theirs, gap in (
        ("Leduc poker", "leduc", "leduc_poker", 0.001),
        ("Kuhn poker for three", f'python "{KUHN_FOR_THREE}"', "kuhn_poker(players=3)", 0.0001),
    ):

        def proved_gap(description=ours, gap=gap):
            game = load(description)
            return verify(game, solve(game, within=str(gap))).gap

        time, reached = timed(proved_gap)
        assert reached <= gap
        compared(f"{name}, {gap}", time, peers.time_of_cfr_plus(theirs, gap), 1)


def random_tree(random, players):
    """As an .efg file. Players see their own moves and few others. Payoffs are from 0 to 100."""
    lines, numbers, sets = [], count(1), {}

    def grow(depth, views):
        if depth == 7 or (depth > 2 and random.random() < 0.15):
            pays = " ".join(str(random.randint(0, 100)) for _ in range(players))
            lines.append(f't "" {next(numbers)} "" {{ {pays} }}')
            return
        who = depth % players
        at = sets.setdefault((depth, views[who]), next(numbers))
        moves = "abc"[: 2 + (at % 3 == 0)]
        listed = " ".join(f'"{move}"' for move in moves)
        lines.append(f'p "" {who + 1} {at} "" {{ {listed} }} 0')
        sees = [
            seat == who or Random(at * players + seat).random() < 0.3 for seat in range(players)
        ]
        for move in moves:
            grow(depth + 1, [(*view, at, move) if s else view for view, s in zip(views, sees)])

    grow(0, [()] * players)
    names = " ".join(f'"{name}"' for name in "ABCD"[:players])
    return f'EFG 2 R "" {{ {names} }}\n' + "\n".join(lines)


def random_trees(each=100):
    heading("players", "trees", "exact", "to 10⁻²⁰", "within 0.1%", "missed", "slowest")
    for players in 3, 4:
        found, slowest = Counter(), 0
        for seed in range(each):
            with tempfile.TemporaryDirectory() as folder:
                (path := Path(folder, "tree.efg")).write_text(random_tree(Random(seed), players))
                start, game = perf_counter(), load(f'tree "{path}"')
            report = verify(game, solve(game))
            slowest = max(slowest, perf_counter() - start)
            found["missed" if report.gap > 0.1 else report.verdict] += 1
        counts = (found[kind] for kind in ("exact", "approximate", "bounded", "missed"))
        row(players, each, *counts, seconds(slowest))
