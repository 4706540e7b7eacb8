import json
import signal
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from repl.run import run

settings.register_profile(
    "ours", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("ours")


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Every test works in an empty folder, which is also its home."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("MIA_DEBUG", "1")


@pytest.fixture
def shell(capsys):
    def shell(commands, seed=1, as_json=False):
        status = run(commands, None, as_json=as_json, seed=seed)
        return Ran(status, *capsys.readouterr())

    return shell


@pytest.fixture
def ask(shell):
    """The JSON of the last of some commands."""

    def ask(commands, seed=1):
        status, out, err = shell(commands, seed, as_json=True)
        assert status != 2, err
        return [json.loads(line) for line in out.splitlines()][-1]

    return ask


@pytest.fixture
def unlisted(monkeypatch):
    """Every game in Python counts as too large to list, unless `solve` is asked for."""
    monkeypatch.setattr("games.compiler.sizing.FEW_STATES", 0)
    monkeypatch.setattr("games.compiler.sizing.MOST_WORK", 0)
    monkeypatch.setattr("games.live.probe.BRANCHES", 3_000)
    monkeypatch.setattr("model.limits.GUESSED_WORK.most", 1)


@pytest.fixture
def short_searches(monkeypatch):
    monkeypatch.setattr("solvers.search.searcher.MOST_EFFORT", 2)
    monkeypatch.setattr("solvers.search.searcher.LEAST_EFFORT", 2)
    monkeypatch.setattr("analysis.trials.MOST_GAMES", 3)
    monkeypatch.setattr("analysis.trials.FEWEST_GAMES", 3)
    monkeypatch.setattr("repl.presenters.liars_dice.commands.RULE_DICE", 20)
    monkeypatch.setattr("analysis.design.skill.MOST_GAMES", 3)


def pytest_configure():
    """A background job ignores Ctrl-C, and so would the shells that the tests start."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
