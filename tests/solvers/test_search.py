"""Play by search, against games whose right play is known."""

from fractions import Fraction
from random import Random

import pytest

from analysis.trials import Trials
from games import load
from model.layer import Decision, uniform
from model.strategy import Strategy
from solve import solve
from solvers.search.strategy import estimate
from tests.support import EXAMPLES, ROOT, slow, values, written
from verify import values_of, verify

# Whoever knew the coin would win every time.
PEEK = """
class Peek(Rules):
    def start(self): return ()
    def step(self, s):
        if not s: return Deal([("heads",), ("tails",)])
        if not s[1:]: return Turn(0, {move: (*s, move) for move in ("heads", "tails", "pass")})
        won = 0 if s[1] == "pass" else 10 if s[0] == s[1] else -30
        return Pay(won, -won)
    def view(self, s, p): return s if p or {sees} else s[1:]
"""


def mean_of(strategy, games, player=0):
    return [*Trials(strategy, games, seed=0).values().values()][player]


def gap_of(strategy):
    game = strategy.game
    plans = {key: list(plan) for key, plan in strategy.plans.items()}
    return max(verify(game, Strategy(game, plans)).gains.values())


@pytest.mark.parametrize("is_listed", [True, False])
@pytest.mark.parametrize("pools", [True, False])
@pytest.mark.parametrize(("sees", "won"), [(False, 0), (True, 10)])
def test_it_never_peeks(request, is_listed, pools, sees, won):
    if not is_listed:
        request.getfixturevalue("unlisted")
    strategy = estimate(load(written(PEEK.replace("{sees}", str(sees)))), effort=200)
    strategy.finder.survey.pools = pools
    assert strategy.game.is_listed == is_listed
    assert mean_of(strategy, 20) == (won, 0)


def test_it_learns_to_bluff_in_kuhn_poker():
    strategy = estimate(load("kuhn"))
    assert 0.25 < strategy.ask("second J check")["bet"] < 0.42  # a third, in the equilibrium
    assert gap_of(strategy) < 0.03


def test_it_mixes_simultaneous_moves():
    mix = estimate(load([[1, -1], [-1, 3]])).ask("row")
    assert abs(mix["1"] - Fraction(2, 3)) < 0.05


def test_more_effort_gives_away_less():
    game = load("leduc raises=1")
    assert gap_of(estimate(game, 1_000)) < 0.3 < gap_of(estimate(game, 10))


def random_tree(seed):
    return written(f"""
from random import Random
class Tree(Rules):
    def start(self): return ()
    def view(self, s, p): return s
    def step(self, s):
        random = Random(f"{seed} {{s}}")
        if len(s) == 4: return Pay(won := random.randint(-9, 9), -won)
        onward = {{move: (*s, move) for move in "abc"[: random.randint(2, 3)]}}
        return Deal([*onward.values()]) if len(s) == 2 else Turn(random.randrange(2), onward)
""")


@pytest.mark.slow
def test_on_random_trees_the_first_move_is_nearly_always_right():
    losses = []
    for seed in range(40):
        game = load(random_tree(seed))
        first, best = Decision(game.start, 0), solve(game)
        tried = best.replace({first: estimate(game, 400)[first]})
        losses.append(abs(values_of(tried)[game.start][0] - values_of(best)[game.start][0]))
    assert sum(loss > 0.5 for loss in losses) <= 2


def test_it_wins_at_once_where_it_can_and_blocks_where_it_must():
    strategy = estimate(load(f"python {ROOT}/benchmarks/games/four_in_a_row.py"))
    assert strategy.ask("first xxx ooo . . . . . 2") == {"1": 1}
    assert strategy.ask("second xxx oo . . . . . 1") == {"1": 1}


def test_it_does_not_stall_in_a_loop(unlisted):
    game = written("""
class Stall(Rules):
    def start(self): return "here"
    def view(self, s, p): return (s,)
    def step(self, s): return Pay(1, -1) if s == "won" else Turn(0, {"stay": s, "win": "won"})
""")
    assert mean_of(estimate(load(game), 20), 20).mean == 1


def test_where_no_state_fits_it_says_so(unlisted, monkeypatch, ask):
    monkeypatch.setattr("solvers.search.worlds.RulesWorld.fitting", lambda *_: [])
    found = ask(f"load game python {EXAMPLES}/pig.py goal=9; simulate 5")
    assert "Random play stood in for" in found["notes"][-1]


@pytest.mark.parametrize(
    ("file", "games", "least"),
    [
        slow("love_letter.py", 150, 0.6),
        slow("skull.py", 150, 0.5),
        slow("four_in_a_row.py", 10, 0.8),
    ],
)
def test_it_beats_random_play_at_full_size(file, games, least):
    strategy = estimate(game := load(f"python {ROOT}/benchmarks/games/{file}"), 150)
    for player in game.players[1:]:
        strategy = strategy.follow(lambda at: uniform(game.root.options(at.slot)), player)
    assert mean_of(strategy, games).mean >= least


def test_about_95_intervals_in_100_hold_the_true_value():
    strategy = estimate(game := load("kuhn"), 100)
    true = values(Strategy(game, {key: list(plan) for key, plan in strategy.plans.items()}))[
        "first"
    ]
    found = (Trials(strategy, 15, seed).values()["first"] for seed in range(200))
    assert 180 <= sum(abs(mean - true) <= margin for mean, margin in found) <= 198


def test_each_game_has_other_luck():
    strategy = estimate(load("pig goal=15"), 2)
    decision = strategy.game.decision("first 0 0 0 6")
    assert len({(*strategy.anew(Random(seed))[decision],) for seed in range(30)}) == 2
