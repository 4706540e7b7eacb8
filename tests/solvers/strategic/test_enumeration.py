"""Games that are not zero-sum."""

from fractions import Fraction
from itertools import combinations, product
from math import prod
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import load
from model.errors import TooLarge
from model.numbers import Q
from model.numerals import number
from solve import equilibria_of, solve
from solvers.solution import Stage
from solvers.strategic.enumeration import equilibria
from tests.support import EXAMPLES, from_text, solved, values
from verify import verify

BATTLE = f'load game matrix "{EXAMPLES / "battle.csv"}"'


def nfg(sizes, payoffs):
    """`payoffs` gives a cell's, for the moves counted from 0."""
    cells = (payoffs(cell[::-1]) for cell in product(*map(range, sizes[::-1])))
    players = " ".join(f'"{name}"' for name in "ABCDE"[: len(sizes)])
    body = " ".join(str(payoff) for cell in cells for payoff in cell)
    return f'NFG 1 R "" {{ {players} }} {{ {" ".join(map(str, sizes))} }} {body}'


def bimatrix(first, second):
    text = nfg((len(first), len(first[0])), lambda at: (first[at[0]][at[1]], second[at[0]][at[1]]))
    return from_text("matrix", text)


def listing(game):
    """Each one on the list is proved."""
    found, complete = equilibria_of(game, game.start, lambda: solve(game))
    for pick, each in enumerate(found, 1):
        report = verify(game, solve(game, pick))
        assert report.verdict == ("exact" if each.exact else "approximate")
        assert [report.values[game.start][seat] for seat in each.strategies] == pytest.approx(
            each.values
        )
    return found, complete


def grid(text):
    return [row.split() for row in text.split(";")]


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        ("0 0 -6 0 0; 0 0 -3 -2 -1; -4 -3 0 0 -1", "-3 0 -2 -1 0; 0 -2 0 0 -4; -4 0 -2 -4 -4", 8),
        ("-3 3; -3 5", "2 7; 4 2", 2),
        (
            "9.5 -7.8; -9.6 0.3; -7.1 -1.4; 5.9 7.6; 9 0.3; 7.5 6.9; -3.1 3.6; -8.4 -3.7",
            "0.2 0.6; 0.4 0.1; 0.9 0; 0.4 0.1; 0.1 0.2; 0.2 0.1; 0.8 1; 0.2 0.4",
            1,
        ),
        ("3 3; 2 5; 0 6", "3 2; 2 6; 3 1", 3),
        ("0 0; 0 0", "0 0; 0 0", 4),
        ("1 0 0 0; 0 1 0 0; 0 0 1 0; 0 0 0 1", "1 0 0 0; 0 1 0 0; 0 0 1 0; 0 0 0 1", 15),
    ],
)
def test_known_counts(first, second, count):
    found, complete = listing(bimatrix(grid(first), grid(second)))
    assert (len(found), complete) == (count, True)


def corners(payoffs):
    """The labelled vertices of {x ≥ 0 : payoffs · x ≤ 1}, by trying every set of facets."""
    height, width = payoffs.shape
    facets, limits = np.r_[-np.eye(width), payoffs], np.r_[np.zeros(width), np.ones(height)]
    found = {}
    for chosen in map(list, combinations(range(width + height), width)):
        if abs(np.linalg.det(facets[chosen])) > 1e-9:
            x = np.linalg.solve(facets[chosen], limits[chosen])
            if x.sum() > 1e-9 and (facets @ x <= limits + 1e-9).all():
                tight = abs(facets @ x - limits) < 1e-9
                found[tuple(np.round(x / x.sum(), 6))] = tight[:width], tight[width:]
    return found


@given(st.integers(1, 4), st.integers(1, 4), st.sampled_from([2, 3, 50]), st.randoms())
@settings(max_examples=120)
def test_against_plain_enumeration_of_supports(height, width, spread, random):
    first, second = (
        np.array([[random.randint(1, spread) for _ in range(width)] for _ in range(height)])
        for _ in "ab"
    )
    expected = [
        x + y
        for x, (unused, best_columns) in corners(second.T).items()
        for y, (idle, best_rows) in corners(first).items()
        if (unused | best_rows).all() and (idle | best_columns).all()
    ]
    found, _ = listing(bimatrix(first, second))
    mixes = [
        tuple(
            round(float(each.strategies[seat].get(str(at + 1), 0)), 6)
            for seat, size in enumerate((height, width))
            for at in range(size)
        )
        for each in found
    ]
    assert sorted(mixes) == sorted(expected)


def test_the_battle_of_the_sexes(ask, shell):
    result = ask(f"{BATTLE}; get equilibria")
    assert result["complete"]
    assert [each["values"]["row"] for each in result["equilibria"]] == ["3", "2", "6/5"]
    assert [each["better_than"] for each in result["equilibria"]] == [[3], [3], []]
    assert result["equilibria"][2]["strategies"]["row"] == {"opera": "3/5", "football": "2/5"}
    assert "other equilibria" in shell(f"{BATTLE}; solve").out
    assert ask(f"{BATTLE}; solve pick=3; action column")["distribution"]["opera"] == "2/5"
    assert ask(f"{BATTLE}; solve pick=3; solve")["values"]["row"] == "3"
    assert "lists 3" in shell(f"{BATTLE}; solve pick=4").err


def test_connected_sets():
    found, _ = listing(bimatrix(grid("3 3; 2 5; 0 6"), grid("3 3; 2 6; 3 1")))
    assert sorted(each.component for each in found) == [1, 2, 2]


def test_the_working(ask):
    Path("f").write_text(
        ",l,r,bad\nu,(3;2),(0;0),(0;-1)\nd,(0;0),(2;3),(0;-1)\nx,(-1;0),(-1;0),(9;-1)"
    )
    working = " ".join(ask("load game matrix f; solve pick=3; explain layer")["working"])
    assert working.index("l beats bad") < working.index("u beats x")
    assert "3*, 2*" in working
    assert "by l: 2·p1 + 0·p2" in " ".join(working.split())
    assert "p1 = 3/5 and p2 = 2/5, which sum to 1, each is 6/5" in working


def test_a_large_game_is_solved_but_not_listed():
    random = Random(0)
    first = [[random.randint(0, 99) for _ in range(20)] for _ in range(20)]
    game = bimatrix(first, [[random.randint(0, 9) - x for x in row] for row in first])
    assert verify(game, solve(game)).verdict == "exact"
    with pytest.raises(TooLarge, match="about 15 by 15"):
        equilibria_of(game, game.start, None)


def first_moves(found, names):
    return sorted(
        [str(mix.get(name, 0)) for mix, name in zip(each.strategies.values(), names)]
        for each in found
    )


def test_three_players_with_nine_equilibria():
    cells = {
        (0, 0, 0): (9, 8, 12),
        (0, 1, 1): (3, 4, 6),
        (1, 0, 1): (3, 4, 6),
        (1, 1, 0): (9, 8, 2),
    }
    found, complete = listing(
        from_text("matrix", nfg((2, 2, 2), lambda at: cells.get(at, (0, 0, 0))))
    )
    expected = (
        "0 0 1; 0 1 0; 0 1/4 1/3; 1 0 0; 1 1 1; 1/2 1/2 1; 1/2 2/5 1/4; 1/3 1 1/4; 2/5 1/2 1/3"
    )
    assert (first_moves(found, "111"), complete) == (sorted(grid(expected)), True)


@pytest.mark.slow
def test_the_standoffs_mixed_equilibrium():
    found, complete = listing(load("standoff 50% 55% 60%"))
    expected = grid("0 1 0; 1 0 1; 721/2952 505/3872 1835/5022")
    assert (first_moves(found, "BAA"), complete) == (expected, True)
    found, complete = listing(load("standoff 50% 55% 60% hold=yes"))
    assert found
    assert not complete


@pytest.mark.parametrize("seed", range(60))
def test_three_players_with_two_moves(seed):
    random, spread = Random(seed), 10**6 if seed % 2 else 1
    game = from_text("matrix", nfg((2, 2, 2), lambda _: [random.randint(0, spread) for _ in "abc"]))
    found, complete = listing(game)
    assert found
    if spread > 1:  # without ties the count is odd, so a single miss would show
        assert complete
        assert len(found) % 2 == 1


@pytest.mark.parametrize("sizes", [(3, 3, 3), (2, 2, 2, 2), (2, 3, 1, 2)])
@pytest.mark.parametrize("seed", range(6))
def test_more_players_and_moves(sizes, seed):
    random = Random(seed)
    game = from_text("matrix", nfg(sizes, lambda _: [random.randint(0, 99) for _ in sizes]))
    assert verify(game, solve(game)).verdict != "exploitable"


@pytest.mark.parametrize("players", [1, 2, 3])
@pytest.mark.parametrize("seed", range(25))
def test_random_trees(players, seed):
    random = Random(seed)
    lines, sets = ['EFG 2 R "" { ' + '"" ' * players + "}"], {}
    actors = [random.randint(0, players) for _ in range(4)]
    shown = [[seed % 5 == 0 or random.random() < 0.4 for _ in range(players + 1)] for _ in actors]

    def grow(past):
        if len(past) == len(actors):
            payoffs = " ".join(str(random.randint(0, 4)) for _ in range(players))
            lines.append(f't "" {len(lines)} "" {{ {payoffs} }}')
            return
        actor = actors[len(past)]
        known = tuple(
            e if to[actor] or who == actor else None for e, who, to in zip(past, actors, shown)
        )
        turn = f'p "" {actor} {sets.setdefault(known, len(sets) + 1)} "" {{ "x" "y" }} 0'
        lines.append(turn if actor else f'c "" {len(lines)} "" {{ "h" 1/3 "t" 2/3 }} 0')
        for event in 0, 1:
            grow((*past, event))

    grow(())
    game = from_text("tree", "\n".join(lines))
    assert verify(game, solve(game)).verdict != "exploitable"


def test_a_tree_with_too_many_pure_strategies(monkeypatch):
    monkeypatch.setattr("model.limits.CELLS_SEARCHED.most", 0)
    tree = 'EFG 2 R "" { "A" "B" "C" } p "" 1 1 "" { "x" "y" } 0 '
    tree += 'p "" 2 1 "" { "x" "y" } 0 t "" 1 "" { 2 1 0 } t "" 0 '
    tree += 'p "" 2 1 0 t "" 0 p "" 3 1 "" { "x" "y" } 0 t "" 2 "" { 1 3 1 } t "" 0'
    game = from_text("tree", tree)
    assert verify(game, solve(game)).verdict == "exact"
    circling = from_text("tree", tree.replace("2 1 0 }", "2 -1 0 }").replace("1 3 1", "1 -3 1"))
    assert verify(circling, solve(circling)).verdict == "exact"  # subgame by subgame


def test_a_users_game_may_pay_each_player():
    text = """from games.form import Pay
def start(): return "now"
def moves(state): return ["quiet", "talk"], ["quiet", "talk"]
def outcome(state, a, b):
    return Pay((a == "talk") + 3 * (b == "quiet"), (b == "talk") + 3 * (a == "quiet"))
"""
    assert values(solve(from_text("python", text))) == {"row": 1, "column": 1}


@pytest.mark.parametrize(
    ("description", "expected"),
    [
        ("1/3 2/3 1 turns=yes hold=yes", "25/63 8/21 2/9"),
        ("1/3 2/3 1 turns=yes", "59/189 34/63 4/27"),
        ("30% 70% 100% turns=yes hold=yes", "2811/7900 343/790 21/100"),
    ],
)
def test_the_standoff_in_turns(description, expected):
    strategy = solved(f"standoff {description}")
    assert list(values(strategy).values()) == list(map(number, expected.split()))
    assert verify(strategy.game, strategy).verdict == "exact"
    assert strategy.ask("target A") == {"hold" if "hold" in description else "C": 1}


@pytest.mark.parametrize("seed", range(60))
def test_random_standoffs_in_turns(seed):
    random = Random(seed)
    rates = ["0", "1", *(f"{random.randint(1, 99)}%" for _ in range(9))]
    entries = [
        random.choice(rates) + random.choice(["", "", "", ":0", ":1"])
        for _ in range(random.randint(2, 5))
    ]
    game = load(f"standoff {' '.join(entries)} turns=yes hold={random.choice(['yes', 'no'])}")
    strategy = solve(game)
    report = verify(game, strategy)
    assert report.verdict != "exploitable"
    assert report.values == dict(strategy.values)


@pytest.mark.peers
@pytest.mark.parametrize("seed", range(30))
def test_gambit_lists_the_same_equilibria(seed):
    import pygambit

    random = Random(seed)
    sizes, spread = (random.randint(2, 6), random.randint(2, 6)), random.choice([2, 5, 99])
    Path("f").write_text(nfg(sizes, lambda _: [random.randint(0, spread) for _ in sizes]))
    theirs = pygambit.read_nfg("f")
    moves = [(seat, str(move + 1)) for seat, size in enumerate(sizes) for move in range(size)]
    expected = {  # in a degenerate game Gambit may list one several times
        tuple(Q(Fraction(profile["AB"[seat]][move])) for seat, move in moves)
        for profile in pygambit.nash.enummixed_solve(theirs, rational=True).equilibria
    }
    found, _ = equilibria_of(game := load("matrix f"), game.start, None)
    ours = [tuple(each.strategies[s].get(move, 0) for s, move in moves) for each in found]
    assert sorted(ours) == sorted(expected)


@pytest.mark.parametrize(
    ("sizes", "payoff"),
    [((2, 2, 2), "0"), ((3, 2, 2), "index")],
    ids=["a continuum", "too large to search in full"],
)
def test_a_list_that_may_lack_some_is_not_called_complete(ask, sizes, payoff):
    payoffs = ("0" if payoff == "0" else str(at * at % 7) for at in range(3 * prod(sizes)))
    sides = " ".join(map(str, sizes))
    Path("g.nfg").write_text(f'NFG 1 R "" {{ "a" "b" "c" }} {{ {sides} }} {" ".join(payoffs)}')
    assert ask("load game matrix g.nfg; get equilibria")["complete"] is False


def test_nor_is_one_that_rests_on_rounded_values_or_on_the_standoffs_search(ask):
    game = from_text("matrix", "1,0\n0,1")
    stage = Stage(game, [game.layer(game.start)], {})
    assert equilibria(stage).complete
    assert not equilibria(stage._replace(exact=False)).complete
    assert ask("load game standoff 10% 20% 30% 40%; get equilibria")["complete"] is False
