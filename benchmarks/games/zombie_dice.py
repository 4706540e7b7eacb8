"""A push-your-luck game with thirteen dice of three colours, by the rules of Zombie Dice."""

from collections import Counter
from functools import cache
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from games.form import Deal, Pay, Rules, Turn

BRAIN, FEET, SHOT = COLOURS = range(3)
SIDES = (3, 2, 1), (2, 2, 2), (1, 2, 3)  # by colour and face


class Position(NamedTuple):
    player: int = 0
    own: int = 0
    other: int = 0
    cup: tuple = (6, 4, 3)  # by colour
    feet: tuple = (0, 0, 0)  # the dice that are rolled again
    shots: int = 0
    brains: int = 0
    is_rolling: bool = True


def spelled_out(counts):
    return [colour for colour in COLOURS for _ in range(counts[colour])]


@cache
def rolls(cup, feet):
    """The weight of each result: the cup, the feet, and how many shots and brains."""
    found = Counter()
    for drawn, ways in Counter(combinations(spelled_out(cup), 3 - sum(feet))).items():
        left = tuple(cup[colour] - drawn.count(colour) for colour in COLOURS)
        for faces in product((BRAIN, FEET, SHOT), repeat=3):
            dice = [*zip([*spelled_out(feet), *drawn], faces)]
            ran = tuple(dice.count((colour, FEET)) for colour in COLOURS)
            weight = ways * prod(SIDES[colour][face] for colour, face in dice)
            found[left, ran, faces.count(SHOT), faces.count(BRAIN)] += weight
    return found


class ZombieDice(Rules):
    """Roll three dice at a time. Three shots lose the turn's brains. The first to {goal} wins."""

    goal = 13

    def start(self):
        return Position()

    def step(self, state):
        player, own, other, cup, feet, shots, brains, is_rolling = state
        if own + brains >= self.goal:
            return Pay(1 - player, player)
        if not is_rolling:
            moves = {"stop": Position(1 - player, other, own + brains)}
            if sum(cup) + sum(feet) >= 3:
                moves["roll"] = state._replace(is_rolling=True)
            return Turn(player, moves)
        results = Counter()
        for (left, ran, hits, eaten), weight in rolls(cup, feet).items():
            if shots + hits >= 3:
                results[Position(1 - player, other, own)] += weight
            else:
                turn = left, ran, shots + hits, brains + eaten
                results[Position(player, own, other, *turn, False)] += weight
        return Deal(results)

    def view(self, state, player):
        return state
