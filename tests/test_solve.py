"""Known values, for every game."""

import pytest

from games import load
from model.numbers import Q
from model.numerals import number
from solve import solve
from tests.support import slow, solved, values
from verify import TOLERANCE, verify

EXACT = {
    "mia": "59411713723787/199943380929600",
    "equal 1": "1",
    "equal 2": "5/8",
    "eqal 3": "1/2",
    "equal 4": "67/160",
    "equal 6": "557/1512",
    "equal 10": "1438733/4375800",
    "equal 20": "40469603546357/136998242488800",
    "equal 2 wrong-call=1": "1/2",
    "equal 6 wrong-call=1": "11/30",
    "equal 20 wrong-call=1": "28720199/96996900",
    "mia wrong-call=1": "931150421/3147075360",
    "mia caught=2": "70022444312283745/235089589674067128",
    "mia give-up=2 caught=2": "5798870814817/18176670993600",
    "mia ranking=danish": "3708922277857/12496461308100",
    "mia players=3": "19/36 -1/18 -17/36",
    "maneuvers fuel=4": "0",
    "maneuvers fuel=5": "219273834780/1148694017423",
    "terminal maneuvers": "1005005076075/3110959445024",
    "terminal-maneuvers fuel=10": "335001692025/640362608108",
    "terminal fuel=19": "137/147",
    "maneuvers fuel=20": "1",
    "maneuvers rounds=8 fuel=16": "5034784618144686071766060052418267515575"
    "/14653580375279264749702985752951480119901",
    "standoff": "1726/2511 7/162 49/279",
    "standoff hold=yes": "1726/2511 7/162 49/279",
    "standoff America=60% Germany=90%": "1/16 3/8",
    "standoff China=30% America=60%": "1/6 7/12",
    "standoff China=30% Germany=90%": "1/31 21/31",
    "standoff China=30% America=60% Germany=90%:1": "113/300 7/120 113/200",
    "standoff 5% 10% 15% 20%": "39486581793/167712123488 55569948457237/167256156152267 "
    "1868211621/10429391791 3056294799/14370638464",
}
NEAR = {
    "equal 1000": "0.2648735496",
    "mia reroll=yes": "0.1613317239",
    "mia repeat=yes": "0.2383758782",
    "mia lives=1": "0.6479390092",
    "mia lives=3": "0.5537996490",
    "mia lives=6": "0.5348129950",
    "mia lives=3 opener=winner": "0.5571745529",
}


@pytest.mark.parametrize(("description", "expected"), EXACT.items())
def test_exact_values(description, expected):
    strategy = solved(description)
    expected = list(map(number, expected.split()))
    assert list(values(strategy).values())[: len(expected)] == expected
    for full in False, True:
        report = verify(strategy.game, strategy, full=full)
        assert report.verdict == "exact"
        assert report.values == dict(strategy.values)
    assert not strategy.rounded


@pytest.mark.parametrize(("description", "expected"), NEAR.items())
def test_values_known_to_ten_places(description, expected):
    strategy = solved(description)
    assert abs(values(strategy)["first"] - number(expected)) < 1e-9
    gap = verify(strategy.game, strategy).gap
    assert gap <= TOLERANCE
    assert strategy.rounded == (gap > 0)


@pytest.mark.parametrize(
    ("n", "expected"), [(100_000, "0.2642474389"), slow(1_000_000, "0.2642417498")]
)
def test_huge_games_solve_and_answer(n, expected):
    strategy = solve(load(f"equal {n}"))
    assert abs(values(strategy)["first"] - number(expected)) < 1e-9
    assert sum(strategy.ask("n x0 300").values()) == 1
    assert strategy.ask(f"n 5 {n - 1}") == {str(n - 1): 1}
    assert strategy.ask(f"c {n // 2} {n}") == {"call": 1}


def test_rounding_starts_only_past_the_limit_and_keeps_to_thirty_places():
    assert len(str(values(solved("mia lives=2"))["first"].denominator)) == 312
    assert not solved("mia lives=2").rounded
    assert not solved("maneuvers rounds=20 fuel=60").rounded
    strategy = solved("mia lives=3")
    chances = (p for plan in strategy.plans.values() for mix in plan for p in mix.values())
    assert strategy.rounded
    assert all((chance * Q(10**30)).denominator == 1 for chance in chances)


@pytest.mark.parametrize(
    "description", ["mia", "mia lives=2 reroll=yes", "standoff 5% 10% 25% 50% 80%"]
)
def test_the_same_input_gives_the_same_strategy(description):
    assert dict(solve(load(description)).plans) == dict(solved(description).plans)
