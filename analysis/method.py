"""The method at work in one layer of an equilibrium, for a student."""

from collections.abc import Callable
from functools import singledispatch
from typing import Any, NamedTuple

from analysis.replies import weigh_all
from mia import Claiming, Domain, u_ndn
from model.layer import Decision, Guess, Layer, worth_to
from model.numbers import ZERO, Q, percent
from model.strategy import Strategy
from verify import values_of


class Column(NamedTuple):
    heading: str
    payoff: bool = False  # numbers in any other column are probabilities


class Lesson(NamedTuple):
    before: list[str]
    columns: list[Column]
    rows: list[list[str | Q]]
    after: list[str]
    facts: dict[str, Any]


@singledispatch
def lesson(layer: Layer, strategy: Strategy) -> Lesson:
    game, plan = strategy.game, strategy.plans[layer.key]
    rows: list[list[str | Q]] = [
        [
            game.players[layer.seat(slot)],
            game.spoken(Decision(layer.key, slot), option),
            plan[slot].get(option, ZERO),
            payoff,
        ]
        for slot, choice in enumerate(weigh_all(strategy, values_of(strategy), layer.key))
        for option, payoff in choice.payoffs.items()
    ]
    before = (
        "Every combination of moves has a payoff, once any later layers are solved. "
        "Each player gets a mix that uses only their best moves against the others' mixes."
    )
    columns = [Column("player"), Column("move"), Column("played"), Column("pays", payoff=True)]
    return Lesson([before], columns, rows, ["No move pays more than those in use."], {})


@lesson.register
def guess_lesson(layer: Guess, strategy: Strategy) -> Lesson:
    game, values = strategy.game, values_of(strategy)
    (mover, guesser), (moves, guesses) = game.players, strategy.plans[layer.key]
    worth, level = worth_to(0, values), values[layer.key][0]
    payoffs = layer.expect(0, (moves, guesses), worth)
    rows: list[list[str | Q]] = [
        [
            game.name(move),
            worth(layer.onward[move]),
            risk,
            guesses.get(move, ZERO),
            payoffs[move],
            moves.get(move, ZERO),
        ]
        for move, risk in layer.risks.items()
    ]
    headings = "move", "if missed", "hit chance", "predicted", "then worth", "played"
    before = (
        f"The {guesser} covers the {mover}'s most valuable moves first, pressing them down until "
        f"they are all worth the same. Here that level is {game.amount(level)}."
    )
    after = (
        f"A move worth less than the level even if missed needs no cover, and is never played. "
        f"The {mover} mixes the rest so that every prediction among them does equal harm."
    )
    columns = [Column(heading, payoff=at in (1, 4)) for at, heading in enumerate(headings)]
    return Lesson([before], columns, rows, [after], {"level": level})


@lesson.register
def claim_lesson(layer: Claiming, strategy: Strategy) -> Lesson:
    game, round, plan = strategy.game, layer.round, strategy.plans[layer.key]
    game.afford("explaining")
    mine, theirs = (worth_to(seat, values_of(strategy)) for seat in (0, 1))
    true, false = layer.traffic(plan)

    def capacity(bid: int, truths: Q) -> Q | None:
        trusted, upheld, caught = round.stakes(bid, theirs)
        return (
            max(ZERO, truths * (trusted - upheld) / (caught - trusted))
            if caught > trusted
            else None
        )

    def bluff(bid: int) -> Q:
        return u_ndn(round.stakes(bid, mine), layer.call(plan, bid), round.honesty(bid, -1))

    λ = max(map(bluff, layer.bids))
    rows: list[list[str | Q]] = []
    for bid in reversed(layer.bids):
        if true[bid] + false[bid] or not round.blind(bid):
            room = capacity(bid, true[bid])
            figures = true[bid], "any" if room is None else room, false[bid], layer.call(plan, bid)
            rows.append([game.name(bid), round.stakes(bid, mine).trusted, *figures, bluff(bid)])
    before = (
        f"Each claim is called just often enough to hold a bluff to λ = {game.amount(λ)}. "
        "A claim's capacity is the weight of lies at which calling it and trusting it are "
        "equally good. The low rolls fill the capacities from the top claim down."
    )
    facts: dict[str, Any] = {
        "lambda": λ,
        "capacities": {row[0]: None if row[3] == "any" else row[3] for row in rows},
    }
    after = [
        "Under house rules the solver searches for the lowest λ at which the bluffers supply "
        "all the lies that the called claims need."
    ]
    if round.rules.standard:
        domain, (threshold, above) = round.domain, find_threshold(round.domain, capacity)
        name = facts["threshold"] = game.name(threshold)
        after = [
            f"The threshold is {name}: the rolls up to it weigh "
            f"{percent(1 - domain.reaches(threshold + 1))}, more than the {percent(above)} of "
            f"capacity above it. After {name} or more, lies overflow and every claim is called. "
            f"After less, claims up to {name} are trusted, and λ is what claiming {name} brings."
        ]
    headings = "claim", "if trusted", "truths", "capacity", "lies", "called", "a bluff pays"
    columns = [Column(heading, payoff=at in (1, 6)) for at, heading in enumerate(headings)]
    return Lesson([before], columns, rows, after, facts)


def find_threshold(domain: Domain, capacity: Callable[[int, Q], Q | None]) -> tuple[int, Q]:
    """The threshold and the capacity above it, straight from their definition."""
    claim, above = domain.top, ZERO
    while (room := capacity(claim, domain.P_d[claim])) is not None:
        if 1 - domain.reaches(claim) <= above + room:
            break
        claim, above = claim - 1, above + room
    return claim, above
