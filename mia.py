"""Mia's model: the dice, the rules, a claim and its answer, and what each choice pays.

Values are indices into the domain, lowest first. Seat 0 is whoever rolls now, and seat 1 answers.
In the notation of `State`, `ni` is the previous claim, `dk` the roll and `nj` the new claim.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Generic, NamedTuple, TypeVar, cast

from model.game import Game
from model.layer import (
    OUT,
    Cyclic,
    Decision,
    Draw,
    Extension,
    Key,
    Layer,
    Lottery,
    Mix,
    NextStep,
    Option,
    Outcome,
    Past,
    Plan,
    Worth,
    final,
)
from model.numbers import ONE, ZERO, Q
from model.strategy import Strategy

T = TypeVar("T")
Lives = tuple[int, ...] | None  # in a match: of those still in, in playing order from the roller

X0 = -1  # the previous claim when there is none
CALL, TRUST, PASS = "call", "trust", "pass"
PASS_UP = "pass-up"  # where a passer may choose: with the next value up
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


class HouseRules(NamedTuple):
    give_up: int = 1
    wrong_call: int = 2
    caught: int = 1
    repeat: bool | str = False  # or "once": not twice in a row
    reroll: bool = False
    lives: int | None = None
    opener: str = "loser"
    players: int = 2
    ending: str = "last-standing"
    passing: str | None = None  # the claim on passing the cup unseen: same, higher or either

    @property
    def standard(self) -> bool:
        """Whether the greedy shortcut holds. It does for any stake on a wrong call."""
        return self._replace(wrong_call=2) == HouseRules()


class Position(NamedTuple):
    """The key of a layer."""

    previous: int
    lives: Lives = None
    repeated: bool = False  # under repeat=once: whether the previous claim was itself a repeat

    @staticmethod
    def of(key: Key) -> "Position":
        assert isinstance(key, Position)
        return key


class Endings(NamedTuple, Generic[T]):
    """The three ways a claim can go; as outcomes, as their worth, or as their chances."""

    trusted: T
    true: T  # and called
    false: T  # and called


class Leg(NamedTuple):
    """How far the cup has gone unseen since the roller's claim."""

    passes: int = 0
    ups: int = 0  # how many of the passers chose to raise the claim

    @classmethod
    def after(cls, answers: Sequence[object]) -> "Leg":
        return cls(answers.count(PASS) + answers.count(PASS_UP), answers.count(PASS_UP))

    def then(self, passing: Option) -> "Leg":
        return Leg(self.passes + 1, self.ups + (passing == PASS_UP))


UNPASSED = Leg()


class Asked(NamedTuple):
    """A bid that awaits an answer, as it now stands."""

    bid: int
    leg: Leg = UNPASSED
    roll: int | None = None  # if the cup has come back to the roller


def is_true(claim: int, roll: int) -> bool:
    return roll >= claim


def rotated(lives: Lives, by: int) -> Lives:
    """The same score, counted from another seat."""
    return lives and lives[by:] + lives[:by]


def next_round(
    rules: HouseRules, lives: Sequence[int], loser: int, stake: int, winner: int, caller: int
) -> tuple[list[int], Lives]:
    """The seats that are still in, from the next opener on, and their lives unless it is over."""
    left, circle = list(lives), len(lives)
    left[loser] -= stake
    openers = {"loser": loser, "winner": winner, "caller": caller, "next": (loser + 1) % circle}
    opener = openers[rules.opener]
    order = [seat for seat in (*range(opener, circle), *range(opener)) if left[seat] > 0]
    is_over = len(order) < (circle if rules.ending == "first-out" else 2)
    return order, None if is_over else tuple([left[seat] for seat in order])


@lru_cache(1_000)
def surely(option: Option) -> Mix:
    """The mix that always picks one option. Layers share these, to save memory."""
    return {option: ONE}


def bids_of(mix: Mix) -> Mapping[int, Q]:
    """The mix of a roll, whose options are bids."""
    return cast(Mapping[int, Q], mix)


class Round:
    """What the layers of one round have in common: the dice, the stakes and the lives.

    A bid is a claim together with how it was made. Without re-rolls it is just the claim;
    with them, even bids were made after looking and odd ones blind.
    """

    def __init__(self, domain: Domain, rules: HouseRules, lives: Lives) -> None:
        self.domain, self.rules, self.lives = domain, rules, lives
        self.ways = 2 if rules.reroll else 1
        self.bids = domain.size * self.ways
        self.circle = len(lives) if lives else rules.players  # how many are still in
        self.passings = (PASS, PASS_UP)[: bool(rules.passing) + (rules.passing == "either")]
        self._calls: dict[int, tuple[Outcome, Outcome]] = {}
        self._turns: dict[int, tuple[Lives, tuple[int, ...]]] = {}
        self._endings: dict[tuple[int, int], Endings[Outcome]] = {}

    def _seats(self, order: Sequence[int]) -> tuple[int, ...]:
        """Where everyone sits next, if these seats play on in this order."""
        seats = range(self.rules.players)
        return tuple(order.index(seat) if seat in order else OUT for seat in seats)

    def loses(self, loser: int, stake: int, winner: int | None = None, caller: int = 1) -> Outcome:
        """How the round ends if a seat pays: to the other party of a call, unless one is named.

        To give up counts as a call.
        """
        rules, seats = self.rules, range(self.rules.players)
        if self.lives is None:
            share = Q(stake, rules.players - 1)
            return final(*(Q(-stake) if seat == loser else share for seat in seats))
        winner = 1 - loser if winner is None else winner
        order, lives = next_round(rules, self.lives, loser, stake, winner, caller)
        if lives is None:
            return final(*(ONE if seat in order else ZERO for seat in seats))
        return Outcome(Position(X0, lives), self._seats(order))

    def trusted(self, claim: int, seat: int = 1, repeated: bool = False) -> Outcome:
        """Where play goes on after a seat has trusted a claim, and so becomes the roller."""
        if seat not in self._turns:
            order = [*range(seat, self.circle), *range(seat)]
            self._turns[seat] = rotated(self.lives, seat), self._seats(order)
        lives, seats = self._turns[seat]
        return Outcome(Position(claim, lives, repeated), seats)

    def endings(self, claim: int, claimer: int = 0) -> Endings[Outcome]:
        if (claim, claimer) not in self._endings:
            self._endings[claim, claimer] = self._find_endings(claim, claimer)
        return self._endings[claim, claimer]

    def _find_endings(self, claim: int, claimer: int) -> Endings[Outcome]:
        rules, responder = self.rules, (claimer + 1) % self.circle
        if claim == self.domain.top:
            return Endings(
                self.loses(responder, rules.give_up, claimer, responder),
                self.loses(responder, rules.wrong_call, claimer, responder),
                self.loses(claimer, rules.caught, responder, responder),
            )
        if claimer not in self._calls:
            upheld = self.loses(responder, 1, claimer, responder)
            self._calls[claimer] = upheld, self.loses(claimer, 1, responder, responder)
        return Endings(self.trusted(claim, responder), *self._calls[claimer])

    def rise(self, leg: Leg) -> int:
        """By how much the passes have raised the roller's bid."""
        return self.ways * (leg.passes if self.rules.passing == "higher" else leg.ups)

    def bid(self, claim: int, blind: bool = False) -> int:
        return claim * self.ways + blind

    def claim(self, bid: int) -> int:
        return bid // self.ways

    def blind(self, bid: int) -> bool:
        return bid % self.ways == 1

    def slot(self, bid: int) -> int:
        """Where a bid is answered: after the rolls, highest bid first. This is its own inverse."""
        return self.domain.size + self.bids - 1 - bid

    def honesty(self, bid: int, roll: int) -> Q:
        """The chance that a bid is true when it follows this roll."""
        claim, blind = divmod(bid, self.ways)
        return self.domain.reaches(claim) if blind else ONE if is_true(claim, roll) else ZERO


class Claiming(Layer):
    """A roll, a claim and its answer. The slots are each roll, then each bid to be answered.

    Where the cup may be passed on unseen, `games.mia.passing` adds the answers after a pass. After
    k passes, seat k is the claimer.
    """

    key: Position
    legs: Sequence[Leg] = (UNPASSED,)  # at which a bid can be answered, in the order of play

    def __init__(self, round: Round, key: Position) -> None:
        previous, _, repeated = self.key = key
        self.round, self.previous, self.rolls = round, previous, range(round.domain.size)
        may_repeat = round.rules.repeat and previous != X0 and not repeated
        self.last_repeat = bool(may_repeat and round.rules.repeat == "once")
        self.lowest = previous if may_repeat else previous + 1
        self.bids = range(round.bid(self.lowest), round.bids)
        self.size = len(self.rolls) + len(self.bids)

    def seat(self, slot: int) -> int:
        return 0 if slot in self.rolls else 1

    def options(self, slot: int) -> Sequence[Option]:
        return self.bids if slot in self.rolls else (CALL, TRUST)

    def asked(self, slot: int) -> Asked:
        return Asked(self.round.slot(slot))

    def answering(self, bid: int, leg: Leg = UNPASSED, roll: int | None = None) -> Decision:
        return Decision(self.key, self.round.slot(bid))

    def standing(self, leg: Leg) -> range:
        """The bids that can stand at a leg. Nobody passes the top claim on."""
        if rise := self.round.rise(leg):
            return self.bids[rise:]
        return self.bids[: -self.round.ways] if leg.passes else self.bids

    def is_back(self, leg: Leg) -> bool:
        """Whether the cup has come back to the roller."""
        return leg.passes == self.round.circle - 1

    def passed(self, asked: Asked, passing: Option) -> Asked:
        leg = asked.leg.then(passing)
        return Asked(asked.bid + self.round.rise(leg) - self.round.rise(asked.leg), leg, asked.roll)

    def endings(self, bid: int, passes: int = 0) -> Endings[Outcome]:
        round = self.round
        endings = round.endings(claim := bid // round.ways, passes)
        if self.last_repeat and claim == self.previous:
            return endings._replace(trusted=round.trusted(claim, (passes + 1) % round.circle, True))
        return endings

    def stakes(self, bid: int, worth: Worth, passes: int = 0) -> Endings[Q]:
        return Endings(*map(worth, self.endings(bid, passes)))

    def called(self, bid: int, shown: int, passes: int = 0) -> Outcome:
        endings = self.endings(bid, passes)
        return endings.true if is_true(self.round.claim(bid), shown) else endings.false

    def step(self, past: Past) -> NextStep:
        dice = Draw(self.rolls, self.round.domain.below)
        if len(past) < 2:
            return Decision(self.key, past[0]) if past else dice
        roll, leg = past[0], Leg.after(past) if self.round.passings else UNPASSED
        bid, passes = past[1] + self.round.rise(leg), leg.passes
        match past[2 + passes :]:
            case []:
                return self.answering(bid, leg, roll)
            case [answer] if answer == TRUST:
                return self.endings(bid, passes).trusted
            case [_] if self.round.blind(bid):
                return dice  # nobody saw the second roll, so it can wait for the call
        return self.called(bid, past[-1] if self.round.blind(bid) else roll, passes)

    def sight(self, past: Past, seat: int) -> Past:
        match past:
            case [_] if seat != 0:
                return ()
            case [roll, bid, *_, answer] if answer == CALL and not self.round.blind(bid):
                return answer, roll
        return past[-1:]

    def call(self, plan: Plan, bid: int) -> Q:
        return plan[self.round.slot(bid)].get(CALL, ZERO)

    def traffic(self, plan: Plan, leg: Leg = UNPASSED) -> tuple[dict[int, Q], dict[int, Q]]:
        """By bid, the chance that it is made and true, and the chance that it is made and false.

        It is for the bids as they stand at a leg, if the cup always comes that far.
        """
        rise = self.round.rise(leg)
        true, false = dict.fromkeys(self.bids, ZERO), dict.fromkeys(self.bids, ZERO)
        for roll, chance in enumerate(self.round.domain.P_d):
            for first, share in bids_of(plan[roll]).items():
                if (bid := first + rise) not in true:
                    continue
                made = chance if share is ONE else chance * share
                honesty = self.round.honesty(bid, roll)
                if honesty is ONE or honesty is ZERO:
                    (true if honesty else false)[bid] += made
                else:
                    true[bid] += made * honesty
                    false[bid] += made - made * honesty
        return true, false


class OneAnswer(Claiming, Extension, Cyclic):
    """A layer without passing, in which only the next player answers.

    It extends a later layer by one more claim, and only a trusted repeat can keep play in a loop.
    """

    like: Position | None = None

    def __init__(self, round: Round, key: Position) -> None:
        super().__init__(round, key)
        previous, lives, _ = key
        self.twins = round.domain.size
        if self.last_repeat:
            self.like = Position(previous, lives, True)
        elif previous + 1 < round.domain.top:
            self.like = Position(previous + 1, lives)
        if self.lowest == previous and not self.last_repeat:
            self.again = round.trusted(previous)

    def flow(self, plan: Plan) -> Lottery:
        true, false = self.traffic(plan)
        flow: dict[Outcome, Q] = defaultdict(Q)
        for bid in self.bids:
            if true[bid] or false[bid]:
                call = self.call(plan, bid)
                chances = (true[bid] + false[bid]) * (1 - call), true[bid] * call, false[bid] * call
                for outcome, chance in zip(self.endings(bid), chances):
                    if chance:
                        flow[outcome] += chance
        return flow


def u_ndn(stakes: Endings[Q], call: Q, honesty: Q) -> Q:
    """The payoff of a claim, given the chance of a `call` and the chance that it is true."""
    return call * u_unnc(stakes, honesty) + (1 - call) * u_unt(stakes)


def u_unnc(stakes: Endings[Q], honesty: Q) -> Q:
    """The payoff when a claim is called, given the chance that it is true."""
    return honesty * stakes.true + (1 - honesty) * stakes.false


def u_unt(stakes: Endings[Q]) -> Q:
    """The payoff when a claim is trusted."""
    return stakes.trusted


def break_even(stakes: Endings[Q]) -> Q | None:
    """The share of lies above which the responder, whose stakes these are, should call."""
    trusted, upheld, caught = stakes
    return (trusted - upheld) / (caught - upheld) if upheld <= trusted < caught else None


class State:
    """A game of Mia and its strategy in the usual notation. A view: it copies nothing."""

    def __init__(self, game: Game, strategy: Strategy, lives: Lives = None) -> None:
        start = game.layer(Position(X0, lives) if lives else game.start)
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
        return self.answers(ni, nj, blind).get(CALL, ZERO)

    def answers(self, ni: int, nj: int, blind: bool = False) -> Mix:
        slot = self.round.slot(self.round.bid(nj, blind))
        return self.strategy[Decision(Position(ni, self.round.lives), slot)]


Rules = HouseRules  # the first release's name for it, which programs may still import
