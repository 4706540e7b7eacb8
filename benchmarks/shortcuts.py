"""What each special solver gains: a game that it serves is solved with it and without it."""

import json
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from itertools import islice
from time import perf_counter
from unittest.mock import patch
from zlib import crc32

from timing import heading, row, seconds
from waits import random_matrix

from games import load
from solve import solve

MIXING = "standoff 30% 48% 49% 17% 25% 91% 6% 11%"
WITH_A_GAP = "fight.py", "players=5 lives=6"
ENOUGH = 10  # times as long; there the run without it is stopped
EIGHT = "standoff 30% 60% 90% 15% 45% 75% 20% 50%"
# What is replaced, by what, and the game. Without its `accepts`, the next solver takes the layer.
SHORTCUTS = [
    ("solvers.mia.greedy.accepts", None, "equal 1000"),
    ("solvers.mia.claims.accepts", None, "mia lives=3"),
    ("solvers.mia.claims.inherit", None, "equal 250 caught=2"),
    ("solvers.mia.large_table.plans_of", None, "mia players=5 lives=6"),
    ("solvers.mia.repeated_claims.accepts", None, "meyer lives=3"),
    ("solvers.mia.passing_duel.accepts", None, "mia pass=same lives=2"),
    ("solvers.mia.passing_table.accepts", None, "mia pass=same players=3 lives=1"),
    ("solvers.strategic.guess.accepts", None, "maneuvers rounds=20 fuel=60"),
    ("solvers.strategic.zero_sum.accepts", None, 'matrix "{matrix}"'),
    ("solvers.standoff.at_once.accepts", None, "standoff 30% 60% 90% 15% 45% 75%"),
    ("solvers.standoff.in_turns.accepts", None, f"{EIGHT} turns=yes hold=yes"),
    ("solvers.standoff.expected_payoffs.FEW_PLAYERS", 99, MIXING),
    ("solvers.hands.one_program.accepts", None, "leduc ranks=10"),
    ("solvers.loops.turns.proposal", None, "python docs/examples/pig.py goal=20"),
    ("solvers.loops.discounting.as_matrix", None, "python benchmarks/games/fight.py"),
]


def job(description, name="", setting="null"):
    """Prints the seconds that solving takes, and a digest of the strategy."""
    replacement = json.loads(setting) or (lambda *_: None)
    import numpy  # noqa: F401  (so that neither side is charged for it)

    with patch(name, replacement) if name else nullcontext():
        game, start = load(description).listed(), perf_counter()
        strategy = solve(game, within="0.1%" if description.endswith(WITH_A_GAP) else 0)
        time = perf_counter() - start
    mixes = (
        sorted(map(str, mix.items()))
        for key in game.layers()
        for mix in islice(strategy.plans[key], 50)
    )
    print(json.dumps([time, crc32(str([*mixes]).encode())]))


def run(*arguments, timeout=None):
    command = [sys.executable, __file__, *arguments]
    return json.loads(subprocess.check_output(command, timeout=timeout))


def gains():
    heading("switched off", "game", "with it", "without", "gain", "same strategy")
    with tempfile.TemporaryDirectory() as folder:
        for name, setting, game in SHORTCUTS:
            description, start = game.format(matrix=random_matrix(300, folder)), perf_counter()
            time, digest = run(description)
            most = perf_counter() - start + ENOUGH * time
            try:
                without, other = run(description, name, json.dumps(setting), timeout=most)
                cells = (
                    seconds(without),
                    f"{without / time:.1f}×",
                    "yes" if other == digest else "no",
                )
            except subprocess.TimeoutExpired:
                cells = "", f"over {ENOUGH - 1}×", ""
            except subprocess.CalledProcessError:
                cells = "fails", "", ""
            row(f"`{name}`", f"`{game}`", seconds(time), *cells)


if __name__ == "__main__":
    job(*sys.argv[1:])
