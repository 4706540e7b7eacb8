"""The part of a game of hands that has been found to matter, as a linear program that grows.

It is the program of `solvers.extensive.minimax`, for the sequences that are allowed so far.
Wherever both players' allowed sequences lead, each hand has its default move too. So every play of
the restricted game comes to a true end.

Most decisions have nothing but the default, so that move gets no variable: its weight is what the
other moves leave. If "1x5" has the weight x, and later "2x3" is allowed with the weight z, then the
default in place of "2x3" has x - z. That makes the program several times smaller.
"""

from collections.abc import Callable, Iterator
from typing import Any

from algebra.growing import GrowingProgram
from algebra.linear_program import Sign
from games.hands.graph import CHANCE, END, PublicNode
from games.hands.layer import HandRound
from model.numbers import ONE, Q


class Weight:
    """A sequence's weight, as a sum of variables with signs.

    A variable is a column of the program for the first player, and a row for the second.
    """

    def __init__(self, terms: dict[int, int]) -> None:
        self.terms = terms  # by variable, 1 or -1
        self.ends: list[tuple[Weight, Q]] = []  # the other's sequence, and the first player's gain
        self.defaults: list[Weight] = []  # at the player's next decisions
        self.floor: int | None = None  # the row or column that keeps it from going below 0


class Spot:
    """A public history."""

    def __init__(self, node: PublicNode, slot: int) -> None:
        self.node, self.slot = node, slot
        self.arrivals: tuple[dict[int, Weight], ...] = {}, {}  # by player and hand
        self.decisions: dict[int, dict[int, Weight]] = {}  # by hand and move, the default first
        self.onward: dict[int, Spot] = {}


class RestrictedGame:
    def __init__(self, round: HandRound) -> None:
        self.round, self.program, self.root = round, GrowingProgram(), Spot(round.root, 0)
        self.choices: list[tuple[Spot, int]] = []  # the decisions with more than one move
        self.sequences = 0  # that are allowed besides the defaults
        self.scale, program = round.scale, self.program
        empty = program.add_column(Sign.PLUS), program.add_row(Sign.PLUS)
        program.add(program.add_row(Sign.NONE, right=ONE), empty[0], ONE)
        self.value = program.add_column(Sign.FREE, gain=ONE)
        program.add(empty[1], self.value, ONE)
        for player, hands in enumerate(round.hands):
            for hand in range(len(hands)):
                self.arrive(self.root, player, hand, Weight({empty[player]: 1}))

    def enter(self, player: int, own: int, other: int, entry: Q) -> None:
        """Add an entry. `own` is a column for the first player, and a row for the second."""
        self.program.add(*((own, other) if player else (other, own)), entry)

    def arrive(self, spot: Spot, player: int, hand: int, weight: Weight) -> None:
        """Let a hand come to a history with this weight, and go on by the moves allowed there."""
        node, is_first = spot.node, not spot.arrivals[player]
        spot.arrivals[player][hand] = weight
        if node.actor == END:
            for theirs, other in spot.arrivals[1 - player].items():
                a, b = (theirs, hand) if player else (hand, theirs)
                if gain := node.stakes[a][b] / self.scale:
                    weight.ends.append((other, gain))
                    other.ends.append((weight, gain))
                    for variable, sign in weight.terms.items():
                        self.pay(player, variable, other, sign * gain)
        elif node.actor == CHANCE:
            for card in range(len(node.onward)):
                self.arrive(self.after(spot, card), player, hand, weight)
        elif node.actor == player:
            if spot.arrivals[1 - player]:
                self.open(spot, hand)
        else:
            for onward in list(spot.onward.values()):
                self.arrive(onward, player, hand, weight)
            for theirs in spot.arrivals[node.actor] if is_first else ():
                self.open(spot, theirs)

    def pay(self, player: int, variable: int, other: Weight, gain: Q) -> None:
        for theirs, sign in other.terms.items():
            self.enter(player, variable, theirs, -sign * gain)

    def after(self, spot: Spot, branch: int) -> Spot:
        if branch not in spot.onward:
            node = spot.node
            spot.onward[branch] = Spot(node.onward[branch], spot.slot + node.offsets[branch])
            for waiting in spot.arrivals[1 - node.actor].items() if node.actor != CHANCE else ():
                self.arrive(spot.onward[branch], 1 - node.actor, *waiting)
        return spot.onward[branch]

    def open(self, spot: Spot, hand: int) -> None:
        """Start a hand's decision, with the default as its only move."""
        actor, move = spot.node.actor, self.round.defaults.moves[spot.node][hand]
        parent = spot.arrivals[actor][hand]
        parent.defaults.append(default := Weight(parent.terms.copy()))
        spot.decisions[hand] = {move: default}
        self.arrive(self.after(spot, move), actor, hand, default)

    def allow(self, spot: Spot, hand: int, move: int) -> None:
        """Add a move. Its weight is taken from the default, and from the defaults after that."""
        program, actor, moves = self.program, spot.node.actor, spot.decisions[hand]
        if move in moves:
            return
        default, *_ = moves.values()
        if default.floor is None:
            default.floor = program.add_column(Sign.PLUS) if actor else program.add_row(Sign.PLUS)
            self.choices.append((spot, hand))
            for variable, sign in default.terms.items():
                self.bound(actor, variable, default.floor, sign)
        variable = program.add_row(Sign.PLUS) if actor else program.add_column(Sign.PLUS)
        lessened = [default]
        for weight in lessened:
            weight.terms[variable] = -1
            lessened += weight.defaults
            for other, gain in weight.ends:
                self.pay(actor, variable, other, -gain)
            if weight.floor is not None:
                self.bound(actor, variable, weight.floor, -1)
        moves[move], self.sequences = Weight({variable: 1}), self.sequences + 1
        self.arrive(self.after(spot, move), actor, hand, moves[move])

    def bound(self, player: int, variable: int, floor: int, sign: int) -> None:
        self.enter(player, variable, floor, Q(sign if player else -sign))

    def mixes(
        self, player: int, value: Callable[[int], Any], negligible: float = 0
    ) -> Iterator[tuple[Spot, int, dict[int, Any]]]:
        """From each variable's value: the mixes that arise, and are not just the default."""
        for spot, hand in (each for each in self.choices if each[0].node.actor == player):
            moves = spot.decisions[hand]
            weights = {
                m: sum(sign * value(v) for v, sign in w.terms.items()) for m, w in moves.items()
            }
            used = {move: weight for move, weight in weights.items() if weight > negligible}
            if used and [*used] != [*moves][:1]:
                yield spot, hand, {move: x / sum(used.values()) for move, x in used.items()}
