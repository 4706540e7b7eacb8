"""One round of Perudo or Liar's Dice at a table of any size. It is never listed."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from games.liars_dice.round import DiceBid, Hand, LiarsDice, hands_of
from model.layer import SAMPLE, Decision, Draw, Layer, NextStep, Option, Outcome, Past, final
from model.numbers import Q

LIAR, CALZA = "liar", "calza"
MOST_DICE = 5  # of one player
MOST_PLAYERS = 8
UNHEARD = 255  # in a slot, for a bid that was skipped in a report

Bids = tuple[DiceBid | None, ...]  # of a round, from the opener on; None if it is not known


class DiceRules(NamedTuple):
    sides: int = 6
    bids: str = "perudo"
    wild: str = "lowest"
    palifico: bool = False
    calza: bool = False

    def identity(self) -> str:
        """All that a record needs to make sense of a round's bids."""
        return f"Perudo at a table sides={self.sides} bids={self.bids} wild={self.wild}"


class RoundStart(NamedTuple):
    dice: tuple[int, ...]  # by player, with 0 for whoever is out
    opener: int = 0
    is_palifico: bool = False
    had_palifico: frozenset[int] = frozenset()  # those who have won dice back since
    elsewhere: DiceRules | None = None  # the rules, if it is the record of a round under others

    @property
    def circle(self) -> list[int]:
        """Those who are in, from the opener on."""
        around = ((self.opener + step) % len(self.dice) for step in range(len(self.dice)))
        return [player for player in around if self.dice[player]]

    def opened_by(self, player: int) -> "RoundStart":
        """By the next one who is in, if that player is out."""
        return self._replace(opener=self._replace(opener=player).circle[0])


class Ladder:
    """The bids of a round, lowest first."""

    def __init__(self, house: DiceRules, dice: int, is_palifico: bool) -> None:
        self.rules = rules = LiarsDice()  # for two, but its bids and wild face serve any table
        rules.sides, self.dice, self.is_palifico = house.sides, dice, is_palifico
        rules.bids, rules.wild = ("plain", "none") if is_palifico else (house.bids, house.wild)
        self.bids = rules.raises(DiceBid(0, 0), dice)
        self.places = {bid: at for at, bid in enumerate(self.bids)}
        self.by_name = {str(bid): bid for bid in self.bids}
        self.raises, self.names = cache(self._raises), cache(self._names)

    def _raises(self, last: DiceBid | None) -> list[DiceBid]:
        if last is None:
            return self.rules.raises(None, self.dice)
        higher = self.bids[self.places[last] + 1 :]
        return [bid for bid in higher if bid.face == last.face or not self.is_palifico]

    def _names(self, last: DiceBid | None) -> tuple[str, ...]:
        return tuple(map(str, self.raises(last)))

    def count(self, face: int, dice: Sequence[int]) -> int:
        """How many of some dice count for a face."""
        return sum(die in (face, self.rules.wild_face) for die in dice)


ladder_of = cache(Ladder)


@cache
def deal_of(count: int, sides: int) -> Draw:
    hands = hands_of(count, sides)
    return Draw([*hands], [*accumulate(hands.values(), initial=0)])


class DiceView(NamedTuple):
    """All that a player knows on having to move."""

    round: "TableRound"
    hand: Hand
    bids: Bids

    @property
    def player(self) -> int:
        return self.round.mover(len(self.bids))

    @property
    def last(self) -> DiceBid | None:
        return self.bids[-1] if self.bids else None


class TableRound(Layer):
    """First each player's hand is drawn, from the opener on. A slot spells out a `DiceView`."""

    key: RoundStart
    size = 0

    def __init__(self, house: DiceRules, key: RoundStart) -> None:
        house = self.house = key.elsewhere or house
        self.key, self.circle = key, key.circle
        self.ladder = ladder_of(house, sum(key.dice), key.is_palifico)
        self.has_calza = house.calza and len(self.circle) > 2 and not key.is_palifico
        self.view = lru_cache(100)(self._view)

    def mover(self, turn: int) -> int:
        return self.circle[turn % len(self.circle)]

    def hands(self, player: int) -> Sequence[Hand]:
        return deal_of(self.key.dice[player], self.house.sides).events

    def decision(self, hand: Hand, bids: Bids) -> Decision:
        """The slot's bytes are a 1, the bids' places, and the hand's."""
        places = (UNHEARD if bid is None else self.ladder.places[bid] for bid in bids)
        digits = bytes([1, *places, self.hands(self.mover(len(bids))).index(hand)])
        return Decision(self.key, int.from_bytes(digits))

    def _view(self, slot: int) -> DiceView:
        _, *places, hand = slot.to_bytes(slot.bit_length() // 8 + 1)
        bids = tuple(None if at == UNHEARD else self.ladder.bids[at] for at in places)
        return DiceView(self, self.hands(self.mover(len(bids)))[hand], bids)

    def seat(self, slot: int) -> int:
        return self.view(slot).player

    def options(self, slot: int) -> Sequence[Option]:
        last = self.view(slot).last
        return self.ladder.names(last) + (self.calls if last else ())

    @cached_property
    def calls(self) -> tuple[str, ...]:
        return (LIAR, CALZA) if self.has_calza else (LIAR,)

    def step(self, past: Past) -> NextStep:
        if len(past) < (size := len(self.circle)):
            return deal_of(self.key.dice[self.circle[len(past)]], self.house.sides)
        hands, said = past[:size], past[size:]
        if not said or said[-1] not in self.calls:
            bids = tuple(map(self.ladder.by_name.__getitem__, said))
            return self.decision(hands[len(said) % size], bids)
        bid = self.ladder.by_name[said[-2]]
        count = self.ladder.count(bid.face, sum(hands, ()))
        caller, bidder = self.mover(len(said) - 1), self.mover(len(said) - 2)
        return self.after(*verdict(said[-1], bid, count, caller, bidder))

    def sight(self, past: Past, seat: int) -> Past:
        """A call shows every hand, from the opener on."""
        if len(past) <= len(self.circle):
            return past[-1:] if self.circle[len(past) - 1] == seat else ()
        return (past[-1], *past[: len(self.circle)]) if past[-1] in self.calls else past[-1:]

    def after(self, player: int, change: int) -> Outcome:
        """A player loses a die or wins one back, and opens the next round."""
        dice, had = list(self.key.dice), self.key.had_palifico
        had |= {player} if dice[player] == 1 and change > 0 else set()
        dice[player] = min(MOST_DICE, dice[player] + change)
        if (left := sum(map(bool, dice))) == 1:
            return final(*(Q(count > 0) for count in dice))
        is_palifico = self.house.palifico and dice[player] == 1 and left > 2 and player not in had
        return Outcome(RoundStart(tuple(dice), player, is_palifico, had).opened_by(player))

    def pasts(self, slot: int) -> list[tuple[Past, float]]:
        (_, hand, bids), random, sides = (view := self.view(slot)), Random(slot), self.house.sides
        said = [str(bid or view.last) for bid in bids]  # only the last one binds

        def dealt(player: int) -> Hand:
            return (
                hand
                if player == view.player
                else deal_of(self.key.dice[player], sides).pick(random)
            )

        return [((*map(dealt, self.circle), *said), 1.0) for _ in range(SAMPLE)]


def verdict(call: str, bid: DiceBid, count: int, caller: int, bidder: int) -> tuple[int, int]:
    """Whose dice a call changes, and by how many."""
    if call == CALZA:
        return caller, 1 if count == bid.dice else -1
    return caller if count >= bid.dice else bidder, -1
