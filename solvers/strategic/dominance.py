"""Iterated elimination of strictly dominated moves.

A move is dominated if another pays more whatever the opponent does, as confessing pays more than
silence in the prisoner's dilemma. No equilibrium uses it. Once it is gone, other moves may become
dominated.
"""

from collections.abc import Iterator, Sequence

from model.numbers import Q

Grid = Sequence[Sequence[Q]]


def dominations(first: Grid, second: Grid) -> Iterator[tuple[int, int, int]]:
    """One after another: the side, the move that goes, and the one that beats it."""
    grids = first, [*zip(*second)]
    kept = [list(range(len(grid))) for grid in grids]
    idle = 0  # how many sides in a row are known to have no dominated move
    while idle < 2:
        for side, grid in enumerate(grids):
            idle += 1
            for move in list(kept[side]):
                rivals = (x for x in kept[side] if beats(grid[x], grid[move], kept[1 - side]))
                if (better := next(rivals, None)) is not None:
                    kept[side].remove(move)
                    idle = 1
                    yield side, move, better


def beats(rival: Sequence[Q], move: Sequence[Q], against: Sequence[int]) -> bool:
    return all(rival[at] > move[at] for at in against)
