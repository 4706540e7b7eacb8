"""What work costs in time and memory as games grow, and at the limits."""

import io
import json
import re
import resource
import subprocess
import sys
import tempfile
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from time import perf_counter

import waits
from timing import heading, row, seconds, timed

from games import load, load_file, store_file
from model.numbers import Q, digits
from solve import solve
from verify import values_of, verify

RATES = ["30%", "60%", "90%", "15%", "45%", "75%", "20%", "50%"]


def growth():
    with tempfile.TemporaryDirectory() as folder:
        matrices = [f'matrix "{waits.random_matrix(size, folder)}"' for size in (100, 316, 1000)]
        costs(
            {
                "solve": ["equal 10000", "equal 100000", "equal 1000000"],
                "verify": ["equal 100", "equal 1000"],
                "store": ["equal 100", "equal 1000"],
                "load": ["equal 100", "equal 1000"],
                "solve and verify": [
                    *matrices,
                    *(f"liars-dice sides={sides}" for sides in (4, 5, 6)),
                    "maneuvers rounds=5 fuel=60",
                    "maneuvers rounds=5 fuel=600",
                    "maneuvers rounds=50 fuel=60",
                    "mia lives=6",
                    "mia lives=10",
                    "mia players=4 lives=3",
                    *(f"standoff {' '.join(RATES[:players])}" for players in (4, 6, 8)),
                ],
            }
        )
        logs(folder)


def logs(folder):
    """The computer plays a thousand rounds, and a longer log repeats them."""
    path = Path(folder, "log.jsonl")
    script = f'load game mia; log "{path}"; play first' + "; auto" * 3000
    python("shell.py", "--seed", "1", "-c", script)
    top, *rounds = path.read_text().splitlines(keepends=True)
    heading("rounds of Mia in a log", "`log` and `review`", "peak memory")
    for thousands in 1, 10, 100:
        path.write_text(top + "".join(rounds[:1000]) * thousands)
        run = apart("review", str(path))
        row(f"{1000 * thousands:,}", seconds(run["time"]), f"{run['memory']} MB")


def limits():
    games = [
        "maneuvers rounds=50 fuel=600",
        "mia lives=10 repeat=yes reroll=yes",
        "equal 250 repeat=yes reroll=yes",
        "python docs/examples/pig.py goal=100",
        "kuhn cards=400",
        "leduc ranks=20",
        "standoff 30%:50 60%:50 90% hold=yes",
        f"standoff {':1 '.join(RATES)}:1 hold=yes",
        "mia players=6 lives=3",
        "mia players=5 lives=6",
        "mia players=8 lives=3",
        "mia players=4 lives=10",
    ]
    costs({"solve and verify": games})


def costs(jobs):
    heading("work", "game", "time", "peak memory", "digits in the value")
    for work, games in jobs.items():
        for game in games:
            run, name = apart(work, game), re.sub(r'".*/(.*)"', r"\1", game)
            row(
                work, f"`{name}`", seconds(run["time"]), f"{run['memory']} MB", f"{run['digits']:,}"
            )


def python(*arguments):
    return subprocess.run(
        [sys.executable, *arguments], cwd=waits.ROOT, check=True, capture_output=True
    )


def apart(*job):
    """Measure in a process of its own, so that the peak memory is that job's."""
    return json.loads(python("benchmarks/run.py", "--job", *job).stdout)


def job(work, description="equal 1000000"):
    found, start = {}, perf_counter()
    if work == "floor":
        import peers

        n, k, start = 1_000_000, 367_880, perf_counter()
        above = peers.capacities_by_gmpy2(n, k)
        found["time"] = perf_counter() - start
        assert k > above > k - 3, "k is the threshold"
        lure = Q(2 * k - 1, n)
        value = 1 - lure + (k - above) * lure / n
    elif work == "review":
        from repl.run import run

        commands, value = f'load game mia; log "{description}"; review second', Q(0)
        with redirect_stdout(io.StringIO()):
            assert run(commands, None, as_json=True, seed=1) == 0
        found["time"] = perf_counter() - start
    else:
        game = load(description)
        strategy = solve(game)
        value = values_of(strategy)[game.start][0]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "save.json")
            if work == "load":
                store_file(path, strategy)
            if work in ("verify", "store", "load"):
                start = perf_counter()
            if "verify" in work:
                assert verify(game, strategy).verdict != "exploitable"
            elif work == "store":
                store_file(path, strategy)
            elif work == "load":
                load_file(path)
            found["time"] = perf_counter() - start
    if work == "million":
        rolls = 1, 30_000, 63_000, 200_000, 367_000
        found["action"] = max(timed(partial(strategy.ask, f"n x0 {d}"), 1e-9)[0] for d in rolls)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(json.dumps({**found, "memory": memory, "digits": digits(value), "value": hash(value)}))
