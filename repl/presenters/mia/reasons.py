"""Why Mia is played as it is: at one decision, and in a whole layer."""

from collections.abc import Callable, Iterator

from analysis.classroom.lesson import Lesson, LessonColumn
from analysis.mia.odds import Odds
from mia import CALL, PASS, TRUST, Claiming, Domain, bids_of, u_ndn
from model.layer import Plan
from model.numbers import ZERO, Q
from model.numerals import percent
from model.strategy import Strategy
from model.value_table import worth_to
from verify import values_of


def about_answer(odds: Odds) -> Iterator[str]:
    if odds.lie is None:
        yield "This strategy never makes that claim here, so there are no odds of a lie to go by."
    else:
        yield f"That claim is a lie {percent(odds.lie)} of the time."
    if odds.break_even is not None:
        even = "Calling is as good as trusting" if PASS in odds.if_lie else "Calling breaks even"
        yield f"{even} when {percent(odds.break_even)} of such claims are lies."
    elif odds.if_lie[CALL] > odds.if_lie[TRUST]:
        yield "Trusting is so costly that calling is right even against the truth."
    else:
        yield "Trusting is worth so much that even a sure lie is not worth calling."


def about_claim(layer: Claiming, plan: Plan, roll: int) -> Iterator[str]:
    honesty = {bid: layer.round.honesty(bid, roll) for bid in bids_of(plan[roll])}
    if any(map(layer.round.blind, honesty)):
        yield "A second roll is as good as anything that this one can claim."
    if lies := [bid for bid, chance in honesty.items() if chance == 0]:
        why = (
            "cannot beat the previous claim"
            if roll < layer.lowest
            else "is too low to be worth telling"
        )
        least, most = (percent(end(layer.call(plan, bid) for bid in lies)) for end in (min, max))
        often = least if least == most else f"{least} to {most}"
        yield f"This roll {why}, so it bluffs, and is called {often} of the time."
    elif all(chance == 1 for chance in honesty.values()):
        yield "The claim is true, so a call costs the caller."


def lesson(layer: Claiming, strategy: Strategy) -> Lesson:
    game, round, plan = strategy.game, layer.round, strategy.plans[layer.key]
    game.afford("explaining")
    mine, theirs = (worth_to(seat, values_of(strategy)) for seat in (0, 1))
    true, false = layer.traffic(plan)

    def capacity(bid: int, truths: Q) -> Q | None:
        trusted, upheld, caught = layer.stakes(bid, theirs)
        return (
            max(ZERO, truths * (trusted - upheld) / (caught - trusted))
            if caught > trusted
            else None
        )

    def bluff(bid: int) -> Q:
        return u_ndn(layer.stakes(bid, mine), layer.call(plan, bid), round.honesty(bid, -1))

    λ = max(map(bluff, layer.bids))
    rows: list[list[str | Q]] = []
    for bid in reversed(layer.bids):
        if true[bid] + false[bid] or not round.blind(bid):
            room = capacity(bid, true[bid])
            figures = true[bid], "any" if room is None else room, false[bid], layer.call(plan, bid)
            rows.append([game.name(bid), layer.stakes(bid, mine).trusted, *figures, bluff(bid)])
    before = (
        f"Each claim is called just often enough to hold a bluff to λ = {game.amount(λ)}. "
        "A claim's capacity is the weight of lies at which calling it and trusting it are "
        "equally good. The low rolls fill the capacities from the top claim down."
    )
    facts: dict[str, object] = {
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
    columns = [LessonColumn(heading, payoff=at in (1, 6)) for at, heading in enumerate(headings)]
    return Lesson([before], columns, rows, after, facts)


def find_threshold(domain: Domain, capacity: Callable[[int, Q], Q | None]) -> tuple[int, Q]:
    """The threshold and the capacity above it, straight from their definition."""
    claim, above = domain.top, ZERO
    while (room := capacity(claim, domain.P_d[claim])) is not None:
        if 1 - domain.reaches(claim) <= above + room:
            break
        claim, above = claim - 1, above + room
    return claim, above
