"""The work that takes long enough to wait for, beside other tools and beside the first release."""

import compileall
import json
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

from standoffs import description
from timing import compared, heading, race, row, seconds, timed

from games import load
from solve import equilibria_of, solve
from verify import verify

ROOT = Path(__file__).resolve().parent.parent
RELEASE, SECOND_RELEASE = "0c9cd8a", "745f937"
JOB = """
import json, sys, time
from games import load
from solve import solve
from verify import verify
start, game = time.perf_counter(), load(sys.argv[1])
report = verify(game, solve(game))
assert report.verdict != "exploitable"
print(json.dumps([time.perf_counter() - start, game.count, float(report.values[game.start][0])]))
"""


def output(*command, cwd=ROOT):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


def unpack(commit, folder):
    output("git", "archive", commit, "-o", f"{folder}/all.tar")
    shutil.unpack_archive(f"{folder}/all.tar", folder)
    compileall.compile_dir(folder, quiet=1)


def hands():
    """T is the second release's time for the largest Liar's Dice that it solved."""

    def took(game, cwd=ROOT):
        return json.loads(output(sys.executable, "-c", JOB, game, cwd=cwd))[0]

    with tempfile.TemporaryDirectory() as release:
        unpack(SECOND_RELEASE, release)
        unit = took("liars-dice wild=highest", release)
        heading("game", "ours", f"in units of T = {unit:.1f} s", "target")
        for options, target in (
            ("wild=none", 0.25),
            ("wild=highest", 0.25),
            ("dice=2:1", 1),
            ("dice=1:2", 1),
            ("dice=2:1 wild=lowest", 2),
            ("dice=1:2 wild=lowest", 2),
            ("dice=2:2", 5),
        ):
            time = took(f"liars-dice {options}")
            row(f"`liars-dice {options}`", seconds(time), f"{time / unit:.2f}", str(target))
        time, before = took("leduc ranks=12"), took("leduc ranks=12", release)
        row("`leduc ranks=12`", seconds(time), f"{time / before:.2f} of its own", "0.5")


def beside_release():
    heading("work", "ours", "the release", "faster by", "target", "")
    with tempfile.TemporaryDirectory() as release:
        unpack(RELEASE, release)

        def both(game, released=None):
            """The best time and the layers on each side, from three alternating runs."""
            ours, theirs = [], []
            while len(ours) < 3 and sum(run[0] for run in theirs) < 120:
                ours.append(json.loads(output(sys.executable, "-c", JOB, game)))
                job = output(sys.executable, "-c", JOB, released or game, cwd=release)
                theirs.append(json.loads(job))
            assert released or abs(ours[0][2] - theirs[0][2]) < 1e-12, game
            return min(ours)[:2], min(theirs)[:2]

        def times(game):
            return [time for time, _ in both(game)]

        for game, target in (
            ("maneuvers rounds=50 fuel=60", 3),
            ("mia ranking=danish repeat=yes reroll=yes caught=2 lives=6", 30),
        ):
            compared(f"`{game}`", *times(game), target)
        per_layer = (time / count for time, count in both("mia players=4 lives=6", "mia lives=10"))
        compared("a layer of `mia players=4 lives=6`; of `mia lives=10`", *per_layer, 3)
        random = Random(8)
        sides = list(zip(*(times(description(8, index, random)) for index in range(10))))
        for name, pick in ("median", median), ("slowest", max):
            compared(f"ten standoffs of eight, the {name}", *map(pick, sides), 5)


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
        for size, target in (200, 1), (500, 0.67):
            path = random_matrix(size, folder)
            script = partial(output, sys.executable, "benchmarks/matrix_script.py", path)
            name = f"{size}×{size} matrix, whole process; scipy and FLINT"
            race(name, partial(whole_process, path), script, target)
        race("`leduc`; OpenSpiel", partial(proved, "leduc"), peers.leduc_by_open_spiel, 3, 1e-5)
        liars_dice()
        equilibria(folder)


def liars_dice():
    from algebra import highs
    from solvers.extensive import minimax
    from solvers.extensive.sequence_form import SequenceForm

    game = "liars-dice wild=highest"
    ours, value = timed(partial(proved, game))
    form, payoffs = SequenceForm(load(game).layer("start")), {}
    for chance, cell, outcome in form.leaves:
        payoffs[cell] = payoffs.get(cell, 0) + chance * outcome.payoffs[0]
    program = highs.in_floats(minimax.maximin(*form.sides, payoffs))

    def bare():
        solver = highs.new_solver()
        solver.passModel(program)
        solver.run()
        return solver.getObjectiveValue()

    theirs, expected = timed(bare)
    assert abs(value - expected) < 1e-7
    compared(f"`{game}`; HiGHS alone on its program", ours, theirs, 0.1)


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
        race(f"{name}; lrsnash", ours, partial(peers.count_by_lrsnash, a, b, folder), 0.1)
    race(f"{name}; Gambit", ours, partial(peers.count_by_gambit, a, b), 20)
