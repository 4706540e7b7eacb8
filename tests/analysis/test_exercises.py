"""A term's exercises: letters, ranges, formulas, kinds of equilibria, and questions to print."""

import re
import shutil
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import pytest

from algebra.ratios import Ratio
from games import load
from model.numbers import Q
from repl.answers import ask as answer
from solve import solve
from tests.support import EXAMPLES, values
from verify import verify

HAWKS = 'matrix payoffs="H D; H ((v-c)/2,(v-c)/2) (v,0); D (0,v) (v/2,v/2)" v=2 c=4'
RULES = "from fractions import Fraction as F\nfrom games.form import *\n"
AUCTION = """class Auction(Rules):
    def start(self): return ()
    def view(self, s, p): return (s[p], *s[2 + p : 3 + p]) if s else ()
    def step(self, s):
        if not s: return Deal([(a, b) for a in range(5) for b in range(5)])
        if len(s) < 4: return Turn(len(s) - 2, {bid: (*s, bid) for bid in range(5)})
        won = F((s[2] > s[3]) + (s[2] >= s[3]), 2)
        return Pay(won * (s[0] - s[3]), (1 - won) * (s[1] - s[2]))
"""
ULTIMATUM = """class Ultimatum(Rules):
    def start(self): return ()
    def view(self, s, p): return s
    def step(self, s):
        if s[1:]: return Pay(10 - s[0], s[0]) if s[1] == "yes" else Pay(0, 0)
        return Turn(len(s), {x: (*s, x) for x in (["yes", "no"] if s else range(11))})
"""
SCHOOL = """class School(Rules):
    players = "worker", "firm"
    def start(self): return ()
    def view(self, s, p): return s[p:]
    def step(self, s):
        if not s: return Deal([("able",), ("dull",)])
        if len(s) == 1: return Turn(0, {years: (*s, years) for years in (0, 1)})
        if len(s) == 2: return Turn(1, {wage: (*s, wage) for wage in (2, 3, 4)})
        worth, cost = (4, F(1, 2)) if s[0] == "able" else (2, 3)
        return Pay(s[2] - cost * s[1], -(s[2] - worth) ** 2)
"""
ONE_CHOICE = """options = {'x': F(1, 2)}
def start(): return 'go'
def moves(state): return %r, ['c']
def outcome(state, a, b):
    x = options['x']
    return Pay(*[%s if a == 'a' else 0] * 2)
"""


@pytest.fixture(autouse=True)
def files(scratch):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)
    for name, text in {"auction": AUCTION, "ultimatum": ULTIMATUM, "school": SCHOOL}.items():
        Path(f"{name}.py").write_text(RULES + text)


def at(formula, **setting):
    return eval(re.sub(r"\b\d+\b", r"Fraction(\g<0>)", formula), {"Fraction": Fraction, **setting})


def in_csv(size, payoff):
    rows = (";".join(f"({payoff(a, b)}, {payoff(b, a)})" for b in range(size)) for a in range(size))
    Path("a.csv").write_text("\n".join(rows))


def traveller(a, b):
    return min(a, b) + 2 * ((a < b) - (a > b))


# Letters


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("2x-1", 5),
        ("-x", -3),
        ("x/2", "3/2"),
        ("0.5x+1", "5/2"),
        ("2*(1-x)", -4),
        ("1 - x", -2),
        ("(x+1)/8", "1/2"),
    ],
)
def test_a_payoff_with_a_letter(cell, value):
    assert values(solve(load(f'matrix payoffs="({cell},0)" x=3')))["row"] == Q(value)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('"x*x 0; 0 1" x=2', "not linear"),
        ('"1/x 0; 0 1" x=2', "not linear"),
        ('"(x,1) (0,0); (0,0) (1,1)"', "x=1"),
        ('"1 0; 0 1" y=2', "no payoff has the letter"),
    ],
)
def test_a_letter_that_cannot_be_read(shell, table, message):
    assert message in shell(f"load game matrix payoffs={table}").err


def test_a_file_with_letters_as_people_save_it(ask, shell):
    Path("a.csv").write_bytes("\ufeff;links;rechts\r\noben;x;0\r\nunten;0,5;2x-1\r\n\r\n".encode())
    assert ask("load game matrix a.csv x=1; option x=2; get matrix")["matrix"] == [
        ["2", "0"],
        ["1/2", "3"],
    ]
    assert (
        ask("load game matrix a.csv x=2; solve; store file s; load file s; verify")["verdict"]
        == "exact"
    )
    assert "load the file" in shell("load file s; option x=3").err
    Path("a.csv").write_text("0,5x;1\n1;x")
    assert "decimal comma" in shell("load game matrix a.csv x=1").err


@pytest.mark.parametrize("seed", range(20))
def test_a_rational_function_is_found_from_its_values_and_a_root_is_not(seed):
    random = Random(seed)
    function = Ratio(*([random.randint(1, 9) for _ in range(random.randint(1, 4))] for _ in "ab"))
    xs = [Q(at, 7) for at in range(1, 10)]
    assert Ratio.through(xs, [*map(function, xs)]) == function
    assert Ratio.through(xs, [Q(float(x) ** 0.5) for x in xs]) is None


def test_grim_trigger_holds_from_a_half(ask):
    result = ask(
        "load game python grim.py; set row peace C=1; set column peace C=1; get range d 0 1"
    )
    assert (result["intervals"], result["proved"]) == ([["1/2", "1"]], False)
    assert result["spoiled_by"] == [[{"player": "row", "decision": "row peace", "move": "D"}, None]]


def test_a_mix_holds_at_one_setting_and_a_whole_option_is_tried_at_each(ask):
    mixed = ask(f"load game {HAWKS}; set row H=1/2; set column H=1/2; get range v 0 9")
    assert (mixed["intervals"], mixed["proved"]) == ([["2", "2"]], True)
    assert ask("load game kuhn; get range bet 1/3 3")["intervals"] == [["1", "1"]]
    assert ask("load game python treasure.py gold=4/5; get range fine 1 9")["intervals"] == [
        ["2", "9"]  # opening costs the captain 3/5 of the fine, and believing 1
    ]


def random_table(random):
    def cell():
        return random.choice(
            [str(random.randint(-3, 3))] * 2 + [f"{random.randint(1, 2)}x{random.randint(-3, 3):+}"]
        )

    rows = (" ".join(f"({cell()},{cell()})" for _ in "abc") for _ in range(random.randint(1, 2)))
    return f'matrix payoffs="(x,1) (0,2) (1,-x); {"; ".join(rows)}"'


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("is_linear", [True, False])
def test_ranges_and_formulas_agree_with_the_verifier_at_each_setting(seed, is_linear):
    table = random_table(Random(seed))
    (game := load(table, x=1)).is_linear = is_linear  # if not, it is taken for any game
    strategy, addresses = solve(game), ("row", "column")
    ranges, formulas = (answer(strategy, f"get {what} x -4 4") for what in ("range", "formula"))
    assert ranges["proved"] == formulas["proved"] == is_linear
    plays = [(piece, play) for piece in formulas["pieces"] for play in piece["play"]]
    for x in (Fraction(n, 4) for n in range(-16, 17, 1 if is_linear else 3)):
        there = kept = solve(load(table, x=x))
        piece, play = next((a, b) for a, b in plays if b["from"] <= x <= b["to"])
        for address in addresses:
            kept = kept.set(
                address,
                dict.fromkeys(game.table.moves[address != "row"], 0) | strategy.ask(address),
            )
        assert (not verify(kept.game, kept).gap) == any(a <= x <= b for a, b in ranges["intervals"])
        for address, mix in play["decisions"].items():
            zeros = dict.fromkeys(game.table.moves[address != "row"], 0)
            there = there.set(address, zeros | {move: at(f, x=x) for move, f in mix.items()})
        assert not verify(there.game, there).gap
        assert values(there) == {name: at(f, x=x) for name, f in piece["values"].items()}


def test_known_formulas(ask):
    kuhn = ask("load game kuhn; get formula bet 0 5 to=a.tex")
    assert [(x["from"], x["to"]) for x in kuhn["pieces"]] == [("0", "1"), ("1", "2"), ("2", "5")]
    assert (
        at(kuhn["pieces"][0]["values"]["first"], bet=1) == Fraction(-1, 18) and not kuhn["proved"]
    )
    assert r"\frac" in Path("a.tex").read_text()
    gold = ask("load game python treasure.py; get formula gold 0 1 to=a.svg")["pieces"]
    assert [(x["to"], x["values"]["pirate"]) for x in gold] == [
        ("3/4", "(8*gold - 3)/3"),
        ("1", "1"),
    ]
    (fine,) = ask("load game python treasure.py; get formula fine 1 4")["pieces"]
    assert fine["values"]["pirate"] == "(fine - 1)/(fine + 1)"


@pytest.mark.parametrize(
    ("payoff", "ends"),
    [("min(x, F(1, 3))", ["1/3", "1"]), ("x * x - F(1, 2)", ["0.707106781187", "1"])],
)
def test_a_kink_in_the_rules_and_an_irrational_end(ask, payoff, ends):
    Path("a.py").write_text(RULES + ONE_CHOICE % (["a", "b"], payoff))
    assert [Q(x["to"]) for x in ask("load game python a.py; get formula x 0 1")["pieces"]] == [
        *map(Q, ends)
    ]


@pytest.mark.slow
def test_no_formula_is_called_none(shell, ask):
    Path("a.py").write_text(RULES + ONE_CHOICE % (["a"], "F(x ** 0.5)"))
    (piece,) = ask("load game python a.py; get formula x 0 1")["pieces"]
    assert (
        piece["values"] is None
        and "no rational" in shell("load game python a.py; get formula x 0 1").out
    )


# Answer keys


def test_pure_and_symmetric_ones_of_a_large_table(ask):
    in_csv(31, lambda a, b: a * max(30 - a - b, 0))
    result = ask("load game matrix a.csv; get equilibria pure symmetric")
    assert [*result["equilibria"][0]["strategies"]["row"]] == ["11"] and result["complete"]
    assert len(result["equilibria"]) == 3


def test_the_perfect_ones_of_a_large_tree(ask):
    result = ask("load game python ultimatum.py; get equilibria subgame-perfect pure")
    assert (
        sorted(x["values"]["second"] for x in result["equilibria"]) == ["0", "1"]
        and result["complete"]
    )
    assert not ask("load game python ultimatum.py; get equilibria subgame-perfect")["complete"]


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.slow
def test_stable_ones_agree_with_trying_invaders_on_a_grid(seed):
    random = Random(seed)
    pays = [[random.randint(0, 3) for _ in "abc"] for _ in "abc"]
    in_csv(3, lambda a, b: pays[a][b])
    symmetric, stable = (
        [
            [x["strategies"]["row"].get(m, 0) for m in "123"]
            for x in answer("matrix a.csv", f"get equilibria {kind}")["equilibria"]
        ]
        for kind in ("symmetric", "stable")
    )

    def u(x, y):
        return sum(x[a] * pays[a][b] * y[b] for a, b in product(range(3), repeat=2))

    grid = [
        [Q(a, 60), Q(b, 60), Q(60 - a - b, 60)]
        for a in range(0, 61, 2)
        for b in range(0, 61 - a, 2)
    ]
    for x in symmetric:
        invades = any(
            y != x and u(y, x) == u(x, x) and u(y, y) >= u(x, y) for y in [*grid, *symmetric]
        )
        assert (x in stable) == (not invades)


def test_a_game_with_roles_has_no_symmetric_ones(shell):
    assert "not symmetric" in shell("load game matrix battle.csv; get equilibria stable").err


def test_signalling(ask):
    found = ask("load game python school.py; get equilibria pure perfect-bayesian")["equilibria"]
    assert {x["signal"] for x in found} == {"pooling", "separating"}
    for each in found:
        if each["signal"] == "separating":
            assert [*each["belief_ranges"]["firm 1"].values()] == [["1", "1"]]
        else:
            assert sorted(each["belief_ranges"]["firm 0"].values()) == [["1/2", "1/2"]] * 2
    assert "signal" not in ask("load game python entry.py; get equilibria")["equilibria"][0]


def test_maximin(ask):
    found = ask('load game matrix payoffs="(2,1) (0,0); (0,0) (1,2)"; get maximin')["maximin"][
        "row"
    ]
    assert (found["value"], found["pure_value"], found["mix"]) == (
        "2/3",
        "0",
        {"1": "1/3", "2": "2/3"},
    )


def test_dominance_in_a_large_table_goes_by_single_moves(ask):
    in_csv(99, traveller)
    result = ask("load game matrix a.csv; get dominance")
    assert result["left"] == {"row": ["1"], "column": ["1"]}
    assert all(len(step["by"]) == 1 for step in result["steps"])
    strict = ask('load game matrix payoffs="(1,1) (0,0); (0,0) (0,0)"; get dominance strict')
    assert strict["steps"] == []


def test_the_honest_bid_is_dominant(ask):
    dominant = ask("load game python auction.py; get dominance")["dominant"]
    assert dominant == {
        f"{who} {value}": str(value) for who in ("first", "second") for value in range(5)
    }


@pytest.mark.parametrize(
    "word", ["maximin", "repeated", "discount", "Bayesian", "signalling", "ESS", "Shapley"]
)
def test_help_knows_the_words_of_a_course(ask, word):
    assert ask(f"help {word}")["commands"]


# Questions and notebooks


def test_a_blank_question_gives_nothing_away(shell, ask):
    out = shell(
        "load game matrix battle.csv; get matrix blank to=a.svg; "
        "load game python entry.py; get tree whole blank to=b.svg"
    ).out
    assert "played" not in out + Path("a.svg").read_text() and "solved" not in out
    assert "%" not in "".join(re.findall(r">([^<]*)</text", Path("b.svg").read_text()))
    nodes = ask("load game python ultimatum.py; get tree whole")["nodes"]
    assert len(nodes) == 34 and sum(Q(x["chance"]) for x in nodes if x["parent"] == 0) == 1


def test_latex_keeps_a_player_with_their_strategy(ask):
    ask("load game python school.py; get equilibria exact to=a.tex")
    for table in Path("a.tex").read_text().split(r"\begin{tabular}")[1:]:
        heading, first = table.split(r"\hline")[1:3]
        assert (
            "player" in heading
            and "plays" in heading
            and re.match(r"\s*(\\raggedright )?\d", first)
        )


def test_an_answer_in_a_notebook():
    found = answer('matrix payoffs="<b> $y; u (1,1) (0,0); d (0,0) (1,1)"', "get equilibria pure")
    assert (
        len(found["equilibria"]) == 2
        and "&lt;b&gt;" in found._repr_html_()
        and "2 pure" in repr(found)
    )
    assert "<svg" in answer(solve(load("kuhn")), "get tree").figure._repr_svg_()
