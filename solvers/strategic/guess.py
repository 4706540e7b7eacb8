"""One side picks a move and the other tries to name it, as in Terminal Maneuvers.

The guesser covers the most valuable moves first, pressing them down to a common level, until its
probability runs out. That level is the value. The mover mixes the covered moves so that every guess
among them does equal harm.

Say two moves are worth 1 and 1/2 if missed, and 0 if guessed. Pressing both down to v takes the
probabilities 1 - v and 1 - 2v. These sum to 1 at v = 1/3. The mover plays them 1/3 and 2/3 of the
time.

A move is never worth less than when it is always guessed. If that is above the level, it is simply
played.
"""

from model.layer import Guess, Option, Values
from model.numbers import ONE, ZERO, Q
from solvers.solution import NOISE, Solution, Stage


def accepts(stage: Stage[Guess]) -> bool:
    """A hit must end the game, and be the worst that can happen to the mover."""
    layer = stage.layer
    if not layer.hit.over:
        return False
    (hit, rest, *others), slack = layer.hit.payoffs, ZERO if stage.exact else NOISE
    worths = [onward.worths(stage.values) for onward in layer.onward.values()]
    return not others and all(a >= hit and abs(a + b - hit - rest) <= slack for a, b in worths)


def solve(stage: Stage[Guess]) -> list[Solution]:
    return [solve_guess(stage.layer, stage.values)]


def solve_guess(layer: Guess, values: Values) -> Solution:
    hit, constant = layer.hit.payoffs[0], sum(layer.hit.payoffs)
    missed = {move: onward.worth(values, 0) for move, onward in layer.onward.items()}
    ease: dict[Option, Q] = {}  # the probability it takes to press a covered move down by 1
    eases = pressed = ZERO  # pressing the covered moves to v takes the chance pressed - v * eases
    level, safe = hit, None
    for move in sorted(missed, key=missed.__getitem__, reverse=True):
        worth = missed[move]
        if ease and worth <= level:
            break
        harm = layer.risks[move] * (worth - hit)
        if not harm:
            level, safe = worth, move
            break
        ease[move] = 1 / harm
        eases += ease[move]
        pressed += worth * ease[move]
        level = (pressed - 1) / eases

    guesses = {move: (missed[move] - level) * ease[move] for move in sorted(ease)}
    if safe is None:
        moves = {move: ease[move] / eases for move in guesses}
    else:  # the guesser cannot stop that move, and spends all it has on the tempting ones
        moves, spent = {safe: ONE}, pressed - level * eases
        harmful = max(
            missed, key=lambda move: (layer.risks[move] * missed[move], layer.risks[move])
        )
        guesses = {move: p / spent for move, p in guesses.items() if p} or {harmful: ONE}
    return Solution([moves, guesses], (level, constant - level), sole=True)
