"""What work costs in time and memory as games grow, and at the limits."""

import json
import resource
import subprocess
import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from time import perf_counter

import waits
from timing import heading, row, seconds, timed
from waits import without_folder

from formats.records import LARGEST_RECORD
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
    heading("rounds of Mia in a log", "`log` and `review`", "peak memory")
    for rounds in 1_000, 10_000, 100_000:
        row(f"{rounds:,}", *cost(f'load game mia; log "{long_log(folder, rounds)}"; review second'))


def long_log(folder, rounds=None):
    """The computer plays a thousand rounds, which the log repeats, by default to its limit."""
    path = Path(folder, "log.jsonl")
    path.unlink(missing_ok=True)
    python(
        "shell.py",
        "--seed",
        "1",
        "-c",
        f'load game mia; log "{path}"; play first' + "; auto" * 3000,
    )
    top, *lines = path.read_text().splitlines(keepends=True)
    thousand = "".join(lines[:1000])
    times = rounds // 1000 if rounds else (LARGEST_RECORD * 10**6 - len(top)) // len(thousand)
    with path.open("w") as file:  # in pieces, as a child starts with our peak memory
        file.writelines([top, *[thousand] * times])
    return path


def large_efg(folder):
    """Six moves in turns, each one of ten, with random payoffs: a million leaves."""
    random, path, numbers = Random(1), Path(folder, "million.efg"), count(1)
    moves = " ".join(f'"{move}"' for move in range(10))

    def nodes(depth):
        if depth == 6:
            won = random.randint(-99, 99)
            yield f't "" {next(numbers)} "" {{ {won} {-won} }}\n'
        else:
            yield f'p "" {depth % 2 + 1} {next(numbers)} "" {{ {moves} }} 0\n'
            for _ in range(10):
                yield from nodes(depth + 1)

    with path.open("w") as file:
        file.write('EFG 2 R "" { "A" "B" }\n')
        file.writelines(nodes(0))
    return path


def limits():
    heading("game", "solving and verifying", "peak memory")
    with tempfile.TemporaryDirectory() as folder:
        for game in (
            "maneuvers rounds=50 fuel=600",
            "mia lives=10 repeat=yes reroll=yes",
            "equal 250 repeat=yes reroll=yes",
            "kuhn cards=30 bet=1e-15",
            "kuhn cards=400",
            "leduc ranks=20",
            "leduc ranks=28",
            f'tree "{large_efg(folder)}"',
            "python benchmarks/million_leaves.py",
            "python docs/examples/inspection.py periods=215 inspections=130",
            "python docs/examples/pig.py goal=100",
            "standoff 30%:50 60%:50 90% hold=yes",
            f"standoff {':1 '.join(RATES)}:1 hold=yes",
            "mia players=3 lives=3 pass=same",
            "mia players=4 lives=3 pass=same",
            "mia players=5 lives=6",
            "mia players=4 lives=10",
        ):
            row(f"`{without_folder(game)}`", *cost(f"load game {game}; solve; verify"))
    game = "liars-dice dice=2:2 wild=lowest"
    row(f"`{game}`, `within=0.01`", *cost(f"load game {game}; solve within=0.01; verify"))


def files():
    """The largest files that are read and written, and the longest simulation and sweep."""
    heading("commands", "time", "peak memory", "size of the file")
    with tempfile.TemporaryDirectory() as folder:
        matrix, save = waits.random_matrix(316, folder), Path(folder, "save.json")
        export = Path(folder, "export")
        for commands, path in (
            ("load game mia players=8 lives=3; solve; store file {}", save),
            ("load file {}", save),
            ("load game python benchmarks/million_leaves.py; solve; store file {}", save),
            ("load file {}", save),
            ("load game python benchmarks/million_leaves.py zeros=197; solve; store file {}", save),
            ("load file {}", save),
            ("load game mia; log {}; review second", long_log(folder)),
            ("load game equal 124; export csv {}", export),
            (f'load game matrix "{matrix}"; export nfg {{}}', export),
            ("load game kuhn cards=210; export efg {}", export),
            ("load game maneuvers fuel=599; export html {}", export),
            ("load game mia; simulate 10000000", None),
            ("load game mia; sweep wrong-call 1 1000", None),
        ):
            spent = cost(commands := commands.format(f'"{path}"'))
            size = f"{path.stat().st_size / 1e6:.3g} MB" if path else ""
            row(f"`{without_folder(commands)}`", *spent, size)


def cost(commands):
    time, memory = waits.in_shell(commands)
    return seconds(time), f"{memory:,} MB"


def costs(jobs):
    heading("work", "game", "time", "peak memory", "digits in the value")
    for work, games in jobs.items():
        for game in games:
            run, name = apart(work, game), without_folder(game)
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
