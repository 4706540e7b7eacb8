"""Our speed beside the peers, and how it grows. `make bench` runs it; name parts to run fewer."""

import json
import platform
import re
import resource
import subprocess
import sys
import tempfile
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random
from time import perf_counter

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

import waits  # noqa: E402
from timing import heading, race, row, seconds, timed  # noqa: E402
from waits import proved  # noqa: E402

from games import load, load_file, store_file  # noqa: E402
from mia import State  # noqa: E402
from model.numbers import Q, digits  # noqa: E402
from solve import solve  # noqa: E402
from verify import values_of, verify  # noqa: E402


def beside_peers():
    import peers

    heading("work", "ours", "peer", "faster by", "target", "")
    race("Mia; HiGHS", lambda: proved("mia"), lambda: peers.mia_by_highs(peers.TWO_DICE), 30, 1e-7)
    for n, peer, name, target, within in (
        (200, peers.mia_by_highs, "HiGHS", 250, 1e-7),
        (10, peers.mia_by_gambit, "Gambit", 3000, 0),
    ):
        race(
            f"`equal {n}`; {name}",
            partial(proved, f"equal {n}"),
            partial(peer, peers.equal(n)),
            target,
            within,
        )
    race(
        "Terminal Maneuvers, fuel 0 to 12; HiGHS",
        lambda: proved("maneuvers fuel=12"),
        lambda: peers.maneuvers_by_highs(12),
        20,
        1e-7,
    )

    game = load("equal 100")
    strategy = solve(game)
    state, values = State(game, strategy), range(100)

    def triple_loop(number):
        def convert(p):
            return number(int(p.numerator), int(p.denominator))

        claims = [
            [{j: convert(p) for j, p in state.pn_nd(i - 1, d).items()} for d in values]
            for i in values
        ]
        calls = [{j: convert(state.pc_nn(i - 1, j)) for j in values[i:]} for i in values]
        chances = list(map(convert, peers.equal(100)))
        return lambda: sum(peers.verify_by_fractions(chances, claims, calls, number))

    def full():
        report = verify(game, strategy, full=True)
        return report.values[game.start][0] + report.gap

    race("`equal 100`, `verify full`; Fraction", full, triple_loop(Fraction), 10)
    race("that peer on gmpy2; Fraction", triple_loop(Q), triple_loop(Fraction), 1)

    for size in 30, 60:
        random = Random(size)
        matrix = [[random.randint(-99, 99) for _ in range(size)] for _ in range(size)]
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "matrix.csv")
            path.write_text("\n".join(",".join(map(str, line)) for line in matrix))
            ours = partial(proved, f'matrix "{path}"')
            race(f"{size}×{size} matrix; Gambit", ours, partial(peers.matrix_by_gambit, matrix), 1)


def beside_floors():
    heading("work", "ours", "floor", "ratio", "at most", "")
    runs = [(apart("million"), apart("floor")) for _ in range(3)]
    ours, floor = (min(side, key=lambda run: run["time"]) for side in zip(*runs))
    assert ours["value"] == floor["value"]
    action = min(run["action"] for run, _ in runs)
    for name, time, base, limit in (
        ("`equal 1000000`, solve and value; the pairwise sum", ours["time"], floor["time"], 2),
        ("its slowest `action` of five; the solve", action, ours["time"], 1),
    ):
        row(
            name,
            seconds(time),
            seconds(base),
            f"{time / base:.2f}×",
            f"{limit}×",
            time <= limit * base,
        )
    row("its peak memory", f"{ours['memory']} MB", "", "", "500 MB", ours["memory"] < 500)

    commands = (
        ["shell.py", "-c", "load game mia; solve; verify"],
        ["-c", "import rich.table, gmpy2"],
    )
    runs = [[timed(partial(python, *command), 0.01)[0] for command in commands] for _ in range(20)]
    time, base = map(min, zip(*runs))
    name = "whole process; importing rich.table and gmpy2"
    row(name, seconds(time), seconds(base), f"{time / base:.2f}×", "1.5×", time <= 1.5 * base)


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


def limits():
    games = [
        "maneuvers rounds=50 fuel=600",
        "mia lives=10 repeat=yes reroll=yes",
        "equal 250 repeat=yes reroll=yes",
        "mia players=6 lives=3",
        "mia players=5 lives=6",
        "mia players=8 lives=3",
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


RATES = ["30%", "60%", "90%", "15%", "45%", "75%", "20%", "50%"]


def prompt():
    from repl.prompt import completions
    from repl.registry import dispatch
    from repl.screen import Screen
    from repl.session import Session, Work

    import repl.commands  # isort: skip  # noqa: F401

    session = Session(Screen(sys.stdout), lambda *_: None, False, 0)
    game = load("equal 1000000")
    session.load(Work(game, solve(game), "solved"))
    heading("with `equal 1000000` loaded", "time")
    for text in "action n ", "action c 500000 9", "set n x0 5 ":
        work = partial(lambda text: list(completions(partial(dispatch, session), text)), text)
        row(f"completing `{text.strip()}`", seconds(timed(work, 0.3)[0]))
    row("the status bar's text", seconds(timed(session.status, 0.1)[0]))


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, check=True, capture_output=True)


def apart(*job):
    """Measure in a process of its own, so that the peak memory is that job's."""
    return json.loads(python(__file__, "--job", *job).stdout)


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


# A child process starts with its parent's peak memory, so the parts that grow ours come last.
PARTS = {
    "growth": growth,
    "limits": limits,
    "floors": beside_floors,
    "release": waits.beside_release,
    "large": waits.beside_peers,
    "peers": beside_peers,
    "prompt": prompt,
}

if __name__ == "__main__":
    if sys.argv[1:2] == ["--job"]:
        job(*sys.argv[2:])
    else:
        print(f"{platform.platform()}, Python {platform.python_version()}")
        for part in sys.argv[1:] or PARTS:
            PARTS[part]()
