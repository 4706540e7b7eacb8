import json
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from repl.run import run

settings.register_profile(
    "ours", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("ours")


# Single cases that take seconds. `make slow` runs them, so that `make test` stays quick.
SLOW_CASES = (
    "test_the_monkey_gets_every_command",
    "finds_a_bug[kuhn bet=1e400",
    "finds_a_bug[equal 3 players=Ann",
    "finds_a_bug[leduc",
    "finds_a_bug[python high_die",
    "ordinary_friends_at_a_large_table[players=6",
    "carries_over[players=Anna,Ben,Cem,Dan,Eva",
    "small_proved_gap[pass=same repeat=yes",
    "test_pig[20",
    "too_large_to_solve[export html a.html practical",
    "best_reply_would[mia-calls-more",
    "best_reply_would[mia-lies-only",
    "carries_over[players=Anna,Ben,Cem lives=3",
    "carries_over[players=Ben,Anna",
    "test_goofspiel",
    "program_that_floats_cannot_steer",
    "test_the_standoffs_mixed_equilibrium",
    "solve_and_answer[1000000",
    "test_the_slow_way_finds_chances",
    "test_the_computer_learns_and_the_chronic_bluffer",
    "test_commands[kuhn]",
    "test_commands[standoff 1:1",
    "test_commands[python",
    "test_commands[equal 2",
    "finds_a_bug[standoff 0",
    "finds_a_bug[python goofspiel",
    "without_threats[liars-dice",
    "test_what_layers_share_is_written_once",
    "no_empty_threat[liars-dice sides=5",
    "test_nor_is_one_whose_long_plays_do_end",
    "test_the_rule_wins_what_the_verifier_says",
)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if any(case in item.name for case in SLOW_CASES):
            item.add_marker(pytest.mark.slow)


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
