"""Our speed beside the peers, and how it grows. `make bench` runs it; name parts to run fewer."""

import compileall
import platform
import re
import sys
import tempfile
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

import bounded  # noqa: E402
import costs  # noqa: E402
import loops  # noqa: E402
import perudo  # noqa: E402
import search  # noqa: E402
import shortcuts  # noqa: E402
import waits  # noqa: E402
from costs import apart, python  # noqa: E402
from timing import heading, race, row, seconds, timed  # noqa: E402
from waits import proved  # noqa: E402

from games import load  # noqa: E402
from mia import State  # noqa: E402
from model.numbers import Q  # noqa: E402
from solve import solve  # noqa: E402
from verify import verify  # noqa: E402


def beside_peers():
    import peers

    heading("work", "ours", "peer", "faster by", "target", "")
    race("Mia; HiGHS", lambda: proved("mia"), lambda: peers.mia_by_highs(peers.TWO_DICE), 50, 1e-7)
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


def prompt():
    from repl.prompt import completions
    from repl.registry import dispatch
    from repl.session import Session, Work
    from repl.terminal.screen import Screen

    import repl.commands  # isort: skip  # noqa: F401

    session = Session(Screen(sys.stdout), lambda *_: None, False, 0)
    game = load("equal 1000000")
    session.load(Work(game, solve(game), "solved"))
    heading("with `equal 1000000` loaded", "time")
    for text in "action n ", "action c 500000 9", "set n x0 5 ":
        work = partial(lambda text: list(completions(partial(dispatch, session), text)), text)
        row(f"completing `{text.strip()}`", seconds(timed(work, 0.3)[0]))
    row("the status bar's text", seconds(timed(session.status, 0.1)[0]))


# A child process starts with its parent's peak memory, so the parts that grow ours come last.
PARTS = {
    "growth": costs.growth,
    "limits": costs.limits,
    "files": costs.files,
    "floors": beside_floors,
    "release": waits.beside_release,
    "shortcuts": shortcuts.gains,
    "waits": waits.long_waits,
    "hands": waits.hands,
    "ranges": waits.ranges,
    "long-loops": loops.beside_release,
    "loops": loops.random_loops,
    "search": search.against_random,
    "playouts": search.playouts,
    "gives-away": search.given_away,
    "perudo": perudo.wins,
    "perudo-speed": perudo.speed,
    "bluffs": perudo.bluffs,
    "endgames": perudo.endgames,
    "perudo-adapting": perudo.adapting,
    "record": perudo.beside_the_record,
    "gaps": bounded.beside_cfr,
    "trees": bounded.random_trees,
    "large": waits.beside_peers,
    "peers": beside_peers,
    "prompt": prompt,
}

if __name__ == "__main__":
    if sys.argv[1:2] == ["--job"]:
        costs.job(*sys.argv[2:])
    else:
        # An installed copy has its bytecode, as the peers have theirs.
        compileall.compile_dir(ROOT, rx=re.compile(r"\.venv|tests"), quiet=1)
        print(f"{platform.platform()}, Python {platform.python_version()}")
        for part in sys.argv[1:] or PARTS:
            PARTS[part]()
