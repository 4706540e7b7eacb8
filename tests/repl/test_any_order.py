"""Every command in random order, on a small game of every kind.

Nothing is listed here by hand. The games come from the catalogue and the shipped examples, the
commands from the registry, and their words from Tab completion, in dialogues too.
"""

import io
import json
import os
import shutil
from contextlib import suppress
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random

import pytest

import repl.commands  # noqa: F401
from formats.cells import split_rows
from games import load, load_file
from games.catalogue import CATALOGUE, FILE_KINDS
from model.errors import MiaError, TooLarge
from model.words import Words, quote
from repl.registry import COMMANDS, dispatch, offers, probe
from repl.session import Session
from repl.terminal.screen import Screen
from tests.support import EXAMPLES, slow

EXAMPLE_FILES = sorted({*EXAMPLES.glob("*.py"), *EXAMPLES.glob("*.efg")} - {EXAMPLES / "bot.py"})
LARGE = "oh_hell.py"  # with any other options it takes long to list
GAMES = [
    *(f"{name} {entry.example}" for name, entry in CATALOGUE.items()),
    *(f"{FILE_KINDS[path.suffix]} {path.name}" for path in EXAMPLE_FILES if path.name != LARGE),
    # Shapes that no example has
    "standoff 30% 50%",
    "perudo players=Ann,Bo,Cy dice=2 calza=yes",
    "equal 2 pass=same lives=2",
]
SLOW_SHAPES = [
    "standoff 0 1:1 1/2 hold=yes",
    "equal 3 players=Ann,Bo,Cy lives=2 repeat=once reroll=yes",
    "equal 3 players=Ann,Bo,Cy lives=1 pass=higher reroll=yes",
    "kuhn bet=1e400",
]
GAMES += SLOW_SHAPES
SLOW = {
    *SLOW_SHAPES,
    "mia players=4 lives=3",
    "meyer lives=2",
    "leduc raises=1",
    "python goofspiel.py",
    "python high_die.py",
    "python river.py",
}
QUICK = "kuhn", "matrix", "tree", "maneuvers"  # the others wait for the slow tests
RUNS = int(os.environ.get("MIA_FUZZ", "1"))
DISTRIBUTIONS = {"distribution", "beliefs", "reply", "now"}  # keys of the JSON
TABLES_OF_THEM = {"decisions", "strategies", "mixes", "pn_nd"}
FILLERS = "1", "2", "3"
pytestmark = pytest.mark.usefixtures("short_searches")


def shrunk(description):
    """With each whole-number option at 2, or else 3, if the game allows that."""
    name, *words = description.split()
    for dial, step in load(description).dials.items():
        for size in (2, 3) if step == 1 and not any("," in w or "1e" in w for w in words) else ():
            smaller = [
                *(word for word in words if not word.startswith(f"{dial}=")),
                f"{dial}={size}",
            ]
            with suppress(MiaError):
                load(" ".join([name, *smaller]))
                words = smaller
                break
    return " ".join([name, *words])


class Monkey:
    def __init__(self, game, seed):
        self.game, self.random, self.answers = shrunk(game), Random(f"{game} {seed}"), 0
        self.session = Session(Screen(io.StringIO()), self.answer, False, seed)
        self.session.interactive = True  # so that a dialogue asks again after a slip
        self.typed = []
        self.run(["load", "game", *self.game.split()])

    def line(self, reader, words):
        """Go on with any word that is offered, until the reader is content."""
        for _ in range(7):
            probed = probe(reader, words, "")
            offered = [word for word, _ in offers(probed)][:40]
            if probed.ended and (not offered or self.random.random() < 0.6):
                break
            if probed.path_after == "":
                word = "log" if words[0] == "log" else "save" if "file" in words else "export"
            elif not offered or (words[:1] == ["sweep"] and words[1:] and not probed.ended):
                word = self.random.choice(FILLERS)
            elif (word := self.random.choice(offered)).endswith("="):
                values = [each for each, _ in offers(probe(reader, words, word)) if each != word]
                word = self.random.choice(values or [word + filler for filler in FILLERS])
            words = [*words, word]
        return words

    def answer(self, prompt, reader):
        self.answers -= 1
        self.typed.append(" ".join(map(quote, self.line(reader, []))))
        if self.typed[-1] in ("done", "help") and self.answers > 0:
            return self.answer(prompt, reader)
        return self.typed[-1] if self.answers > 0 else None

    def attempt(self, command):
        """Whether the command could be made to work."""
        for _ in range(5):
            words = self.line(partial(dispatch, self.session), command.name.split())
            if command.name == "load game":
                words[2:] = self.game.split()
            if command.writes and self.random.random() < 0.5:
                kinds = ["md", "tex", "csv", *(["svg"] if command.draws else [])]
                words.append(f"to=shown.{self.random.choice(kinds)}")
            with suppress(MiaError):  # any other error is a bug
                self.run(words)
                return True
        return False

    def run(self, words):
        self.typed.append(" ".join(map(quote, words)))
        self.answers = 15
        self.session.pending.clear()
        name, result = dispatch(self.session, Words(words))
        self.session.show(*result.blocks)
        data = json.loads(json.dumps(result.data, default=str, allow_nan=False))
        for distribution in distributions_in(data) if name != "get formula" else ():
            assert sum(map(Fraction, distribution.values())) == 1
        try:
            self.load_back(name, data)
        except MiaError as error:
            pytest.fail(f"what was written does not load: {error}")

    def load_back(self, name, data):
        path, session = data.get("path"), self.session
        if name == "store file":
            assert load_file(path).game.count == session.game.count
        elif data.get("format") in ("efg", "nfg"):
            kind = FILE_KINDS[f".{data['format']}"]
            assert len(load(f"{kind} {path}").players) == len(session.game.players)
        elif data.get("format") == "csv":
            totals = {}
            for _, (address, _, chance, _) in split_rows(Path(path).read_text("utf-8-sig"))[1][1:]:
                totals[address] = totals.get(address, 0) + Fraction(chance)
            assert set(totals.values()) <= {1}

    def try_everything(self, commands):
        """Returns the commands that never worked."""
        order = self.random.sample(commands, len(commands))
        try:
            return [command for command in order if not self.attempt(command)]
        except BaseException as error:
            error.add_note("\n".join(["After:", *self.typed]))
            raise


def distributions_in(data):
    for key, part in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(part, dict) and key in DISTRIBUTIONS:
            yield part
        elif isinstance(part, dict) and key in TABLES_OF_THEM:
            yield from part.values()
        elif isinstance(part, dict | list):
            yield from distributions_in(part)


@pytest.fixture(autouse=True)
def examples():
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)


@pytest.mark.parametrize("seed", range(RUNS))
@pytest.mark.parametrize(
    "game", [game if game.split()[0] in QUICK else slow(game) for game in GAMES]
)
def test_no_order_of_commands_finds_a_bug(game, seed):
    commands = [*COMMANDS.values()]
    refused = Monkey(game, seed).try_everything(commands)
    assert len(refused) < 0.6 * len(commands)  # a game of hands has no use for about half of them


def try_everything_by_search(game, seed):
    """Each command meets an estimate, even after one that has solved the game."""
    monkey = Monkey(game, seed)
    for command in monkey.random.sample([*COMMANDS.values()], len(COMMANDS)):
        monkey.run(["solve", "estimate"])
        monkey.try_everything([command])


@pytest.mark.parametrize("seed", range(RUNS))
@pytest.mark.parametrize(
    "game", [game if "kuhn c" in game else slow(game) for game in GAMES if game not in SLOW]
)
def test_nor_does_any_command_after_an_estimate(game, seed):
    try_everything_by_search(game, seed)


@pytest.mark.parametrize("seed", range(RUNS))
@pytest.mark.parametrize(
    "game",
    [
        f"python {path.name}"
        for path in EXAMPLE_FILES
        if path.suffix == ".py" and f"python {path.name}" not in SLOW
    ],
)
@pytest.mark.slow
def test_nor_in_a_game_that_is_not_listed(unlisted, game, seed):
    game += " players=2 cards=1 ranks=1e0" * (LARGE in game)  # written so that it is not shrunk
    Monkey(game, seed).try_everything([*COMMANDS.values()])


@pytest.mark.slow
def test_the_monkey_gets_every_command_to_work_in_some_game():
    """All but `resume`, as the monkey always gives it a path at which there is no log."""
    left = [command for command in COMMANDS.values() if command.name != "resume"]
    for game in *reversed(GAMES), "python pig.py goal=1e1":  # written so that it is not shrunk
        monkey = Monkey(game, 0)
        with suppress(TooLarge):
            monkey.run(["solve"])
            monkey.run(["store", "file", "save"])
            monkey.run(["set", "habit", "random"])
        left = monkey.try_everything(left)
    assert [command.name for command in left] == []
