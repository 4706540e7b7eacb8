"""A fast path for a loop that is a plain circle, as when a claim of Mia is repeated.

Going round once maps each figure to a convex, piecewise linear function of itself. The figure is
the fixed point nearest to the payoff of endless play, which secants reach exactly. `proofs.loop`
serves any loop, and `verify full` takes that instead.
"""

from collections.abc import Callable, Sequence
from operator import sub

from model.layer import Cyclic, Payoffs
from model.numbers import ZERO, Q
from model.strategy import Strategy, Visit
from proofs.appraiser import Appraiser
from proofs.evaluator import Figures


def cycle_from(first: Visit, stage: Sequence[Visit], strategy: Strategy) -> list[Visit]:
    """The visits from `first` on, until play is back there with everyone in the same seat."""
    visits = {(visit.layer.key, visit.lineup): visit for visit in stage}
    cycle, place = [first], first.place
    while True:
        layer = cycle[-1].layer
        assert isinstance(layer, Cyclic) and layer.again
        if (place := place.after(layer.again)) == first.place:
            return cycle
        cycle.append(visits[place.layer, strategy.lineup(place.seating)])


def settle(
    cycle: Sequence[Visit],
    endless: Payoffs,
    appraise: Appraiser,
    enter: Callable[[Visit, Figures], None],
) -> None:
    """Find the figures of a circle's layers, and record them with `enter`."""
    (first, *others), seats = cycle, len(endless)

    def excess(figures: Payoffs) -> Payoffs:
        """How much one lap adds to the first layer's values and bests, joined in one tuple."""
        enter(first, (figures[:seats], figures[seats:]))
        for visit in reversed(others):
            enter(visit, appraise(visit))
        values, bests = appraise(first)
        return tuple(map(sub, values + bests, figures))

    def next_guess(x0: Q, y0: Q, x: Q, y: Q) -> Q:
        """From two points on one side of the root, a secant lands on it or to its left."""
        return x - y * (x - x0) / (y - y0) if y * y0 > 0 else x + y

    figures = last = endless * 2
    last_excess = (ZERO,) * len(figures)
    while any(found := excess(figures)):
        ahead = tuple(map(next_guess, last, last_excess, figures, found))
        last, last_excess, figures = figures, found, ahead
