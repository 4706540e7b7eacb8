"""The work that takes long enough to wait for, beside other tools and beside the last release."""

import compileall
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from standoffs import description
from timing import compared, heading, race, row, seconds

from games import load
from solve import equilibria_of, solve
from verify import verify

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "3a76e1b"
NO_SLOWER = 0.87  # within 15%
JOB = """
import json, sys, time
from games import load
from solve import solve
from verify import verify
times = []
while sum(times) < 0.5:
    start, game = time.perf_counter(), load(sys.argv[1])
    report = verify(game, solve(game))
    times.append(time.perf_counter() - start)
assert report.verdict != "exploitable"
print(json.dumps([min(times), float(report.values[game.start][0])]))
"""


def output(*command, cwd=ROOT):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


def in_shell(commands, cwd=ROOT):
    """The seconds and the peak megabytes of a process that runs the commands."""
    start, command = perf_counter(), [sys.executable, "shell.py", "-c", commands]
    process = subprocess.Popen(command, cwd=cwd, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, commands
    return perf_counter() - start, usage.ru_maxrss // 1024


def unpack(commit, folder):
    output("git", "archive", commit, "-o", f"{folder}/all.tar")
    shutil.unpack_archive(f"{folder}/all.tar", folder)
    compileall.compile_dir(folder, quiet=1)


def hands():
    heading("game", "time")
    dice = "wild=none", "wild=highest", "dice=2:1", "dice=1:2", "dice=2:1 wild=lowest", "dice=2:2"
    for game in *(f"liars-dice {options}" for options in dice), "leduc ranks=12":
        row(f"`{game}`", seconds(json.loads(output(sys.executable, "-c", JOB, game))[0]))


def ranges():
    heading("hands each on the river, `within=0.1`", "time", "peak memory", "target", "")
    for lowest, hands, most in ("T", 171, 10), ("9", 231, 20), ("2", 1081, 240):
        game = f"python docs/examples/river.py lowest={lowest}"
        time, memory = in_shell(f"load game {game}; solve within=0.1; verify")
        row(hands, seconds(time), f"{memory:,} MB", seconds(most), time < most and memory < 3000)


def beside_release():
    heading("work", "ours", "the release", "faster by", "target", "")
    with tempfile.TemporaryDirectory() as release:
        unpack(RELEASE, release)

        def times(game, runs=5):
            """The best time on each side, from alternating runs."""
            job = partial(output, sys.executable, "-c", JOB, game)
            pairs = [[json.loads(job(cwd=cwd)) for cwd in (ROOT, release)] for _ in range(runs)]
            (ours, value), (theirs, expected) = map(min, zip(*pairs))
            assert abs(value - expected) < 1e-12, game
            return ours, theirs

        def both(commands):
            return [in_shell(commands, cwd) for cwd in (ROOT, release)]

        rows = (",".join(f'"({int(r == c)},{int(r == c)})"' for c in range(11)) for r in range(11))
        (diagonal := Path(release, "diagonal.csv")).write_text("\n".join(rows))
        listing = f'load game matrix "{diagonal}"; get equilibria'
        (ours, _), (theirs, _) = map(min, zip(*(both(listing) for _ in range(3))))
        compared("`get equilibria`, 11×11 with 1 on the diagonal", ours, theirs, NO_SLOWER)

        for game in (
            "mia",
            "equal 10",
            "equal 1000",
            "mia lives=10",
            "mia players=4 lives=3",
            "meyer lives=5",
            "mia ranking=danish repeat=yes reroll=yes caught=2 lives=6",
            "maneuvers fuel=12",
            "maneuvers fuel=600",
            "maneuvers rounds=50 fuel=60",
            "standoff 30%:10 60%:10 90% hold=yes",
            "kuhn cards=30",
            "python docs/examples/goofspiel.py",
            f'matrix "{random_matrix(60, release)}"',
        ):
            compared(
                f"`{without_folder(game)}`", *times(game), 1.5 if "goof" in game else NO_SLOWER
            )
        random = Random(8)
        sides = list(zip(*(times(description(8, index, random), 2) for index in range(10))))
        for name, pick in ("median", median), ("slowest", max):
            compared(f"ten standoffs of eight, the {name}", *map(pick, sides), NO_SLOWER)

        (ours, memory), (theirs, before) = both("load game mia players=8 lives=3; solve; verify")
        compared("`mia players=8 lives=3`", ours, theirs, NO_SLOWER)
        row("its peak memory", f"{memory:,} MB", f"{before:,} MB", "", "1,000 MB", memory < 1000)


def long_waits():
    heading("work", "ours", "the release", "faster by", "target", "")
    with tempfile.TemporaryDirectory() as release:
        unpack(RELEASE, release)
        for game, within, target in (
            ("perudo dice=2:1", 0, 2),
            (f'python "{ROOT}/benchmarks/games/sealed_bids.py"', 0, 2),
            ("mia players=5 lives=6", 1e-6, 4),
            ("mia players=4 lives=3 pass=same", 0.0022, 3),
        ):
            commands = f"load game {game}; solve within={within}; verify"
            (ours, _), (theirs, _) = (in_shell(commands, cwd) for cwd in (ROOT, release))
            compared(f"`{without_folder(game)}`, `within={within}`", ours, theirs, target)


def without_folder(text):
    return re.sub(r'"[^"]*/([^"]*)"', r"\1", text)


def random_matrix(size, folder):
    random, path = Random(size), Path(folder, f"{size}x{size}.csv")
    rows = ([str(random.randint(-99, 99)) for _ in range(size)] for _ in range(size))
    path.write_text("\n".join(map(",".join, rows)))
    return path


def proved(description):
    """Load, solve and verify from scratch."""
    game = load(description)
    report = verify(game, solve(game))
    assert report.verdict == "exact"
    return report.values[game.start][0]


def whole_process(path):
    commands = f'load game matrix "{path}"; solve; verify; get value exact'
    return re.search(r"-?\d+/\d+", output(sys.executable, "shell.py", "--json", "-c", commands))[0]


def beside_peers():
    import peers

    heading("work", "ours", "peer", "faster by", "target", "")
    with tempfile.TemporaryDirectory() as folder:
        for size in 200, 500:
            path = random_matrix(size, folder)
            script = partial(output, sys.executable, "benchmarks/matrix_script.py", path)
            name = f"{size}×{size} matrix, whole process; scipy and FLINT"
            race(name, partial(whole_process, path), script, 1)
        race("`leduc`; OpenSpiel", partial(proved, "leduc"), peers.leduc_by_open_spiel, 6, 1e-5)
        equilibria(folder)


def equilibria(folder, size=12):
    import peers

    random, path = Random(size), Path(folder, "pairs.csv")
    a, b = ([[random.randint(-99, 99) for _ in range(size)] for _ in range(size)] for _ in "ab")
    path.write_text("\n".join(",".join(f"({x}, {y})" for x, y in zip(*r)) for r in zip(a, b)))

    def ours():
        game = load(f'matrix "{path}"')
        return Fraction(len(equilibria_of(game, game.start, partial(solve, game)).equilibria))

    name = f"all equilibria of a {size}×{size} game"
    if shutil.which("lrsnash"):
        race(f"{name}; lrsnash", ours, partial(peers.count_by_lrsnash, a, b, folder), 1)
    race(f"{name}; Gambit", ours, partial(peers.count_by_gambit, a, b), 20)
