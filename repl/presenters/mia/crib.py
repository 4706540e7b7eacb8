"""A round of Mia on a crib sheet, short because "the truth" and "one up" stand for many claims."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING, TypeVar

from formats.crib import Group, Instruction, Pick, Section
from games.mia.game import Mia
from games.mia.words import leg_in_words
from mia import CALL, UNPASSED, X0, Leg, Lives, Position, break_even, rotated
from model.errors import listing
from model.layer import Decision, Mix, Option
from model.numbers import Q
from model.numerals import percent
from model.value_table import worth_to
from repl.presenters.mia.tables import span
from verify import values_of

if TYPE_CHECKING:
    from analysis.crib import Crib

T = TypeVar("T")
Rows = list[tuple[str, Instruction]]


class RoundCrib:
    def __init__(self, crib: "Crib", game: Mia, lives: Lives) -> None:
        self.crib, self.game, self.lives, self.round = crib, game, lives, game.round(lives)
        self.rolls, self.previous = range(game.dice.size), range(X0, game.dice.top)

    def sections(self) -> list[Section]:
        score = ""
        if self.lives:
            score = (
                f", with lives {self.lives[0]} against {listing(map(str, self.lives[1:]), 'and')}"
            )
        calls = self.spans(self.previous, self.answers)
        claims: Sequence[Group] = self.spans(self.rolls, self.claims_of_a_roll)
        headings = "You roll", "Last claim", "You claim"
        flagged = any("*" in when for _, rows in calls for when, _ in rows)
        flag = "* Perfect play never makes such claims; call if more than that share are lies."
        return [
            Section(
                f"When to call{score}",
                ("Last claim", "They claim", "You"),
                calls,
                flag if flagged else "",
            ),
            Section(
                f"What to claim{score}",
                headings,
                claims,
                "One up is the value just above the last claim.",
            ),
            *(self.after_passes(score) if self.game.house.passing else ()),
        ]

    def after_passes(self, score: str) -> Iterator[Section]:
        opening = self.game.layer(Position(X0, self.lives))
        for leg in opening.legs[1:]:
            if not opening.is_back(leg):
                rows = [
                    x for x in self.spans(self.previous, partial(self.answers, leg=leg)) if x[1]
                ]
                title = f"After {leg_in_words(leg)}{score}"
                yield Section(title, ("Last claim", "They claim", "You"), rows)
                continue
            cases = ("true", self.game.dice.top), ("a lie", 0)
            back = [(case, self.answers(X0, leg, roll)) for case, roll in cases]
            title = f"If your cup comes back{f', raised by {leg.ups}' * bool(leg.ups)}{score}"
            yield Section(title, ("It is", "They claim", "You"), [x for x in back if x[1]])

    def value(self, index: int) -> str:
        return "none" if index == X0 else self.game.dice.name(index)

    def spans(self, values: Sequence[int], entry: Callable[[int], T]) -> list[tuple[str, T]]:
        """Neighbouring values with the same entry, as one."""
        return [(self.span(list(run)), same) for same, run in groupby(values, entry)]

    def span(self, run: Sequence[int]) -> str:
        return span(list(map(self.value, run)))

    def claim(self, previous: int, roll: int) -> Instruction:
        mix = self.crib.strategy[Decision(Position(previous, self.lives), roll)]
        if set(mix) == {self.round.bid(roll)}:
            return "the truth"
        if previous != X0 and set(mix) == {self.round.bid(previous + 1)}:
            return "one up"
        return self.crib.picks(dict(sorted(mix.items(), reverse=True)), self.bid)

    def claims_of_a_roll(self, roll: int) -> Rows:
        if all(
            self.claim(ni, roll) == ("the truth" if roll > ni else "one up") for ni in self.previous
        ):
            return [("lower", "the truth"), ("any other", "one up")]
        return self.spans(self.previous, lambda previous: self.claim(previous, roll))

    def bid(self, bid: Option) -> str:
        claim = self.value(self.round.claim(int(bid)))
        return f"roll again, say {claim}" if self.round.blind(int(bid)) else claim

    def answers(self, previous: int, leg: Leg = UNPASSED, roll: int | None = None) -> Rows:
        layer = self.game.layer(Position(previous, rotated(self.lives, -1 - leg.passes)))
        true, false = layer.traffic(self.crib.equilibrium.plans[layer.key])
        worth, rows = worth_to(1, values_of(self.crib.equilibrium)), Rows()

        def answer(bid: int) -> tuple[list[Pick], bool]:
            decision = layer.answering(bid, leg, roll)
            mix: Mix = dict(
                sorted(self.crib.strategy[decision].items(), key=lambda pair: pair[0] != CALL)
            )
            unmade = (
                not (leg.passes or true[bid] + false[bid])
                and break_even(layer.stakes(bid, worth)) is not None
            )
            return self.crib.picks(mix, partial(self.game.spoken, decision)), unmade

        for way in range(self.round.ways):
            bids = layer.standing(leg)[way :: self.round.ways]
            if roll == 0 and not self.round.rise(leg):
                bids = bids[1:]  # the lowest claim is never a lie
            runs = [(*same, list(run)) for same, run in groupby(bids, answer)]
            for at, (picks, unmade, run) in enumerate(runs):
                claims = list(map(self.round.claim, run))
                opening = f"up to {self.value(claims[-1])}" if runs[1:] else "anything"
                when = (self.span(claims) if at else opening) + (" blind" if way else "")
                if unmade:
                    points = [break_even(layer.stakes(bid, worth)) or Q(0) for bid in run]
                    ends = dict.fromkeys(percent(end(points), 0) for end in (min, max))
                    when += f" *{'–'.join(ends)}"
                rows.append((when, picks))
        return rows
