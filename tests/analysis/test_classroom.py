"""What a first course asks: dominance, best replies, correlation, normal forms and whole games."""

from fractions import Fraction
from itertools import permutations
from pathlib import Path
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog

from analysis.balance import balance
from analysis.classroom.correlated import best_correlated
from analysis.classroom.elimination import eliminations, left_after
from analysis.classroom.scope import whole_game
from analysis.classroom.table import table_of
from analysis.sweep import sweep
from games import load, load_file, store_file
from games.kuhn import Kuhn
from model.errors import MiaError
from model.numbers import Q
from solve import solve
from tests.support import EXAMPLES, matrix_value, solved, values
from verify import verify

ENTRY = f'load game python "{EXAMPLES / "entry.py"}"; '
CHICKEN = 'load game matrix payoffs="(6,6) (2,7); (7,2) (0,0)"; '
TWICE = """from games.form import Pay, Rules, Turn
PAYS = {"LL": (1, 1), "LM": (5, 0), "ML": (0, 5), "MM": (4, 4), "RR": (3, 3)}
class Twice(Rules):
    bonus = 0
    def start(self): return ""
    def step(self, s):
        if len(s) < 4: return Turn(len(s) % 2, {m: s + m for m in "LMR"})
        (a, b), (c, d) = (PAYS.get(s[at:at + 2], (0, 0)) for at in (0, 2))
        return Pay(a + c + self.bonus, b + d)
    def view(self, s, player): return tuple(s[:len(s) - (len(s) % 2 and player)])
"""


def random_tables(count):
    random = Random(1)
    for _ in range(count):
        shape = random.randint(2, 4), random.randint(2, 4)
        pair = [
            np.array([random.randint(0, 5) for _ in range(16)])[: np.prod(shape)].reshape(shape)
            for _ in "ab"
        ]
        yield pair, table_of(whole_game(load(*pair)))


def test_a_layers_list_says_that_it_is_one(ask):
    found = ask(ENTRY + "get equilibria")
    assert (found["scope"], len(found["equilibria"])) == ("layer", 1)
    found = ask(ENTRY + "get equilibria whole")
    assert (found["scope"], found["complete"]) == ("game", True)
    assert sorted(
        (e["refinement"], e["moves"]["incumbent in"].get("fight")) for e in found["equilibria"]
    ) == [("nash", "1"), ("nash", "1/2"), ("perfect bayesian", None)]


def test_playing_twice_supports_cooperation(ask):
    Path("twice.py").write_text(TWICE)
    found = ask("load game python twice.py; get equilibria whole")
    best = found["equilibria"][0]
    assert not found["complete"] and best["values"] == {"first": "7", "second": "7"}
    assert best["refinement"] == "perfect bayesian"
    assert [best["moves"][at] for at in ("first", "first M M", "first M L")] == [
        {"M": "1"},
        {"R": "1"},
        {"L": "1"},
    ]


@pytest.mark.slow
def test_a_sweep_marks_contested_values(ask, shell):
    Path("twice.py").write_text(TWICE)
    row = ask("load game python twice.py; sweep bonus 0 1")["rows"][0]
    assert row["contested"] and row["range"]["first"] == ["2", "8"]
    assert "may be the fairest" in shell("load game python twice.py; sweep bonus 0 1").out.replace(
        "\n", " "
    )
    assert ask("load game python twice.py; compare bonus=1")["contested"]
    assert not ask("load game kuhn; compare cards=4")["contested"]
    for game in "kuhn; sweep cards 3 4", "maneuvers; sweep fuel 6 7", "equal 3; sweep caught 1 2":
        assert not any(row["contested"] for row in ask(f"load game {game}")["rows"])


def test_a_mix_dominates(ask):
    found = ask('load game matrix payoffs="(3,1) (0,0); (0,0) (3,2); (1,5) (1,0)"; get dominance')
    step = {
        "round": 1,
        "player": "row",
        "move": "3",
        "by": {"1": "1/2", "2": "1/2"},
        "strict": True,
    }
    assert (found["steps"], found["lost"]) == ([step], [])


def test_weak_elimination_loses_an_equilibrium(ask):
    found = ask('load game matrix payoffs="(10,10) (0,10); (10,0) (1,1)"; get dominance')
    assert found["left"] == {"row": ["2"], "column": ["2"]}
    assert found["lost"] == [{"row": {"1": "1"}, "column": {"1": "1"}}]


def test_strict_elimination_leaves_just_what_is_a_best_reply_to_something():
    for (a, b), table in random_tables(40):
        steps = list(eliminations(table))
        strict = steps[: next((at for at, s in enumerate(steps) if not s.is_strict), len(steps))]
        rows, columns = left_after(table, strict)
        for own in a[np.ix_(rows, columns)], b[np.ix_(rows, columns)].T:
            assert all(matrix_value(own - row) < 1e-9 for row in own)
        for mixes in table.equilibria()[0]:
            assert set(mixes[0]) <= set(rows) and set(mixes[1]) <= set(columns)


def test_correlated_equilibria_agree_with_scipy():
    for (a, b), table in random_tables(25):
        losses = []
        for side, pays in enumerate((a, b.T)):
            for told, other in permutations(range(len(pays)), 2):
                loss = np.zeros(pays.shape)
                loss[told] = pays[other] - pays[told]
                losses.append((loss.T if side else loss).ravel())
        best = linprog(-(a + b).ravel(), losses, [0] * len(losses), [[1] * a.size], [1])
        assert float(sum(best_correlated(table).values)) == pytest.approx(-best.fun)


def test_chicken(ask):
    assert ask(CHICKEN + "get correlated")["values"] == {"row": "21/4", "column": "21/4"}
    found = ask(CHICKEN + "get replies")
    assert found["pure"] == [["1", "2"], ["2", "1"]]
    assert found["paths"]["row"] == [["0", "1"], ["2/3", "1"], ["2/3", "0"], ["1", "0"]]


def test_a_trees_normal_form_and_rollback(ask):
    found = ask(ENTRY + "get matrix")
    assert found["matrices"] == {
        "entrant": [["-1", "1"], ["0", "0"]],
        "incumbent": [["-1", "1"], ["3", "3"]],
    }
    assert found["mixes"] == {"entrant": {"in": "1"}, "incumbent": {"share": "1"}}
    assert "fight pays -1, share pays 1: so share" in ask(ENTRY + "explain layer")["working"][1]
    kuhn = [[Fraction(x) for x in row] for row in ask("load game kuhn; get matrix")["matrix"]]
    assert (len(kuhn), len(kuhn[0])) == (27, 64) and matrix_value(kuhn) == pytest.approx(-1 / 18)


@pytest.mark.parametrize(
    "command",
    [
        "get matrix",
        "get dominance",
        "get replies",
        "get correlated",
        "get balance",
        "explain layer",
    ],
)
def test_each_goes_to_documents_and_figures(shell, command):
    assert (
        shell(ENTRY + "; ".join(f"{command} to=a.{end}" for end in ("md", "tex", "svg"))).status
        == 0
    )
    assert all("entrant" in Path(f"a.{end}").read_text() for end in ("md", "tex", "svg"))


def test_a_typed_matrix_is_saved_and_varied(ask):
    assert ask(CHICKEN + "store file a.json; load file a.json; verify")["verdict"] == "exact"
    assert ask(CHICKEN + 'option payoffs="1 -1; -1 3"; solve')["values"]["row"] == "1/3"
    assert (
        ask('load game matrix payoffs="(0,5; 1) (0; 0); (0; 0) (0; 0)"; solve')["values"]["row"]
        == "1/2"
    )


A, B = [[3, 0], [5, 1]], [[3, 5], [0, 2]]


@pytest.mark.parametrize(
    "given",
    [
        (A, B),
        ([A, B],),
        ((A, B),),
        (np.array([A, B]),),
        (np.array(A, float), np.array(B)),
        ([[(3, 3), (0, 5)], [(5, 0), (1, 2)]],),
    ],
)
@pytest.mark.filterwarnings("ignore:this is read as a table for each player")
def test_python_hands_over_tables(given):
    assert values(solve(load(*given))) == {"row": 1, "column": 2}


def test_python_hands_over_names_classes_and_options():
    game = load([[0.1, 0], [0, 0.1]], rows=["up", "down"], players=("Ann", "Bo"))
    store_file("a.json", solve(game))
    assert values(load_file("a.json")) == {"Ann": Q(1, 20), "Bo": Q(-1, 20)}
    assert values(solve(load(Kuhn, cards=13)))["first"] == Q(-5, 78)
    assert sweep(load(Kuhn), "cards", 13, 13)[0].values["first"] == Q(-5, 78)
    assert load("mia", wrong_call=1, reroll=True).title == load("mia wrong-call=1 reroll=yes").title


@pytest.mark.parametrize(
    "given", [[], [[]], [1, 2], [[1, 2], [3]], [["x"]], [[None]], [[float("nan")]], 7, int]
)
def test_what_is_no_game_is_refused(given):
    with pytest.raises(MiaError):
        load(given)


def test_reprs():
    strategy = solved("kuhn")
    assert repr(strategy.game) == "<Kuhn poker: first and second, 1 layer>"
    assert repr(strategy) == "<strategy for Kuhn poker, worth: first -1/18, second 1/18>"
    assert repr(verify(strategy.game, strategy)) == "<report on Kuhn poker: exact, gap 0>"


def test_balance_counts_moves_exactly(ask):
    found = ask('load game matrix payoffs="1 -1; -1 3; -5 -5"; get balance')
    assert found["uses"]["row"] == {"1": "2/3", "2": "1/3", "3": "0"}
    assert (found["length"], found["never_worth_using"]) == ("1", {"row": ["3"], "column": []})
    assert ask("load game standoff 1/2 1/2; get balance")["length"] == "4/3"  # 1 / (1 - 1/4)
    assert ask("load game standoff 0 0; get balance")["length"] is None
    assert ask("load game maneuvers; sweep fuel 6 7 balance")["rows"][0]["length"]


def test_the_length_of_kuhn_poker():
    strategy, turns = solved("kuhn"), 0
    for mine, theirs in permutations("JQK", 2):
        checked = strategy.ask(f"first {mine}").get("check", 0)
        turns += 2 + checked * strategy.ask(f"second {theirs} check").get("bet", 0)
    assert balance(strategy).length == turns / 6
