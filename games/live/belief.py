"""The positions that fit what one player remembers, as a weighted sample.

The sample is carried forward from one thing that the player notices to the next: each position is
played on in every way, and those that would have looked different are dropped. That is exact until
there are too many to keep. From then on the sample can run dry, and `redealing` refills it.

Nothing here is ever told the true position. The others count as making every move equally often.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from games.compiler.state_graph import Numbering, same_types
from games.live.position import LivePosition, Memory, look_alike, things_in
from games.live.redealing import Clue, Redealer, is_noticed

SIZE = 100  # positions in a sample
FEW = 25  # positions; a sample that is left with fewer is refilled
MOST_BRANCHES = 8_000  # that are looked at in one step, unless one position has more
LONGEST_UNSEEN = 300  # steps in a row that a player does not notice
MOST_KEPT = 100  # samples

Weighted = Sequence[tuple[LivePosition, float]]


class Sample(NamedTuple):
    positions: Weighted
    is_whole: bool = True  # whether it holds every position that fits
    nearest: Sequence[LivePosition] = ()  # if it is empty: some that fitted earlier, to start from


class Beliefs:
    """A sample depends on the memory alone, so it is the same whatever was asked before."""

    def __init__(self) -> None:
        self._fitting: dict[int, Sample] = {}  # by the memory's digest
        self._ahead: tuple[int, Sample] = -1, Sample(())

    def at_turn(self, memory: Memory, moves: Sequence[str]) -> Sample:
        player = memory.player

        def is_their_turn(at: LivePosition) -> bool:
            is_unchanged = look_alike(at.view(player), memory.view)
            return is_unchanged and at.actor == player and at.moves == moves

        return self.narrowed(memory, Clue(is_their_turn))

    def fitting(self, memory: Memory) -> Sample:
        """The positions at which the player would just have come to remember this."""
        missing, known = list[Memory](), memory
        while known.before and known.digest not in self._fitting:
            missing.append(known)
            known = known.before
        sample = self._fitting.get(known.digest, Sample([(known.origin, 1.0)]))
        for each in reversed(missing):
            assert each.before
            sample = self.narrowed(each.before, clue := clue_to(each))
            moved = [(clue.past(position), weight) for position, weight in sample.positions]
            self.keep(each, sample := sample._replace(positions=moved))
        return sample

    def keep(self, memory: Memory, sample: Sample) -> None:
        if len(self._fitting) > MOST_KEPT:
            del self._fitting[next(iter(self._fitting))]
        self._fitting[memory.digest] = sample

    def ahead(self, memory: Memory) -> Sample:
        """The positions at which the player would next notice anything."""
        if self._ahead[0] != memory.digest:
            self._ahead = memory.digest, played_on(self.fitting(memory), memory)
        return self._ahead[1]

    def narrowed(self, memory: Memory, clue: Clue) -> Sample:
        """Those of the positions `ahead` that fit a clue."""
        ahead, random = self.ahead(memory), Random(memory.digest + 1)
        fitting = merged([pair for pair in ahead.positions if clue.fits(pair[0])])
        if ahead.is_whole or len(fitting) >= FEW:
            is_whole = ahead.is_whole and len(fitting) <= SIZE
            return Sample(thinned(fitting, random, SIZE), is_whole)
        clues = [*map(clue_to, memory.way_here()[1:]), clue]
        redealer = Redealer(memory, clues, random)
        nearest = [
            position for position, _ in thinned(ahead.positions, random, SIZE)
        ] or ahead.nearest
        if not fitting and (found := redealer.mended(nearest or [memory.origin])):
            fitting = [(found, 1.0)]
        if not fitting:
            return Sample((), False, nearest)
        weight = sum(weight for _, weight in fitting) / len(fitting)
        others = redealer.variations(
            [position for position, _ in fitting], max(0, SIZE - len(fitting))
        )
        return Sample(merged([*fitting, *((position, weight) for position in others)]), False)


def clue_to(memory: Memory) -> Clue:
    """What must hold of the position at which the player came to remember the latest thing."""
    player, view, move = memory.player, memory.view, memory.move
    assert memory.before
    news = set(things_in(view)).difference(things_in(memory.before.view))

    def fits(at: LivePosition) -> bool:
        is_alike = look_alike(at.view(player), view)
        return is_alike and (move is None or (at.actor == player and move in at.moves))

    return Clue(fits, sorted(news), move)


def played_on(sample: Sample, memory: Memory) -> Sample:
    random, noticed = Random(memory.digest), list[tuple[LivePosition, float]]()
    waiting, is_whole = list(sample.positions), sample.is_whole
    for _ in range(LONGEST_UNSEEN):
        alike = list[tuple[LivePosition, float]]()
        for pair in waiting:
            (alike if look_alike(pair[0].view(memory.player), memory.view) else noticed).append(
                pair
            )
        # Asking the rules is what takes the time, so the sample is thinned before that.
        most = min(SIZE, MOST_BRANCHES // (alike[0][0].ways + 1) + 1) if alike else 0
        is_whole, waiting = is_whole and len(alike) <= most, []
        for position, weight in thinned(alike, random, most):
            if is_noticed(position, memory):
                noticed.append((position, weight))
            else:
                waiting += zip(position.children(), [weight * x for x in position.chances()])
        if not waiting:
            return Sample(noticed, is_whole, sample.nearest)
    return Sample(noticed, False, sample.nearest)


def merged(positions: Weighted) -> Weighted:
    """Each state once, and with weights that sum to 1."""
    number: Callable[..., int] = Numbering(same_types)
    found: dict[int, tuple[LivePosition, float]] = {}
    whole = sum(weight for _, weight in positions)
    for position, weight in positions:
        first, so_far = found.get(at := number(position.state), (position, 0.0))
        found[at] = first, so_far + weight / whole
    return [*found.values()]


def thinned(positions: Weighted, random: Random, most: int) -> Weighted:
    """At most so many, by systematic resampling: each keeps its weight on average."""
    if len(positions) <= most:
        return positions
    step = sum(weight for _, weight in positions) / most
    kept, reach = [], step * random.random()
    for position, weight in random.sample(positions, len(positions)):
        times, reach = divmod(reach + weight, step)
        if times:
            kept.append((position, times * step))
    return kept
