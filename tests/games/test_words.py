"""Every layer, decision and option can be typed just as it is shown."""

import pytest

from games import load
from model.layer import Decision


@pytest.mark.parametrize(
    "description",
    [
        "mia",
        "equal 3 lives=2 reroll=yes repeat=yes",
        "equal 3 players=3 lives=2 reroll=yes repeat=once",
        "kuhn",
        "standoff 1:1 1/2 0 turns=yes",
        "liars-dice dice=2:1 sides=2",
        "maneuvers",
        "standoff 'a b=1:1' c=1 d=0 hold=yes",
    ],
)
def test_names_round_trip(description):
    game = load(description)
    assert len(game.layers()) == game.count
    assert game.layers()[0] == game.start or "turns" in description
    for layer in map(game.layer, game.layers()):
        assert game.key(game.label(layer.key)) == layer.key
        for slot in range(layer.size):
            decision = Decision(layer.key, slot)
            assert game.decision(game.address(decision).upper()) == decision
            for option in layer.options(slot):
                assert game.read_option(decision, game.name(option)) == option
                assert game.read_option(decision, game.spoken(decision, option)) == option


def test_values_as_players_say_them():
    game = load("mia")
    assert len({game.decision(f"n x0 {roll}") for roll in ("52", "25", "5,2")}) == 1
    assert game.decision("c x0 MIA") == game.decision("c x0 21") == game.decision("c x0 12")


def test_lives_are_the_askers_first():
    game = load("mia lives=3")
    assert game.decision("n x0 52 lives=3:1").layer == game.decision("c x0 52 lives=1:3").layer
