"""Mangled input gets a result or one of our errors. MIA_FUZZ=N tries N times as much."""

import os
import re
import shutil
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from games import load, load_file, store_file
from model.errors import MiaError
from model.numerals import number
from repl.registry import COMMANDS
from solve import solve
from tests.support import EXAMPLES, from_text, slow
from verify import verify

SCALE = int(os.environ.get("MIA_FUZZ", "1"))
SCRAPS = [
    *'0123456789,;./%-e"{}[]:\n\t \x00é\\',
    "1e999",
    "9" * 30,
    "null",
    "true",
    "[]",
    "{}",
    '""',
    "1/0",
]
NFG = 'NFG 1 R "t" { "A" "B" } { { "x" "y" } { "a" "b" } } "" { { "" 1, -1 } { "" 2, -2 } } 0 1 1 2'
WORDS = """
    x0 n c 43 61 21 mia 1 2 3 0 -1 1/2 50% 1e9 exact full reply layer habit blind reroll:2
    lives=1:2 lives=2 from=2 to=1 missile laser target China A alive=China,Germany alive=A:1,B
    hold row inspector 4,1 call=1 trust=1 2=1 Germany=1 plan always-calls strongest fuel n
    wrong-call periods csv html nfg efg out by=die csv=out auto hint done undo instead seat call
    trust hit nobody '' = : equal standoff first second K bet check for=second random Ann king
    by to=o.md to=o.tex file reroll=no,yes fuel=2 adapt learned pick=2 30% and prefers
    lost opens out lives pass new true lie repeated lives=1:1:2
""".split()  # noqa: SIM905


def mangled(text, random):
    for _ in range(random.randint(1, 3)):
        pieces = (
            re.findall(r'"[^"\n]*"|\w+|.', text, re.DOTALL) if random.random() < 0.5 else [*text]
        )
        at = random.randrange(len(pieces) + 1)
        pieces[at : at + random.choice([0, 1, 1, 1, 5])] = random.choice(
            [[], [random.choice(SCRAPS)], random.choices(pieces or [""])]
        )
        text = "".join(pieces)
    return text


def check_message(error):
    assert "\n" not in str(error)
    assert len(str(error)) < 400


def test_numbers_agree_with_pythons_fractions():
    random, read = Random(0), 0
    for _ in range(5000 * SCALE):
        text = "".join(random.choices("00112789./-+e ", k=random.randint(1, 6)))
        try:
            value = number(text)
        except MiaError:
            continue
        assert value == Fraction(text.replace(" ", ""))
        assert not re.search(r"\d +\d", text)
        read += 1
    assert read > 500


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("dice", (EXAMPLES / "dice.csv").read_text()),
        ("maneuvers", (EXAMPLES / "hits.csv").read_text()),
        ("matrix", (EXAMPLES / "roshambo.csv").read_text()),
        ("matrix", NFG),
        ("tree", (EXAMPLES / "bluff.efg").read_text()),
    ],
    ids=["dice", "table", "matrix", "nfg", "efg"],
)
def test_tables(kind, text):
    random = Random(0)
    for _ in range(400 * SCALE):
        try:
            game = from_text(kind, mangled(text, random))
            strategy = solve(game)
        except MiaError as error:
            check_message(error)
        else:
            assert verify(game, strategy).verdict != "exploitable"


@pytest.mark.parametrize(
    "description",
    [
        "equal 3 reroll=yes",
        "dice dice.csv",
        "standoff 1/2:1 1/3",
        "python inspection.py periods=2",
        "matrix roshambo.csv",
        "maneuvers table=hits.csv fuel=1",
        "python goofspiel.py cards=2",
        "tree bluff.efg",
    ],
)
def test_saves(description):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    store_file("save", solve(load(description)))
    text, random = Path("save").read_text(), Random(0)
    for _ in range(400 * SCALE):
        Path("save").write_text(mangled(text, random), "utf-8")
        try:
            strategy = load_file("save")
        except MiaError as error:
            check_message(error)
        else:
            assert verify(strategy.game, strategy).gap >= 0


@pytest.mark.parametrize(
    "description",
    [
        "equal 3",
        slow("equal 2 lives=2 reroll=yes repeat=yes"),
        "maneuvers fuel=3 rounds=2",
        "standoff",
        slow("standoff 1:1 0 hold=yes"),
        slow("python inspection.py"),
        slow("kuhn"),
        "tree bluff.efg",
        slow("equal 2 players=3 lives=2 repeat=once"),
    ],
)
@pytest.mark.usefixtures("short_searches")
def test_commands(shell, description):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    random = Random(0)
    for _ in range(300 * SCALE):
        name = random.choice([*COMMANDS])
        lines = [" ".join([name, *random.choices(WORDS, k=random.choice([0, 0, 1, 2, 3, 4]))])]
        lines += random.choices(WORDS, k=4 * (name in ("play", "advise")))
        status, _, err = shell(
            f"load game {description}; {'; '.join(lines)}", as_json=random.random() < 0.3
        )
        assert err.count("\n") == (status == 2), lines
