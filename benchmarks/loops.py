"""Games that loop: how often each kind is solved, and the long waits beside the last release."""

import json
import sys
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random
from time import perf_counter

from random_loops import RANGE, random_loop
from timing import compared, heading, row, seconds
from waits import RELEASE, ROOT, in_shell, output, unpack

from games import load
from solve import solve
from verify import verify

GAMES = Path(__file__).resolve().parent / "games"
COMMANDS = """
import json, sys, time
from repl import run
times, run_command = [], run.run_command
def timed(session, words):
    start = time.perf_counter()
    name = run_command(session, words)
    times.append(time.perf_counter() - start)
    return name
run.run_command = timed
run.run(sys.argv[1], None, as_json=False, seed=0)
print(json.dumps(times))
"""


def beside_release():
    heading("work", "ours", "the release", "faster by", "target", "")
    with tempfile.TemporaryDirectory() as release:
        unpack(RELEASE, release)
        for name, game, within, target in (
            ("A fighting game, `within=0.1%`", f'python "{GAMES / "fight.py"}"', "0.1%", 5),
            ("Zombie Dice to 4", f'python "{GAMES / "zombie_dice.py"}" goal=4', 0, 3),
            ("`mia players=3 lives=3 repeat=yes`", "mia players=3 lives=3 repeat=yes", 0, 1),
            ("Pig to 100, `within=1e-9`", "python docs/examples/pig.py goal=100", 1e-9, 4),
        ):
            commands = f"load game {game}; solve within={within}; verify"
            (ours, memory), (theirs, before) = (in_shell(commands, cwd) for cwd in (ROOT, release))
            compared(name, ours, theirs, target)
        row("its peak memory", f"{memory:,} MB", f"{before:,} MB", "", "1,000 MB", memory < 1000)

    heading("Zombie Dice to 2", "time", "`solve`")
    game = f'load game python "{GAMES / "zombie_dice.py"}" goal=2'
    shown = output(sys.executable, "-c", COMMANDS, f"{game}; solve; get balance; get layers")
    _, solving, *times = json.loads(shown.splitlines()[-1])
    for name, time in zip(("`get balance`", "`get layers`"), times):
        row(name, seconds(time), seconds(solving))


def random_loops(each=100):
    outcomes = "exact", "to 10⁻²⁰", "within 1%", "within 5%", "missed"
    heading("players", "sum", "rounds", "games", *outcomes, "slowest")
    kinds = (2, True), (2, False), (3, False)
    for (players, constant_sum), shape in product(kinds, ("turns", "at once", "secrets")):
        found, slowest = Counter(), 0
        for seed in range(each):
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "loop.py")
                path.write_text(random_loop(Random(seed), shape, players, constant_sum))
                start, game = perf_counter(), load(f'python "{path}"')
            gap = verify(game, solve(game)).gap
            slowest = max(slowest, perf_counter() - start)
            found[sum(gap > limit for limit in (0, 1e-20, RANGE / 100, RANGE / 20))] += 1
        counts = (found[at] for at in range(len(outcomes)))
        row(players, "constant" if constant_sum else "any", shape, each, *counts, seconds(slowest))
