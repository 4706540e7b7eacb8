"""A game that only states its rules gets every command."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import repl.commands.loading
from games import load
from model.game import Game
from model.layer import Decision, Draw, Layer, final
from model.numbers import Q
from solve import solve


class Haggling(Layer):
    """The seller knows the goods and names a price; if the buyer refuses, the seller may insist."""

    key, size = "market", 5

    def seat(self, slot):
        return 1 if slot == 4 else 0

    def options(self, slot):
        return [("dear", "cheap"), ("insist", "yield"), ("pay", "refuse")][slot // 2]

    def step(self, past):
        match past:
            case []:
                return Draw.of({"gold": Q(1, 3), "brass": Q(2, 3)})
            case [goods]:
                return Decision(self.key, ("gold", "brass").index(goods))
            case [_, "dear"]:
                return Decision(self.key, 4)
            case [goods, "dear", "refuse"]:
                return Decision(self.key, 2 + ("gold", "brass").index(goods))
        gain = {"cheap": 0, "pay": 1, "yield": -1}.get(past[-1], 3 if past[0] == "gold" else -4)
        return final(Q(gain), Q(-gain))

    def sight(self, past, seat):
        return past[-1:] if len(past) > 1 or seat == 0 else ()


class Market(Game):
    players, start, count = ("seller", "buyer"), "market", 1
    only = Haggling()

    def stages(self):
        return [[self.start]]

    def layer(self, key):
        return self.only


@pytest.fixture
def market(monkeypatch, shell):
    monkeypatch.setattr(repl.commands.loading, "read_game", lambda _: Market())

    def market(commands):
        status, out, err = shell(f"load game market; solve; {commands}", as_json=True)
        assert status != 2, err
        assert shell(f"load game market; solve; {commands}").err == ""
        return json.loads(out.splitlines()[-1])

    return market


def test_solving_and_asking(market):
    assert market("verify")["verdict"] == market("verify full")["verdict"] == "exact"
    assert market("get value")["values"]["seller"] == "2/3"
    assert market("action seller brass")["distribution"] == {"dear": "1/2", "cheap": "1/2"}
    assert market("action seller gold dear refuse")["choice"] == "insist"
    explained = market("explain buyer dear")
    assert explained["payoffs"] == {"pay": "-1", "refuse": "-1"}
    assert explained["beliefs"] == {"seller has gold": "1/2", "seller has brass": "1/2"}
    assert len(market("get strategy")["decisions"]) == 5
    assert market("explain layer")["rows"]


def test_changing_and_exploiting(market):
    change = "set buyer dear pay=1"
    assert market(f"{change}; verify")["gains"] == {"seller": "1/3", "buyer": "0"}
    assert market(f"{change}; exploit")["differences"]["seller"][0]["reply"] == {"dear": "1"}
    both = "set seller gold cheap=1; set seller gold dear refuse yield=1; verify"
    assert market(both)["gains"]["seller"] == "2/3"  # it takes two changes to get it all back


def test_playing_and_exporting(market):
    assert abs(Fraction(market("simulate 3000")["means"]["seller"]) - Fraction(2, 3)) < 0.1
    for player in "seller", "buyer":
        played = market(f"play {player}; {'auto; ' * 20} done")
        assert played["games"] > 5
        assert played["skill"] == "0"
    assert not any("gold" in line or "brass" in line for line in played["transcript"])
    advised = market("advise seller; gold; refuse; done")["moves"]
    assert [each["move"] for each in advised] == ["dear", "insist"]
    market("export csv a; export html b; export efg c; export nfg d")
    assert "gold dear refuse" in Path("b").read_text()
    for name in "tree c", "matrix d":
        assert solve(load(name)).values["start"][0] == Q(2, 3)
