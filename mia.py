"""Mia's model: the dice, the rules, a claim and its answer, and what each choice pays.

Values are indices into the domain, lowest first. `ni` is the previous claim, `dk` the roll and
`nj` the new claim. Seat 0 is whoever rolls now, and seat 1 answers.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import accumulate
from typing import Any, Generic, NamedTuple, TypeVar

from model.game import Game
from model.layer import Decision, Draw, Layer, Lottery, Mix, Outcome, Plan, Worth, final
from model.numbers import ONE, ZERO, Q
from model.strategy import Strategy

T = TypeVar("T")
Lives = tuple[int, int] | None  # the roller's and the other's, in a match

X0 = -1  # the previous claim when there is none
CALL, TRUST = "call", "trust"
CALLS: Mix = {CALL: ONE}
TRUSTS: Mix = {TRUST: ONE}


class Domain:
    """The values that can be rolled, each as likely as its whole-number weight."""

    def __init__(self, weights: Sequence[int]) -> None:
        self.weights = weights
        self.size = len(weights)
        self.top = self.size - 1
        self.total = sum(weights)

    @cached_property
    def below(self) -> Sequence[int]:
        """The weight of the rolls below each value, and lastly of all."""
        return [0, *accumulate(self.weights)]

    @cached_property
    def P_d(self) -> Sequence[Q]:
        return [Q(weight, self.total) for weight in self.weights]

    def reaches(self, value: int) -> Q:
        """The chance of rolling this value or more."""
        return Q(self.total - self.below[value], self.total)


class Rules(NamedTuple):
    give_up: int = 1
    wrong_call: int = 2
    caught: int = 1
    repeat: bool = False
    reroll: bool = False
    lives: int | None = None
    opener: str = "loser"
    players: int = 2

    @property
    def standard(self) -> bool:
        """Whether the greedy shortcut holds. It does for any stake on a wrong call."""
        return self._replace(wrong_call=2) == Rules()


class Position(NamedTuple):
    """The key of a layer."""

    previous: int
    lives: Lives = None


class Endings(NamedTuple, Generic[T]):
    """The three ways a claim can go; as outcomes, as their worth, or as their chances."""

    trusted: T
    true: T  # and called
    false: T  # and called


class Round:
    """What the layers of one round have in common: the dice, the stakes and the lives.

    A bid is a claim together with how it was made. Without re-rolls it is just the claim;
    with them, even bids were made after looking and odd ones blind.
    """

    def __init__(self, domain: Domain, rules: Rules, lives: Lives) -> None:
        self.domain, self.rules, self.lives = domain, rules, lives
        self.ways = 1 + rules.reroll
        self.bids = domain.size * self.ways
        self.endings = cache(self._endings)
        self._called = self._loses(1, 1), self._loses(0, 1)
        self._top = Endings(
            self._loses(1, rules.give_up),
            self._loses(1, rules.wrong_call),
            self._loses(0, rules.caught),
        )

    def _loses(self, loser: int, stake: int) -> Outcome:
        seats = range(self.rules.players)
        if self.lives is None:
            share = Q(stake, self.rules.players - 1)
            return final(*(Q(-stake) if seat == loser else share for seat in seats))
        left = [self.lives[seat] - stake * (seat == loser) for seat in seats]
        if left[loser] <= 0:
            return final(*(ZERO if seat == loser else ONE for seat in seats))
        opener = loser if self.rules.opener == "loser" else 1 - loser
        return Outcome(Position(X0, (left[opener], left[1 - opener])), opener)

    def bid(self, claim: int, blind: bool = False) -> int:
        return claim * self.ways + blind

    def claim(self, bid: int) -> int:
        return bid // self.ways

    def blind(self, bid: int) -> bool:
        return bid % self.ways == 1

    def slot(self, bid: int) -> int:
        """Where a bid is answered: after the rolls, highest bid first. This is its own inverse."""
        return self.domain.size + self.bids - 1 - bid

    def _endings(self, bid: int) -> Endings[Outcome]:
        claim = bid // self.ways
        if claim == self.domain.top:
            return self._top
        return Endings(
            Outcome(Position(claim, self.lives and (self.lives[1], self.lives[0])), 1),
            *self._called,
        )

    def stakes(self, bid: int, worth: Worth) -> Endings[Q]:
        return Endings(*map(worth, self.endings(bid)))

    def honesty(self, bid: int, roll: int) -> Q:
        """The chance that a bid is true when it follows this roll."""
        claim, blind = divmod(bid, self.ways)
        return self.domain.reaches(claim) if blind else ONE if roll >= claim else ZERO


class Claiming(Layer):
    """A roll, a claim and its answer. The slots are each roll, then each bid to be answered."""

    def __init__(self, round: Round, previous: int) -> None:
        self.round, self.previous = round, previous
        self.key = Position(previous, round.lives)
        self.rolls, self.twins = range(round.domain.size), round.domain.size
        self.lowest = previous + 1
        if round.rules.repeat and previous != X0:
            self.lowest, self.again = previous, round.endings(round.bid(previous)).trusted.layer
        self.bids = range(round.bid(self.lowest), round.bids)
        self.size = len(self.rolls) + len(self.bids)
        if previous + 1 < round.domain.top:
            self.like = Position(previous + 1, round.lives)

    def seat(self, slot: int) -> int:
        return 0 if slot in self.rolls else 1

    def options(self, slot: int) -> Sequence[Any]:
        return self.bids if slot in self.rolls else (CALL, TRUST)

    def prolongs(self, slot: int, option: Any) -> bool:
        bid = option if slot in self.rolls else self.round.slot(slot)
        return self.round.claim(bid) == self.previous and option != CALL

    def step(self, past: Sequence[Any]) -> Draw | Decision | Outcome:
        dice = Draw(self.rolls, self.round.domain.below)
        match past:
            case []:
                return dice
            case [roll]:
                return Decision(self.key, roll)
            case [_, bid]:
                return Decision(self.key, self.round.slot(bid))
            case [_, bid, answer] if answer == TRUST:
                return self.round.endings(bid).trusted
            case [_, bid, _] if self.round.blind(bid):
                return dice  # nobody saw the second roll, so it can wait for the call
        roll, bid, _, *second = past
        endings = self.round.endings(bid)
        return endings.true if [roll, *second][-1] >= self.round.claim(bid) else endings.false

    def call(self, plan: Plan, bid: int) -> Q:
        return plan[self.round.slot(bid)].get(CALL, ZERO)

    def traffic(self, plan: Plan) -> tuple[dict[int, Q], dict[int, Q]]:
        """The chance that each bid is made and true, and that it is made and false."""
        true, false = dict.fromkeys(self.bids, ZERO), dict.fromkeys(self.bids, ZERO)
        for roll, chance in enumerate(self.round.domain.P_d):
            for bid, share in plan[roll].items():
                honest = chance * share * self.round.honesty(bid, roll)
                true[bid] += honest
                false[bid] += chance * share - honest
        return true, false

    def flow(self, plan: Plan) -> Lottery:
        true, false = self.traffic(plan)
        flow: dict[Outcome, Q] = defaultdict(Q)
        for bid in self.bids:
            call = self.call(plan, bid)
            chances = (true[bid] + false[bid]) * (1 - call), true[bid] * call, false[bid] * call
            for outcome, chance in zip(self.round.endings(bid), chances):
                if chance:
                    flow[outcome] += chance
        return flow


def u_ndn(stakes: Endings[Q], call: Q, honesty: Q) -> Q:
    """The payoff of a claim that is called, and is true, with these chances."""
    return call * u_unnc(stakes, honesty) + (1 - call) * u_unt(stakes)


def u_unnc(stakes: Endings[Q], honesty: Q) -> Q:
    """The payoff when a claim is called that is true with this chance."""
    return honesty * stakes.true + (1 - honesty) * stakes.false


def u_unt(stakes: Endings[Q]) -> Q:
    """The payoff when a claim is trusted."""
    return stakes.trusted


class State:
    """A game of Mia and its strategy in the usual notation. A view: it copies nothing."""

    def __init__(self, game: Game, strategy: Strategy, lives: Lives = None) -> None:
        start = game.layer(Position(X0, lives or game.start.lives))
        assert isinstance(start, Claiming), "State is a view of Mia"
        self.round, self.strategy = start.round, strategy

    @property
    def P_d(self) -> Sequence[Q]:
        return self.round.domain.P_d

    def pn_nd(self, ni: int, dk: int) -> Mix:
        """The chance of each bid, after the claim `ni` and the roll `dk`."""
        return self.strategy[Decision(Position(ni, self.round.lives), dk)]

    def pc_nn(self, ni: int, nj: int, blind: bool = False) -> Q:
        """The chance of calling `nj` after `ni`."""
        slot = self.round.slot(self.round.bid(nj, blind))
        return self.strategy[Decision(Position(ni, self.round.lives), slot)].get(CALL, ZERO)
