"""Figures from playing: values, a game's length and the use of each move, each with an interval.

Every game has a seed of its own and they are counted in order, so the number of cores changes
nothing, and stopping early does not favour the short ones.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from random import Random
from time import monotonic
from typing import NamedTuple

from analysis import workers
from analysis.balance import ANYONE, Balance, PlayerMove, Use
from analysis.dealer import Dealer
from analysis.design.roles import Fate, Firsts, Role, roles_in, with_sight
from model.errors import TooLarge
from model.layer import Decision, Payoffs, Simultaneous
from model.numbers import Z_95, ZERO, Q, real, total
from model.progress import track
from solvers.search.strategy import Searching

# If no number of games is given, they are to take this much work: about half a minute on two cores.
USUAL_WORK, FEWEST_GAMES, MOST_GAMES = 8_000_000, 20, 2_000
PATIENCE = 1.0  # other cores are started once the rest is expected to take this many seconds
BATCH = 0.2  # seconds of play that a core is given at a time


class Estimate(NamedTuple):
    mean: Q
    margin: Q | None  # of a 95% confidence interval

    @classmethod
    def of(cls, figures: Counter[Q], errors: float = Z_95) -> "Estimate":
        """From how often each figure came up. The margin is so many standard `errors`."""
        games = figures.total()
        mean = total(figure * count for figure, count in figures.items()) / games
        squares = sum(real(figure - mean) ** 2 * count for figure, count in figures.items())
        return cls(mean, Q(errors * (squares / (games - 1) / games) ** 0.5) if games > 1 else None)

    @property
    def interval(self) -> tuple[Q, Q] | None:
        return None if self.margin is None else (self.mean - self.margin, self.mean + self.margin)


def estimates(
    players: Sequence[str], ends: Counter[Payoffs], errors: float = Z_95
) -> dict[str, Estimate]:
    figures = [Counter[Q]() for _ in players]
    for won, count in ends.items():
        for own, figure in zip(figures, won):
            own[figure] += count
    return {name: Estimate.of(own, errors) for name, own in zip(players, figures)}


class Played(NamedTuple):
    """One game."""

    won: Payoffs
    turns: Q  # with a simultaneous move as one
    used: Counter[PlayerMove]
    offered: Counter[PlayerMove]
    blind_moves: int
    firsts: Firsts


class Trials:
    def __init__(
        self, strategy: Searching, games: int | None, seed: int, at: str = "", by: int = 0
    ) -> None:
        """Ctrl-C keeps the games so far. Results are also kept `by` so many first sights."""
        self.game, self.by_role = strategy.game, defaultdict[Role, Counter[Q]](Counter)
        self.players, self.wanted = strategy.game.players, games or usual_games(strategy)
        self.games = self.blind_moves = 0
        self.ends, self.lengths = Counter[Payoffs](), Counter[Q]()
        self.offered = Counter[PlayerMove]()
        self.uses = defaultdict[PlayerMove, Counter[Q]](Counter)
        try:
            for each in track(
                in_order(partial(played, strategy, seed, by), self.wanted),
                f"Playing {at}".strip(),
                self.wanted,
            ):
                self.add(each)
        except KeyboardInterrupt:
            if not self.games:
                raise

    def add(self, game: Played) -> None:
        self.ends[game.won] += 1
        self.lengths[game.turns] += 1
        for player, role in roles_in(self.game, game.firsts):
            self.by_role[role][game.won[player]] += 1
        self.offered.update(game.offered)
        for move, times in game.used.items():
            self.uses[move][Q(times)] += 1
        self.games, self.blind_moves = self.games + 1, self.blind_moves + game.blind_moves

    @property
    def is_cut_short(self) -> bool:
        return self.games < self.wanted

    @property
    def errors(self) -> float:
        return t_for(self.games)

    def values(self) -> dict[str, Estimate]:
        return estimates(self.players, self.ends, self.errors)

    def length(self) -> Estimate:
        return Estimate.of(self.lengths, self.errors)

    def use(self, move: PlayerMove) -> Estimate:
        """Times per game."""
        never = Counter({ZERO: self.games - self.uses[move].total()})
        return Estimate.of(self.uses[move] + never, self.errors)

    def fates(self) -> dict[Role, Fate]:
        seats = {role: len(self.players) if role[0] == ANYONE else 1 for role in self.by_role}
        return {
            role: Fate(
                Q(won.total(), self.games * seats[role]), *Estimate.of(won, t_for(won.total()))
            )
            for role, won in self.by_role.items()
        }

    def balance(self) -> Balance:
        uses = {
            move: Use(Q(n, self.games), self.use(move).mean) for move, n in self.offered.items()
        }
        return Balance(self.length().mean, uses)


def t_for(games: int) -> float:
    """The standard errors in a margin. Slow games may be few, so it goes by Student's t."""
    from scipy.special import stdtrit

    return float(stdtrit(max(1, games - 1), 0.975))


def usual_games(strategy: Searching) -> int:
    work = strategy.finder.game_work()
    return max(FEWEST_GAMES, min(MOST_GAMES, int(round(USUAL_WORK / work, -1))))


def in_order(play: Callable[[int], Played], games: int) -> Iterator[Played]:
    start, cores = monotonic(), workers.cores() if workers.can_fork() else 1
    for done in range(games):
        each_takes = (monotonic() - start) / (done or 1)
        if cores > 1 and done and (games - done) * each_takes > PATIENCE:
            size = int(BATCH / each_takes) + 1
            batches = [range(at, min(at + size, games)) for at in range(done, games, size)]
            yield from on_all_cores(play, batches, cores)
            return
        yield play(done)


def on_all_cores(
    play: Callable[[int], Played], batches: list[range], cores: int
) -> Iterator[Played]:
    def work(batch: range) -> list[Played]:
        return [*map(play, batch)]

    early, due = dict[int, list[Played]](), batches[0].start
    for batch, found in workers.in_parallel(work, batches, cores, forking=True):
        if found is None:
            raise TooLarge("a process was killed, perhaps for lack of memory; try a lower effort")
        early[batch.start] = found
        while due in early:
            yield from (ready := early.pop(due))
            due += len(ready)


def played(strategy: Searching, seed: int, by: int, number: int) -> Played:
    game, random = strategy.game, Random(f"{seed} {number}")
    strategy, turns = strategy.anew(random), ZERO
    used, offered = Counter[PlayerMove](), Counter[PlayerMove]()
    dealer = Dealer(
        game, [strategy.mix] * len(game.players), random, luck=Random(f"{number} {seed} luck")
    )
    firsts: Firsts = ((),) * len(game.players)
    for now in dealer.deal():
        firsts = with_sight(game, firsts, now.place, now.past, by) if by and now.past else firsts
        if now.past and isinstance(step := now.layer.step(now.past[:-1]), Decision):
            who = ANYONE if game.seats_move else game.decider(step)
            turns += Q(1, now.layer.size if isinstance(now.layer, Simultaneous) else 1)
            used[who, game.name(now.past[-1])] += 1
            offered.update((who, game.name(move)) for move in now.layer.options(step.slot))
    return Played(now.won, turns, used, offered, strategy.blind_moves, firsts)
