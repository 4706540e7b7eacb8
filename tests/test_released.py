"""The examples in the first release's manual keep working. Their files are never to be changed."""

import doctest
import re
import shutil
from pathlib import Path

import pytest

from games import load_file
from model.numbers import Q
from tests.support import values

RELEASED = Path(__file__).parent / "released"
WITHOUT_EMPTY_COLUMN = {
    "payoff  costs  payoff": "payoff  payoff",
    "-0.0556         -1/18": "-0.0556  -1/18",
}


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.txt")), ids=lambda path: path.name)
def test_every_line_is_still_printed(shell, path):
    shutil.copytree(RELEASED / "examples", "docs/examples")
    transcript = path.read_text("utf-8")
    status, out, err = shell("\n".join(re.findall(r"^[a-z ]+> (.*)", transcript, re.MULTILINE)))
    assert (status, err) == (0, "")
    printed = iter(out.splitlines())
    for old, new in WITHOUT_EMPTY_COLUMN.items():
        transcript = transcript.replace(old, new)
    wanted = [line for line in transcript.splitlines() if line != "..." and line[:5] != "mia> "]
    assert [line for line in wanted if line not in printed] == []


def test_programs():
    failed, tried = doctest.testfile(str(RELEASED / "python.pycon"), module_relative=False)
    assert (failed, tried > 20) == (0, True)


def test_the_modules_that_were_named():
    from analysis.course import reach
    from analysis.crib import RANDOMISERS, Crib
    from analysis.exports import Tree, normal_form, strategy_rows
    from analysis.replies import best_reply
    from analysis.standoff.outcomes import combinations
    from verify import values_of, verify

    strategy = load_file("standoff")
    game = strategy.game
    assert reach(strategy)[game.start] == 1
    assert best_reply(strategy, verify(game, strategy), strategy).ask("target China") == {
        "Germany": 1
    }
    assert combinations(strategy, game.layer(game.start))[1] == 8
    assert len(normal_form(game, game.start, values_of(strategy)).payoffs) == 8
    assert len([*strategy_rows(strategy, [game.start])]) == 7
    assert Tree(game, game.start).nodes()
    assert "Germany" in "".join(Crib(strategy, RANDOMISERS["die"]).page())


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("stray-tab", Q(3)),
        ("error-row", Q(3, 4)),
        ("corner", Q(1)),
        ("commas", Q(4, 3)),
        ("rounds-down", Q(15, 38)),
        ("decimal-commas", Q(1)),
    ],
)
def test_a_save_opens_as_the_game_that_it_was_saved_as(ask, name, value):
    """Most of their files would be read otherwise today."""
    path = Path(__file__).parent / "games" / "format-1" / f"{name}.json"
    assert (
        ask(f'load file "{path}"; store file again; load file again; verify')["verdict"] == "exact"
    )
    for strategy in load_file(path), load_file("again"):
        assert next(iter(values(strategy).values())) == value


@pytest.mark.parametrize(
    ("name", "value", "verdict"),
    [
        ("piles", Q(0), "exact"),
        ("swapped", Q(1, 3), "exact"),
        ("two-tables", Q(14, 3), "exact"),
        ("battle", Q(2), "exact"),
        ("kuhn", Q(-1, 18), "exact"),
        ("inspection", Q(-3, 8), "exact"),
        ("table", Q(5, 18), "exploitable"),
        ("turns", Q(25, 63), "exact"),
        ("hits", Q(880, 2523), "exact"),
        ("dice", Q(17, 128), "exact"),
    ],
)
def test_a_save_of_format_2_opens_as_it_was_saved(ask, name, value, verdict):
    """The file of `piles` is another game today, and that of `swapped` is refused."""
    path = RELEASED / "745f937" / f"{name}.json"
    assert ask(f'load file "{path}"; store file again; verify')["verdict"] == verdict
    for strategy in load_file(path), load_file("again"):
        assert next(iter(values(strategy).values())) == value


def test_a_record_of_format_1_opens_whole(ask):
    shutil.copy(RELEASED / "745f937" / "evening.jsonl", "log")
    opened = ask("load game mia players=Ann,Bo,Cy lives=2; log log")
    assert (opened["rounds"], opened["other"], opened["broken"]) == (2, 2, [])
    assert ask("load game kuhn; log log; review first")["rounds"] == 2


def test_so_does_one_that_was_begun_without_its_first_line(ask):
    shutil.copy(RELEASED / "745f937" / "headless.jsonl", "log")
    assert ask("load game kuhn; log log")["rounds"] == 2


def test_a_trees_strategies_keep_their_names_in_json(ask):
    tree = 'EFG 2 R "" { "A" "B" } p "" 1 1 "" { "go on" "stop" } 0 p "" 1 2 "" { "x y" "z" } 0 '
    Path("tree").write_text(tree + 't "" 1 "" { 1 1 } t "" 0 t "" 0')
    (found,) = ask("load game tree tree; get equilibria")["equilibria"]
    assert found["strategies"]["A"] == {"go on x y": "1"}
