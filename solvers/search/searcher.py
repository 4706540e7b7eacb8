"""The agent that searches: which of the two methods it uses, how hard, and what it has found."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple, Protocol

from model.game import Game
from model.layer import Decision, Mix, Option, Place, uniform
from model.mixes import in_proportion
from model.numbers import ONE, Z_95, Q
from solvers.search import WORLDS
from solvers.search.sampled_regrets import Lore, SampledRegrets
from solvers.search.tree_search import TreeSearch

# The usual effort is PACE over the root of a playout's work, within these bounds. In the games that
# we have tried, a move then takes half a second at most: much work tends to be cheap work.
PACE, LEAST_EFFORT, MOST_EFFORT = 5_500, 20, 1_000
TRIAL_GAMES, TRIAL_WORK = 400, 30_000  # of random play, whichever is less
LONGEST_TRIAL = 2_000  # moves
FAMILIAR = 0.75  # the share of turns in the second half of that play whose views must be known
POOLED = 150  # the work for regret matching, which serves all moves, for each playout of effort
LEAST_VISITS = 5  # of a view, to trust what regret matching has learned there
GRAIN, NOISE = 100, 3  # its chances are rounded to hundredths, and so few of those are dropped


class Prospect(NamedTuple):
    """What a move is thought to pay from here on."""

    mean: float
    margin: float | None  # of a 95% interval for the mean of such playouts
    playouts: int


class Finding(NamedTuple):
    mix: Mix
    prospects: Mapping[Option, Prospect] = {}  # empty if there is no choice, or the search is blind
    is_pooled: bool = False  # whether it comes from regret matching
    is_blind: bool = False  # whether no state was found that fits the view, so play is random
    reasons: Sequence[str] = ()  # if the finder has its own


class Finder(Protocol):
    """Whatever works out a move when it is needed."""

    effort: int
    caveat: str

    @property
    def finding(self) -> Callable[..., Finding]:
        """Given the place and the decision, and perhaps a move that `also` needs a prospect."""

    def reseeded(self, seed: int) -> "Finder": ...

    def in_game(self, game: Game) -> "Finder": ...

    def game_work(self) -> float:
        """For a whole game in which everyone uses it."""


class Survey:
    """What a few random games show about how to search."""

    def __init__(self, game: Game) -> None:
        self.world = WORLDS[game](game)
        self.learned = lru_cache(4)(self._learned)
        world, random, met = self.world, Random(0), dict[Hashable, Hashable]()
        lengths, known, has_secrets = list[int](), list[bool](), False
        with world.guarded():
            while len(lengths) < TRIAL_GAMES and world.work < TRIAL_WORK:
                state, won, moves = world.start, [0.0] * world.players, 0
                while moves < LONGEST_TRIAL and (turn := world.next_turn(state, won, random)):
                    known.append((view := world.view(turn)) in met)
                    has_secrets |= met.setdefault(view, turn.state) != turn.state
                    state, moves = random.choice(turn.onward), moves + 1
                lengths.append(moves)
        self.length, self.playout_work = fmean(lengths), world.work / len(lengths)
        self.horizon = min(LONGEST_TRIAL, 50 + 4 * max(lengths))
        self.has_secrets = has_secrets
        self.pools = has_secrets and fmean(known[len(known) // 2 :]) >= FAMILIAR
        effort = round(PACE / self.playout_work**0.5, -1)
        self.usual_effort = max(LEAST_EFFORT, min(MOST_EFFORT, int(effort)))

    def _learned(self, effort: int) -> Mapping[Hashable, Lore]:
        with self.world.guarded():
            return SampledRegrets(self.world, POOLED * effort).learned() if self.pools else {}


survey_of = lru_cache(2)(Survey)


class Searcher:
    """What it finds depends on the decision and the seed alone, whatever was asked before."""

    caveat = "Estimated: this rests on play by search, and nothing is proved."

    def __init__(self, survey: Survey, effort: int | None, seed: int = 0) -> None:
        self.survey, self.effort, self.seed = survey, effort or survey.usual_effort, seed
        self._found = lru_cache(10_000)(self._finding)

    def reseeded(self, seed: int) -> "Searcher":
        return Searcher(self.survey, self.effort, seed)

    def in_game(self, game: Game) -> "Searcher":
        return Searcher(survey_of(game), self.effort)

    def game_work(self) -> float:
        survey = self.survey
        playouts = 0 if survey.learned(self.effort) else survey.length * self.effort
        whole_games = 1 + playouts / 2  # on average a playout is half of one
        return float(survey.playout_work) * whole_games

    def finding(self, place: Place, decision: Decision, also: Option | None = None) -> Finding:
        return self._found(place, decision)

    def _finding(self, place: Place, decision: Decision) -> Finding:
        survey, world = self.survey, self.survey.world
        layer = world.game.layer(decision.layer)
        if len(moves := layer.options(decision.slot)) == 1:
            return Finding({moves[0]: ONE})
        lore = survey.learned(self.effort).get(world.view_at(place, decision))
        if lore and lore.visits >= LEAST_VISITS and (whole := sum(lore.shares)):
            shares = {move: Q(round(GRAIN * x / whole)) for move, x in zip(moves, lore.shares)}
            kept = {move: share for move, share in shares.items() if share > NOISE}
            pays = (pay / lore.weight for pay in lore.pays)
            prospects = {move: Prospect(pay, None, lore.visits) for move, pay in zip(moves, pays)}
            return Finding(
                in_proportion(kept or shares) or uniform(moves), prospects, is_pooled=True
            )
        with world.guarded():
            if not (fitting := world.fitting(place, decision)):
                return Finding(uniform(moves), is_blind=True)
            player = place.seating[layer.seat(decision.slot)]
            random = Random(f"{self.seed} {decision}")
            search = TreeSearch(world, player, survey.horizon, survey.has_secrets, random)
            best, paid = search.results(fitting, len(moves), self.effort)
        return Finding(
            {moves[best]: ONE},
            {move: prospect_of(own, paid[best]) for move, own in zip(moves, paid)},
        )


def prospect_of(paid: list[float], best: list[float]) -> Prospect:
    """A move that dropped out early had only the first deals, so their luck is taken out."""
    margin = Z_95 * stdev(paid) / len(paid) ** 0.5 if paid[1:] else None
    return Prospect(fmean(paid) + fmean(best) - fmean(best[: len(paid)]), margin, len(paid))
