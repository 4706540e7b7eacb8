"""What each release offered keeps working.

`released/` has a folder for each, by its commit. The files in it were written by or for that
release, and are never to be changed.
"""

import doctest
import inspect
import json
import re
import shutil
from pathlib import Path
from pkgutil import resolve_name

import pytest

from formats import records, saves
from games import load, load_file
from model.numbers import Q
from solve import solve
from tests.support import ROOT, from_text, values

RELEASED = Path(__file__).parent / "released"
FIRST, SECOND, THIRD = RELEASES = [RELEASED / each for each in ("0c9cd8a", "745f937", "3a76e1b")]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
WITHOUT_EMPTY_COLUMN = {
    "payoff  costs  payoff": "payoff  payoff",
    "-0.0556         -1/18": "-0.0556  -1/18",
}


@pytest.mark.parametrize(
    "path", sorted({*FIRST.glob("*.txt")} - {FIRST / "names.txt"}), ids=lambda path: path.name
)
def test_every_line_is_still_printed(shell, path):
    shutil.copytree(FIRST / "examples", "docs/examples")
    transcript = path.read_text("utf-8")
    status, out, err = shell("\n".join(re.findall(r"^[a-z ]+> (.*)", transcript, re.MULTILINE)))
    assert (status, err) == (0, "")
    printed = iter(out.splitlines())
    for old, new in WITHOUT_EMPTY_COLUMN.items():
        transcript = transcript.replace(old, new)
    wanted = [line for line in transcript.splitlines() if line != "..." and line[:5] != "mia> "]
    assert [line for line in wanted if line not in printed] == []


@each_release
def test_programs(release):
    failed, tried = doctest.testfile(str(release / "python.pycon"), module_relative=False)
    assert (failed, tried > 20) == (0, True)


@each_release
def test_every_name_is_still_there_with_its_arguments(release):
    for line in (release / "names.txt").read_text().splitlines():
        name, call, listed = line.removesuffix(")").partition("(")
        found = resolve_name(name)
        if call:
            old = listed.split(", ") if listed else []
            now = [x for x in inspect.signature(found).parameters.values() if x.name != "self"]
            assert [each.name for each in now[: len(old)]] == old, name
            for added in now[len(old) :]:
                is_starred = added.kind in (added.VAR_POSITIONAL, added.VAR_KEYWORD)
                assert is_starred or added.default is not added.empty, name


@pytest.mark.parametrize(
    ("release", "words", "expected"),
    [
        pytest.param(release, words, expected, id=f"{release.name} {words}")
        for release in RELEASES
        for words, expected in json.loads((release / "values.json").read_text()).items()
    ],
)
def test_a_game_file_has_the_values_that_it_had(monkeypatch, release, words, expected):
    monkeypatch.chdir(release)
    assert {name: str(value) for name, value in values(solve(load(words))).items()} == expected


def test_a_subclass_that_overrides_step_is_heeded_at_any_size():
    """With 20 cards Kuhn poker itself is solved from its public moves, without `step`."""
    raked = from_text("python", (SECOND / "raked_kuhn.py").read_text(), "cards=20")
    assert values(solve(raked)) != values(solve(load("kuhn cards=20")))


def test_the_functions_that_are_only_kept_for_old_programs():
    from analysis.course import circle
    from analysis.replies import departures, weigh
    from verify import values_of, verify

    strategy = solve(game := load("standoff A=1/2 B=1/2 turns=yes"))
    met, exits = circle(game, strategy.plan, game.opening)
    assert ([*met.values()], [*exits.values()]) == ([1, Q(1, 2)], [Q(2, 3), Q(1, 3)])
    strategy = solve(game := load("kuhn"))
    found = weigh(strategy, values_of(strategy), game.decision("second K bet"))
    assert found.payoffs == {"call": 2, "fold": -1}
    folding = strategy.set("second Q bet", {"fold": 1})
    (first, *_) = departures(folding, verify(game, folding), strategy, None, 0)
    assert (game.address(first.decision), first.better) == ("first J", "bet")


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
    path = SECOND / f"{name}.json"
    assert ask(f'load file "{path}"; store file again; verify')["verdict"] == verdict
    for strategy in load_file(path), load_file("again"):
        assert next(iter(values(strategy).values())) == value


NEW_IN_FORMAT_3 = {"kinds", "views", "states", "mixes", "picks"}
LATER_SAVES = {
    "loop-of-turns": ("python pig.py goal=4", "exact"),
    "loop-of-tables": (None, "approximate"),
    "hands": ("python high_die.py", "exact"),
    "sparse": ("liars-dice sides=3 bids=perudo", "exact"),
    "tree": ("tree signalling.efg", "exact"),
    "named-parts": ("python pig.py goal=2", "exact"),
    "bounded": (None, "bounded"),
}


@pytest.mark.parametrize("name", LATER_SAVES)
def test_so_does_one_with_loops_hands_or_a_tolerance(ask, monkeypatch, name):
    (words, verdict), path = LATER_SAVES[name], THIRD / f"{name}.json"
    assert ask(f'load file "{path}"; store file again; verify')["verdict"] == verdict
    old, new = load_file(path), load_file("again")
    assert new.within == old.within
    assert all(list(new.plans[key]) == list(plan) for key, plan in old.plans.items())
    if words:
        monkeypatch.chdir(THIRD)
        assert values(load_file(path)) == values(solve(load(words)))


def test_a_key_that_no_release_wrote_needs_a_new_version():
    """Or an older release would pass over it in silence. Then freeze files of the new version."""
    frozen = "".join(path.read_text() for path in RELEASED.glob("*/*.json*"))
    readers = [*ROOT.glob("games/saving/*_data.py"), ROOT / "games/saving/saves.py"]
    read = r'(?:field\(\w+, |\.get\()"(\w+)"'
    keys = {key for path in readers for key in re.findall(read, path.read_text())}
    assert len(keys) > 25 and (saves.VERSION, records.VERSION) == (3, 1)
    assert {key for key in keys if f'"{key}":' not in frozen} == NEW_IN_FORMAT_3


def test_a_record_says_which_rounds_were_advised(ask):
    shutil.copy(THIRD / "advised.jsonl", "log")
    assert ask("load game mia; log log")["rounds"] == 3
    assert ask("load game mia; log log; review first")["rounds"] == 1


def test_a_record_of_format_1_opens_whole(ask):
    shutil.copy(SECOND / "evening.jsonl", "log")
    opened = ask("load game mia players=Ann,Bo,Cy lives=2; log log")
    assert (opened["rounds"], opened["other"], opened["broken"]) == (2, 2, [])
    assert ask("load game kuhn; log log; review first")["rounds"] == 2


def test_so_does_one_that_was_begun_without_its_first_line(ask):
    shutil.copy(SECOND / "headless.jsonl", "log")
    assert ask("load game kuhn; log log")["rounds"] == 2


def test_a_trees_strategies_keep_their_names_in_json(ask):
    tree = 'EFG 2 R "" { "A" "B" } p "" 1 1 "" { "go on" "stop" } 0 p "" 1 2 "" { "x y" "z" } 0 '
    Path("tree").write_text(tree + 't "" 1 "" { 1 1 } t "" 0 t "" 0')
    (found,) = ask("load game tree tree; get equilibria")["equilibria"]
    assert found["strategies"]["A"] == {"go on x y": "1"}
