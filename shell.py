#!/usr/bin/env python3
"""Solve games of bluff and guessing exactly, at a prompt or from a script."""

import argparse
import gc
import sys
from importlib.util import find_spec

__version__ = "0.4.0"

NEEDS = (
    "gmpy2",
    "rich",
    "prompt_toolkit",
    "plotille",
    "charset_normalizer",
    "jinja2",
    "highspy",
    "flint",
    "scipy",
)


def options() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="mia",
        description=__doc__,
        epilog="Exit status: 2 after an error, else 1 if verify found a strategy exploitable.",
    )
    source = parser.add_mutually_exclusive_group()
    source.add_argument("script", nargs="?", help="a file of commands, one to a line")
    source.add_argument("-c", dest="commands", metavar='"CMD; CMD"', help="run these and exit")
    parser.add_argument("--json", action="store_true", help="print one JSON object per command")
    parser.add_argument("--seed", type=int, metavar="N", help="make the random draws repeatable")
    parser.add_argument("--version", action="version", version=f"mia-shell {__version__}")
    return parser


def main() -> int:
    given = options().parse_args()
    missing = [name for name in NEEDS if find_spec(name) is None]
    if missing or sys.version_info < (3, 11):
        needs = ", ".join(missing) or "Python 3.11 or later"
        fix = "run 'make run' in its folder, or 'pip install .' in a virtual environment"
        print(f"mia-shell needs {needs}; {fix}", file=sys.stderr)
        return 2

    gc.disable()  # modules live to the end, so collecting among them only delays the start
    from repl.run import run

    gc.freeze()
    gc.enable()
    status = run(given.commands, given.script, as_json=given.json, seed=given.seed)
    gc.freeze()  # or Python would spend seconds on collecting a large game as it exits
    return status


if __name__ == "__main__":
    sys.exit(main())
