"""Practical play: read the bids, look ahead to the end of the round, and mix what is about as good.

The mixing is what makes it bluff. Early in a round most bids are nearly as good as the honest one,
so they all get their turn.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import exp
from statistics import fmean

import numpy as np

from analysis.liars_dice.cups import Cups
from analysis.liars_dice.lookahead import DEALS, Lookahead
from analysis.liars_dice.odds import chance_to_hold
from analysis.liars_dice.people import ASSUMPTION
from analysis.liars_dice.reading import Priors, ReadTable
from games import load
from games.liars_dice.round import DiceBid
from games.liars_dice.table import DiceTable
from games.liars_dice.table_round import CALZA, DiceRules, DiceView, RoundStart, TableRound
from model.errors import listing
from model.game import Game
from model.layer import Decision, Mix, Option, Place
from model.mixes import in_proportion
from model.numbers import Z_95, Q
from model.numerals import percent
from model.strategy import Strategy
from model.words import name_of
from solve import solve
from solvers.search.searcher import Finding, Prospect

# A move that loses this share of what a round is about is made 1/e as often as the best.
CARELESSNESS = 0.015
GRAIN = 20  # of the best move's weight; lighter ones are never made
TELLING = 0.25  # dice by which a bid must change a guess, to be worth a word
QUICK_ENDGAMES = (1, 1), (1, 2)  # the opener's dice and the other's; each takes about a second
TURN_WORK = 4_000  # in the branches of a general search that take as long


def view_of(game: Game, decision: Decision) -> DiceView:
    """At a table, or in the match for two that can be solved."""
    if isinstance(game, DiceTable):
        return game.view(decision)
    score, hand, *said = game.seen(decision)
    opener = (game.layer(decision.layer).seat(decision.slot) + len(said)) % 2
    start = RoundStart(tuple(map(int, score.split(":"))), opener)
    round = round_of(DiceRules(game.built_from.sides), start)  # type: ignore[attr-defined]
    bids = tuple(map(round.ladder.by_name.__getitem__, said))
    return DiceView(round, tuple(map(int, hand.split(","))), bids)


round_of = lru_cache(100)(TableRound)


def candidates(cups: Cups, view: DiceView) -> list[DiceBid]:
    """The lowest raise on each face, and a few jumps to about what the dice will show."""
    lowest, held = cups.lowest[cups.place(view.last)], cups.held(view.hand)
    found = set()
    for face, (least, modest) in enumerate(zip(lowest, cups.modest), 1):
        counts = {least, modest, modest + 1}
        if held[face - 1] == held.max():
            counts |= {least + 1, modest + 2, held.max()}
        found |= {DiceBid(int(count), face) for count in counts if least <= count <= cups.dice}
    return sorted(found, key=cups.place)


class BidReader:
    """A `Finder`. With `endgames` it plays the equilibrium wherever that is quick to solve."""

    effort, caveat = DEALS, f"Estimated, and not proved. {ASSUMPTION}"

    def __init__(
        self, game: Game, endgames: bool, priors: Priors | None = None, seed: int = 0
    ) -> None:
        self.game, self.endgames, self.priors, self.seed = game, endgames, priors or {}, seed
        self.finding = lru_cache(1_000)(self._finding)

    def reseeded(self, seed: int) -> "BidReader":
        return BidReader(self.game, self.endgames, self.priors, seed)

    def in_game(self, game: Game) -> "BidReader":
        return BidReader(game, self.endgames)

    def game_work(self) -> float:
        start = self.game.start
        return TURN_WORK * 5 * (sum(start.dice) if isinstance(start, RoundStart) else 2)

    def _finding(self, place: Place, decision: Decision, also: Option | None = None) -> Finding:
        view = view_of(self.game, decision)
        ahead = Lookahead(table := ReadTable(view, self.priors), self.seed)
        raises, named = candidates(table.cups, view), view.round.ladder.by_name.get(str(also))
        extra = [named] if named and named not in raises else []  # priced, but never advised
        tried = [*raises, *extra]
        by_deal = ahead.of_raises(tried) if tried else np.zeros((0, DEALS))
        worths: dict[Option, float] = dict(zip(map(str, tried), by_deal.mean(axis=1).tolist()))
        if view.round.key.is_palifico and not view.bids:
            worths = evened(worths, view)
        worths |= ahead.of_calls().items()
        errors = dict(zip(worths, by_deal.std(axis=1) / DEALS**0.5))
        prospects = {
            move: Prospect(
                worths[move], Z_95 * float(errors.get(move, 0)), DEALS * (move in errors)
            )
            for move in sorted(worths, key=lambda move: -worths[move])
        }
        if extra:
            del worths[str(named)]
        reasons = [*self.reasons(table)]
        if self.endgames and (mix := equilibrium_at(view)):
            return Finding(
                mix, prospects, reasons=["This is the equilibrium of this round.", *reasons]
            )
        mix = about_as_good(worths, ahead.stake)
        mixing = ["Moves that are about as good are mixed, to hide the hand."] * (len(mix) > 1)
        return Finding(mix, prospects, reasons=[*reasons, *mixing])

    def reasons(self, table: ReadTable) -> Iterator[str]:
        (round, hand, bids), names = table.view, self.game.players
        if not (last := table.view.last):
            yield "Nobody has bid yet."
            return
        guesses = []
        for player in table.beliefs:
            faces = [x.face for turn, x in enumerate(bids) if x and round.mover(turn) == player]
            for face in dict.fromkeys(faces[:-3:-1]):  # their last two, the latest first
                mean = float(np.dot(chances := table.holding(player, face), range(len(chances))))
                usual = round.key.dice[player] * table.cups.hits[face - 1]
                if abs(mean - usual) >= TELLING:
                    guesses.append(f"{names[player]} has {mean:.1f} for {face}s, not {usual:.1f}")
        yield (
            f"The bids suggest that {listing(guesses, 'and')}."
            if guesses
            else "The bids say little."
        )
        holds, is_exact = table.chances(last)
        plain = chance_to_hold(round.ladder.rules, last, hand, round.ladder.dice)
        read, unread = (percent(x, 0) for x in (plain if plain in (0, 1) else Q(holds), plain))
        yield f"{last} holds with chance {read} given the bids, and {unread} by your dice alone."
        if CALZA in round.calls:
            yield f"It is exact with chance {percent(Q(is_exact), 0)}."


def evened(worths: dict[Option, float], view: DiceView) -> dict[Option, float]:
    """In opening a palifico round, the faces that one lacks differ only by sampling noise."""
    bids = view.round.ladder.by_name
    kinds = {move: (bids[str(move)].dice, bids[str(move)].face in view.hand) for move in worths}
    return {move: fmean(worths[x] for x in worths if kinds[x] == kinds[move]) for move in worths}


def about_as_good(worths: dict[Option, float], stake: float) -> Mix:
    best = max(worths.values())
    weights = {m: exp((worth - best) / (CARELESSNESS * stake)) for m, worth in worths.items()}
    ranked = sorted(weights, key=lambda move: -weights[move])
    return in_proportion({move: Q(int(GRAIN * weights[move])) for move in ranked})


def equilibrium_at(view: DiceView) -> Mix | None:
    round, hand, bids = view
    dice = tuple(round.key.dice[player] for player in round.circle)
    if dice not in QUICK_ENDGAMES or None in bids:
        return None
    strategy = solved_round(round.house._replace(palifico=False, calza=False), dice)
    address = [strategy.game.players[len(bids) % 2], name_of(hand), *map(str, bids)]
    return strategy[strategy.game.decision(" ".join(address))]


@cache
def solved_round(house: DiceRules, dice: tuple[int, int]) -> Strategy:
    """Whatever the match, winning a round is better than losing it, so one round will do."""
    score = ":".join(map(str, dice))
    return solve(
        load("liars-dice", dice=score, sides=house.sides, bids=house.bids, wild=house.wild)
    )
