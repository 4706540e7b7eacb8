"""What one bid pays in a layer of Mia, and how to answer a bid that nobody makes.

Throughout, λ is the payoff of a bluff, which `solvers.mia.claims` searches for. Say a claim pays 1
if trusted, -1 if caught and 2 if true and called. To hold a lie to λ = 0 it must be called half of
the time, and then the truth pays 3/2.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate

from mia import Claiming, Endings, bids_of, u_ndn, u_unnc, u_unt
from model.layer import Mix, Values
from model.numbers import ONE, ZERO, Q


class Bid:
    """One bid, with its stakes for the claimer (`mine`) and for the responder (`theirs`)."""

    def __init__(self, layer: Claiming, bid: int, values: Values) -> None:
        round = layer.round
        self.bid, self.claim, self.blind = bid, round.claim(bid), round.blind(bid)
        trusted, true, false = [end.worths(values) for end in layer.endings(bid)]
        self.mine = mine = Endings(trusted[0], true[0], false[0])
        self.theirs = theirs = Endings(trusted[1], true[1], false[1])
        self.honesty = round.domain.reaches(self.claim)  # if any roll is as likely to make it
        self.gamble = self.blind or self.honesty == ONE  # whether no roll changes that honesty
        self.ratio = ZERO  # lies for each truth that leave the responder indifferent
        self.slope = ZERO  # how fast the payoff of the truth rises with λ
        self.contested = False  # whether the right answer depends on the share of lies
        # A lie is sure of `floor`. A bid that is not contested is called with the chance `fixed`,
        # and then pays `ceiling` when true.
        if self.gamble:
            self.fixed = self.naive_call
            self.floor = self.ceiling = u_ndn(mine, self.fixed, self.honesty)
            return
        self.fixed = ONE if theirs.false > theirs.trusted else ZERO  # the answer to a sure lie
        self.floor, self.ceiling = (mine.false, mine.true) if self.fixed else (mine.trusted,) * 2
        self.contested = theirs.true <= theirs.trusted < theirs.false
        if self.contested and mine.false < mine.trusted:
            self.ratio = (theirs.trusted - theirs.true) / (theirs.false - theirs.trusted)
            self.slope = (mine.trusted - mine.true) / (mine.trusted - mine.false)

    @property
    def naive_call(self) -> Q:
        """The best answer if any roll is as likely to make the bid."""
        return ONE if u_unnc(self.theirs, self.honesty) > u_unt(self.theirs) else ZERO

    @property
    def sensible_calls(self) -> Sequence[Q]:
        """The answers that are best for some share of lies."""
        trusted, true, false = self.theirs
        if self.gamble or not min(true, false) <= trusted <= max(true, false):
            return [self.naive_call]
        return ZERO, ONE

    @property
    def unpunished(self) -> bool:
        """Whether a liar is no worse off caught than trusted, as can happen with three players."""
        return self.contested and self.mine.trusted <= self.mine.false

    def call(self, λ: Q) -> Q:
        """How often the bid must be called to hold a lie to λ."""
        if not self.contested:
            return self.fixed
        trusted, _, caught = self.mine
        return (trusted - λ) / (trusted - caught) if trusted > λ else ZERO

    def line(self, λ: Q) -> tuple[Q, Q]:
        """What the bid pays when true, and how fast that changes as λ rises."""
        if not self.contested:
            return self.ceiling, ZERO
        trusted = self.mine.trusted
        return (
            (trusted + self.slope * (λ - trusted), self.slope) if trusted > λ else (trusted, ZERO)
        )

    def need(self, λ: Q) -> Q:
        """The least weight of lies that the bid must carry for each unit of truth."""
        return self.ratio if self.mine.trusted > λ else ZERO

    def room(self, λ: Q) -> Q:
        """The most lies for each unit of truth that the bid can carry before it must be called."""
        return self.ratio if self.mine.trusted >= λ else ZERO


class Deterrence:
    """Finds an answer to a bid that nobody makes, such that no roll is tempted to make it."""

    def __init__(self, layer: Claiming, rows: Mapping[int, Mix], calls: Mapping[Bid, Q]) -> None:
        stakes = {bid.bid: (bid.mine, call) for bid, call in calls.items()}
        known: dict[tuple[int, Q], Q] = {}

        def current_payoff(roll: int) -> Q:
            bid = next(iter(bids_of(rows[roll])))
            if (case := (bid, layer.round.honesty(bid, roll))) not in known:
                known[case] = u_ndn(*stakes[bid], case[1])
            return known[case]

        self.rolls = sorted(rows)
        payoffs = list(map(current_payoff, self.rolls))
        self.up_to = list(accumulate(payoffs, min))  # the least that a roll up to each one gets
        self.from_on = list(accumulate(reversed(payoffs), min))[::-1]

    def cases(self, bid: Bid) -> list[tuple[Q, Q]]:
        """For those who could make the bid: what it pays if called, and the least they now get."""
        if bid.blind:
            return [(u_unnc(bid.mine, bid.honesty), self.from_on[0])]
        liars = bisect_left(self.rolls, bid.claim)
        lies = [(bid.mine.false, now) for now in self.up_to[:liars][-1:]]
        return lies + [(bid.mine.true, now) for now in self.from_on[liars:][:1]]

    def temptation(self, bid: Bid, call: Q) -> Q:
        trusted = bid.mine.trusted
        return max(trusted + call * (called - trusted) - now for called, now in self.cases(bid))

    def answer(self, bid: Bid) -> Q:
        """The naive call, or the nearest to it that deters, if a sensible one does."""
        trusted, calls = bid.mine.trusted, bid.sensible_calls
        least, most = calls[0], calls[-1]
        for called, now in self.cases(bid) if least < most else ():
            if called < trusted:
                least = max(least, (trusted - now) / (trusted - called))
            elif called > trusted:
                most = min(most, (now - trusted) / (called - trusted))
        return min(max(bid.naive_call, least), most) if least <= most else bid.naive_call
