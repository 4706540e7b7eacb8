"""Made-up friends to play against. None of them is a bearing of the model in `people.py`."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from analysis.dealer import Dealer
from analysis.liars_dice.cups import Floats, cups_of
from analysis.trials import Estimate
from games.liars_dice.round import DiceBid
from games.liars_dice.table import DiceTable
from games.liars_dice.table_round import LIAR, DiceView
from model.layer import Agent, Decision, Mix, Option, Place
from model.mixes import in_proportion
from model.numbers import ONE, Q

Friend = Callable[[DiceView], Mix]
HONESTY = 0.9  # how often a reader of bids supposes that a bidder names their longest face


@dataclass(frozen=True)
class Reckoner:
    """Someone who goes by how many dice they expect, and never works out a chance."""

    patience: float  # they call a bid that is more than this above what they expect
    bluffs: float = 0.1  # how often they name a face at random
    credit: float = 0  # the dice that they add for each other player who has named a face
    leap: float = 1  # they skip the bids that are more than this below what they expect
    is_scaled: bool = True  # whether their patience is less where there are few dice

    def __call__(self, view: DiceView) -> Mix:
        expected, raises = self.expected(view), lowest_raises(view)
        if (last := view.last) and last.dice > view.round.ladder.count(last.face, view.hand):
            excess = last.dice - expected[last.face - 1]
            if excess > self.patience * (scale_of(view) if self.is_scaled else 1):
                return {LIAR: ONE}
        if not raises:
            return {LIAR: ONE}
        best = max(
            raises, key=lambda bid: (expected[bid.face - 1] - bid.dice) * worth_of(view, bid)
        )
        best = best._replace(dice=max(best.dice, int(expected[best.face - 1] - self.leap)))
        usual = cups_of(view.round.ladder).modest
        bluffs = [bid._replace(dice=max(bid.dice, usual[bid.face - 1])) for bid in raises]
        bluffs = [bid for bid in bluffs if bid.dice <= best.dice + 1 and worth_of(view, bid) == 1]
        shares: dict[Option, Q] = {
            str(bid): Q(round(100 * self.bluffs), len(bluffs)) for bid in bluffs
        }
        shares[str(best)] = shares.get(str(best), 0) + Q(round(100 * (1 - self.bluffs)))
        return in_proportion(shares)

    def expected(self, view: DiceView) -> Floats:
        (round, hand, bids), cups = view, cups_of(view.round.ladder)
        found: Floats = cups.held(hand) + (cups.dice - len(hand)) * cups.hits
        named = {(round.mover(turn), bid.face) for turn, bid in enumerate(bids) if bid}
        for player, face in named:
            found[face - 1] += self.credit * (player != view.player) * round.key.dice[player] / 5
        return found


def scale_of(view: DiceView) -> float:
    """A die too many means more where there are few."""
    return float((view.round.ladder.dice / 15) ** 0.5)


def worth_of(view: DiceView, bid: DiceBid) -> float:
    """A die of room counts for more on the wild face, of which there are fewer."""
    return 1.3 if bid.face == view.round.ladder.rules.wild_face else 1


def lowest_raises(view: DiceView) -> list[DiceBid]:
    cups = cups_of(view.round.ladder)
    counts = cups.lowest[cups.place(view.last)].tolist()
    return [DiceBid(count, face) for face, count in enumerate(counts, 1) if count <= cups.dice]


def safest(view: DiceView, chance: Callable[[DiceBid], float]) -> Mix:
    """The move that is likeliest to be right. Of raises that are as safe, the lowest."""
    ladder = view.round.ladder
    moves = {
        str(bid): chance(bid) for bid in sorted(lowest_raises(view), key=ladder.places.__getitem__)
    }
    if view.last:
        moves[LIAR] = 1 - chance(view.last)
    return {max(moves, key=moves.__getitem__): ONE}


def by_the_odds(view: DiceView) -> Mix:
    cups = cups_of(view.round.ladder)
    held, tails = cups.held(view.hand), cups.tails(cups.dice - len(view.hand))

    def chance(bid: DiceBid) -> float:
        missing = max(0, bid.dice - held[bid.face - 1])
        return float(tails[bid.face - 1, min(missing, tails.shape[1] - 1)])

    return safest(view, chance)


def reading_as_honest(view: DiceView) -> Mix:
    """The safest move, by Bayes' rule, if everyone nearly always names their longest face."""
    (round, hand, bids), cups = view, cups_of(view.round.ladder)
    beliefs = []
    for player in round.circle:
        held, weights = cups.hands(round.key.dice[player])
        for turn, bid in enumerate(bids):
            if bid and round.mover(turn) == player and not (round.key.is_palifico and turn):
                is_wild = bid.face == round.ladder.rules.wild_face
                named = held[:, bid.face - 1]
                fits = named > 0 if is_wild else named == held.max(axis=1)
                weights = weights * np.where(fits, HONESTY, 1 - HONESTY)
        beliefs += [(held, weights / weights.sum())] * (player != view.player)

    def chance(bid: DiceBid) -> float:
        total = np.ones(1)
        for held, weights in beliefs:
            total = np.convolve(total, np.bincount(held[:, bid.face - 1], weights))
        return float(total[max(0, bid.dice - round.ladder.count(bid.face, hand)) :].sum())

    return safest(view, chance)


class FriendKind(NamedTuple):
    about: str
    play: Friend


FRIENDS: Mapping[str, FriendKind] = {
    "ordinary": FriendKind("calls about one above what they expect", Reckoner(1)),
    "nervous": FriendKind(
        "calls whatever is above what they expect", Reckoner(0, bluffs=0, leap=2)
    ),
    "trusting": FriendKind("only calls what is far too high", Reckoner(2.2, bluffs=0)),
    "bluffer": FriendKind("often names a face at random, and bids high", Reckoner(1, 0.5, leap=0)),
    "attentive": FriendKind("counts on a die for each who named a face", Reckoner(0.7, credit=1)),
    "odds": FriendKind("always makes the safest move by 'odds'", by_the_odds),
    "reader": FriendKind("takes every bid as honest, and works out the odds", reading_as_honest),
}


def matches_won(game: DiceTable, me: Friend, others: Friend, matches: int) -> Estimate:
    """Against a table of one kind, from each seat in turn."""
    seats, random, won = len(game.players), Random(0), Counter[Q]()
    for match in range(matches):
        mine = match % seats
        agents = [partial(as_agent, game, me if seat == mine else others) for seat in range(seats)]
        won[played_out(game, agents, mine, random)] += 1
    return Estimate.of(won)


def as_agent(game: DiceTable, friend: Friend, place: Place, decision: Decision) -> Mix:
    return friend(game.view(decision))


def played_out(game: DiceTable, agents: Sequence[Agent], player: int, random: Random) -> Q:
    """Whether a player wins a match. It stops once they are out."""
    for now in Dealer(game, agents, random).deal():
        if now.onward and not now.is_over and game.is_out(now.onward, player):
            break
    return now.won[player]
