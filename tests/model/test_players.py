"""A strategy for each player, also where seats move."""

from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random

import pytest

from analysis.replies import Reply
from analysis.simulate import simulate
from games import load, load_file, store_file
from model.layer import Decision, Draw, Outcome
from model.strategy import Strategy
from tests.support import random_strategy, solved, values
from verify import verify

GAMES = [
    "equal 4",
    "equal 3 players=3",
    "equal 3 lives=2 opener=winner reroll=yes",
    "equal 2 players=3 lives=2",
    "equal 2 players=4 lives=1 repeat=once opener=next",
]
HABIT = "load game mia; set habit always-calls for=second"


def each_their_own(description, seed):
    game, random = load(description), Random(seed)
    players = random.sample(range(len(game.players)), random.randint(1, 2))
    own = {player: random_strategy(game, random).plans for player in players}
    return Strategy(game, random_strategy(game, random).plans, own=own)


def by_following_every_player(strategy, player):
    """A player's value, with no use of lineups."""

    @cache
    def value(place, past=()):
        layer = strategy.game.layer(place.layer)
        step = layer.step(past)
        if isinstance(step, Outcome):
            return step.payoffs[place.seat_of(player)] if step.over else value(place.after(step))
        if isinstance(step, Decision):
            chances = strategy.of(place.seating[layer.seat(step.slot)])[step]
        chances = step.chances() if isinstance(step, Draw) else chances
        return sum(p * value(place, (*past, event)) for event, p in chances.items())

    return value(strategy.game.opening)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("description", GAMES)
def test_values_and_saves(description, seed):
    strategy = each_their_own(description, seed)
    game = strategy.game
    expected = tuple(by_following_every_player(strategy, at) for at in range(len(game.players)))
    store_file("save", strategy)
    quick, full = verify(game, strategy), verify(game, load_file("save"), full=True)
    assert quick.values[game.start] == full.values[game.start] == expected
    assert (quick.bests, quick.gap) == (full.bests, full.gap)


@pytest.mark.parametrize(
    "description", [*GAMES[:3], "equal 3 repeat=yes", "equal 3 repeat=yes lives=2"]
)
def test_the_reply_earns_the_best_value(description):
    strategy = each_their_own(description, 0)
    game = strategy.game
    report = verify(game, strategy)
    reply = Reply(strategy, report, solved(description))
    for player, name in enumerate(game.players):
        own = {**strategy.own, player: reply.of(player).plans}
        assert (
            values(Strategy(game, strategy.plans, own=own))[name]
            == report.bests[game.start][player]
        )


@pytest.mark.parametrize("description", [GAMES[3], "equal 3 repeat=yes"])
def test_simulation(description):
    strategy = each_their_own(description, 1)
    for player, (mean, margin) in simulate(strategy, 3000, Random(0)).items():
        assert abs(mean - values(strategy)[player]) <= 2 * margin


def test_one_players_habit(ask):
    assert ask(f"{HABIT}; action c x0 41 for=second")["choice"] == "call"
    assert ask(f"{HABIT}; action c x0 41")["choice"] == "call"  # only second sits there
    assert ask(f"{HABIT}; action c x0 61 for=first")["distribution"]["call"] == "6/19"
    assert ask(f"{HABIT}; get pc_nn for=second")["pc_nn"]["x0"]["61"] == "1"
    assert "for first" in ask(f"{HABIT}; get pc_nn")["notes"][0]
    assert ask(f"{HABIT}; set habit never-calls; action c x0 61 for=second")["choice"] == "trust"
    assert " for=" in ask(f"{HABIT}; verify")["worst"][0]["decision"]


def test_advice_is_equilibrium_unless_it_is_to_reply(ask):
    advice = ask(f"{HABIT}; advise first; 43; done")
    assert (advice["moves"][0]["move"], "notes" in advice) == ("54", False)
    assert ask(f"{HABIT}; advise first reply; 43; done")["moves"][0]["move"] == "31"
    assert ask(f"{HABIT}; get pn_nd reply")["pn_nd"]["43"] == {"31": "1"}
    assert ask(f"{HABIT}; get strategy reply for=first")["decisions"]["n x0 43"] == {"31": "1"}
    assert ask(f"{HABIT}; explain reply n x0 43")["payoffs"]["31"] == "1"
    played = ask(f"{HABIT}; play first; {'auto; ' * 20} done")["transcript"]
    assert "Second calls." in played
    assert "Second trusts." not in played


def test_exports(ask):
    ask(f"{HABIT}; export csv all; export csv one for=second; export csv best reply")
    assert "c x0 61 for=second,call,1," in Path("all").read_text("utf-8")
    assert "c x0 61,call,1," in Path("one").read_text("utf-8")
    assert "n x0 43,31,1," in Path("best").read_text("utf-8")
    assert Fraction(ask(f"{HABIT}; export html a for=first")["given_away"]["first"]) < 0.01


def test_where_seats_stay_put_a_strategy_stays_shared(ask):
    habit = "load game kuhn; set habit random for=second"
    assert ask(f"{habit}; get value")["values"]["first"] == "1/6"
    assert ask(f"{habit}; get strategy for=second")["decisions"]["second K bet"]["fold"] == "1/2"
    assert not solved("kuhn").set("first K", {"bet": 1}, "first").own
