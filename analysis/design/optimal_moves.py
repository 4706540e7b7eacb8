"""Which moves optimal play can use, and which it needs, for two players and a constant sum.

A player's optimal strategies form a face of the linear program for the game. A move is *dead* if
its weight is 0 all over that face, and *needed* if it is 0 nowhere on it: then a ban lowers the
value. Any other is *optional*.

A game that is too large for one tree is taken layer by layer. A dead move is then one that no
strategy uses which is optimal from every layer, and bans are solved anew if that is quick.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from algebra.simplex import maximise
from analysis.balance import ANYONE, PlayerMove
from analysis.classroom.scope import whole_game
from games.banning import without
from model.errors import TooLarge
from model.layer import Layer, Option
from model.limits import Need
from model.numbers import Q
from model.progress import track
from model.registry import Registry
from model.strategy import Strategy
from solve import solve
from solvers.extensive.minimax import Matrix, best_of, first_moves, maximin, payoffs_of, scaled
from solvers.extensive.sequence_form import Side, sequence_form
from solvers.solution import Stage
from verify import values_of

DEAD, OPTIONAL, NEEDED, USED = "dead", "optional", "needed", "used"  # the last is either of two
MOST_PAYOFFS, MOST_LAYERS, MOST_SOLVED = 100_000, 2_000, 2_000  # each takes some seconds

# Both sides, the first one's payoffs, and by slot the moves that its sequences stand for
Form = tuple[Sequence[Side], Matrix, Callable[[int], Sequence[Option]]]
FORMS = Registry[Callable[[Any, int], Form]](
    {"games.hands.dealt_tree.DealtTree": ["analysis.hands.forms.whole_form"]}
)


class Verdicts(NamedTuple):
    moves: Mapping[PlayerMove, str]
    is_whole: bool  # whether the game was taken as one tree


class Face:
    """One side's optimal strategies."""

    def __init__(self, me: Side, other: Side, payoffs: Matrix) -> None:
        self.me, self.program = me, maximin(me, other, scaled(payoffs))
        self.optimum = maximise(self.program, first_moves(me, other))

    def furthest(self, sequences: Collection[int], sign: int) -> set[int]:
        """Those in use, at a point with the most of their weight; with a sign of -1 the least."""
        gains = [Q(sign * (at in sequences)) for at in range(self.me.size)]
        weights = best_of(self.program, self.optimum.costly, self.optimum.basis, self.me, gains)
        return {at for at in range(self.me.size) if weights[at]}

    def usable(self, moves: Mapping[str, set[int]]) -> set[str]:
        found, used = set[str](), {at for at, weight in self.optimum.x.items() if weight}
        while more := {move for move in moves.keys() - found if moves[move] & used}:
            found |= more
            used = self.furthest(set().union(*(moves[x] for x in moves.keys() - found)), 1)
        return found


def form_of(stage: Stage[Layer]) -> Form:
    if special := FORMS.first_for(stage.layer):
        return special(stage.layer, MOST_PAYOFFS)
    if len((form := sequence_form(stage.layer)).leaves) > MOST_PAYOFFS:
        raise TooLarge
    idle = [Side(seat) for seat in (0, 1) if seat not in [side.seat for side in form.sides]]
    if not idle:
        return form.sides, payoffs_of(form, stage), stage.layer.options
    payoffs: dict[tuple[int, int], Q] = {}
    for chance, sequences, outcome in form.leaves if form.sides else ():
        worth = chance * outcome.worth(stage.values, form.sides[0].seat)
        payoffs[sequences[0], 0] = payoffs.get((sequences[0], 0), 0) + worth
    return [*form.sides, *idle], payoffs, stage.layer.options


def faces_of(stage: Stage[Layer]) -> Iterator[tuple[Face, dict[str, set[int]], set[int]]]:
    """For each side that moves: its face, each move's sequences, and those that are forced."""
    (first, second), payoffs, options = form_of(stage)
    theirs = {(b, a): -payoff for (a, b), payoff in payoffs.items()}
    for me, other, mine in (first, second, payoffs), (second, first, theirs):
        moves, forced = dict[str, set[int]](), set[int]()
        for slot, _, children in me.branchings.values():
            for option, sequence in zip(options(slot), children):
                moves.setdefault(stage.game.name(option), set()).add(sequence)
            forced.update(children if len(children) == 1 else ())
        if moves:
            yield Face(me, other, mine), moves, forced


def optimal_moves(solved: Strategy) -> Verdicts | None:
    """None if that is not known: for other sums, inexact answers and large games."""
    game = solved.game
    if solved.rounded or not (game.affords(Need.OPTIONS) and has_constant_sum(solved)):
        return None
    with suppress(TooLarge):
        return Verdicts(dict(in_one_tree(whole_game(game).stage)), True)
    with suppress(TooLarge):
        if 1 < game.count <= MOST_LAYERS:
            return Verdicts(layer_by_layer(solved), False)
    return None


def has_constant_sum(solved: Strategy) -> bool:
    game, values = solved.game, values_of(solved)
    if game.is_constant_sum or len(game.players) != 2 or game.count > MOST_LAYERS or solved.rounded:
        return game.is_constant_sum
    for key in game.layers():
        ends = [outcome.worths(values) for outcome in game.layer(key).outcomes()]
        if len({*map(sum, ends + [game.endless_payoffs(key)] * bool(game.loop_of(key)))}) > 1:
            return False
    return True


def in_one_tree(stage: Stage[Layer]) -> Iterator[tuple[PlayerMove, str]]:
    for face, moves, forced in faces_of(stage):
        player, usable = stage.game.players[face.me.seat], face.usable(moves)
        for move in track(moves, "Trying to do without each move", len(moves)):
            chosen = moves[move] - forced
            if move not in usable:
                yield (player, move), DEAD
            else:
                yield (player, move), NEEDED if chosen & face.furthest(chosen, -1) else OPTIONAL


def layer_by_layer(solved: Strategy) -> dict[PlayerMove, str]:
    game, values, found = solved.game, values_of(solved), dict[PlayerMove, str]()
    for key in track(game.layers(), "Trying each layer", game.count):
        for face, moves, _ in faces_of(Stage(game, [game.layer(key)], values)):
            who = ANYONE if game.seats_move else game.players[face.me.seat]
            unknown = {move: x for move, x in moves.items() if found.get((who, move)) != USED}
            usable = face.usable(unknown)
            found |= {(who, move): USED if move in usable else DEAD for move in unknown}
    used = [name for name, verdict in found.items() if verdict == USED]
    if not game.seats_move and game.count * len(used) <= MOST_SOLVED:
        for who, move in track(used, "Solving without each move", len(used)):
            banned = solve(without(game, move, seat := game.players.index(who)).listed())
            if not banned.rounded:
                is_lower = values_of(banned)[banned.game.start][seat] < values[game.start][seat]
                found[who, move] = NEEDED if is_lower else OPTIONAL
    return found
