"""Solve a game by backward induction over its layers.

A layer's value depends only on the layers that it leads to. So we solve the last layer first, and
give each solver the values of those after it. Layers that lead to each other are solved together.
`solvers/__init__.py` says which solver takes which kind of layer.

Standard Mia skips that walk. Its whole strategy follows from one pass down the claims: see
`solvers/mia/greedy.py`, which is the best solver to read first.

Floats may propose a large game's plans in one go, which the verifier then checks in fractions.

Answers are exact until a probability needs more than 2,000 digits. From there on the values are
cut short, and at the end the strategy is rounded and checked by the verifier.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from operator import sub

from model.errors import Illegal, TooLarge, Unsolved, cite
from model.game import Game
from model.layer import Decision, Key, Layer, Mix, Option, Payoffs, Plan
from model.limits import Need
from model.memory import collecting_rarely
from model.mixes import round_mix
from model.numbers import ONE, ZERO, Q, rounded_up
from model.numerals import decimal
from model.numerals import exact as exact_number
from model.progress import track
from model.sparse import copy_of, listed_slots
from model.strategy import Plans, Strategy
from solvers import APPROXIMATORS, ENUMERATORS, SOLVERS, solve_with
from solvers.equilibria import Enumeration
from solvers.loops import LOOP_SOLVERS, PROPOSERS
from solvers.mia import greedy
from solvers.solution import MOST_DIGITS, ROUNDED_PLACES, Solution, Stage, shortened
from verify import PLACES, Report, confirmed, credibility, values_of, verify

LONGEST_CHAIN = 30  # `within` is shared out among the layers; without loops among this many at most
NEAR = Q(1, 20)  # of the range of payoffs: play that gives away more is no answer
RECENT = 500  # layers whose plans are not rounded yet, as a solver may build on them
LONGEST_VALUE = 6_000  # digits; a game whose moves are all sure is only rounded for its values
MOST_UNHURRIED = 100_000  # layers, up to which such values are kept even if `within` is given
LEAST_IN_FLOATS = 10_000  # layers; fewer take fractions only seconds
FLOAT_GAP = Q(1, 10**10)  # which floats keep to with room to spare
TOO_LONG = Q(10**MOST_DIGITS).numerator


@collecting_rarely()
def solve(game: Game, pick: int | None = None, within: object = 0) -> Strategy:
    """An equilibrium in every layer: exact, unless that takes too many digits.

    With `pick`, the first layer plays that one of its listed equilibria, counted from 1. With
    `within`, slow methods stop once no player can gain more than that.
    """
    if (tolerance := exact_number(within)) < 0:
        raise Illegal("a tolerance cannot be below 0; try within=0.001")
    game = game.listed()
    if pick is None and greedy.accepts(game):
        strategy = greedy.solve(game)
        strategy.sole = game.is_constant_sum
        return strategy
    if pick is not None or game.has_ban:
        return walk(game, pick, tolerance)
    return in_one_go(game, tolerance) or in_floats(game, tolerance) or walk(game, None, tolerance)


def in_one_go(game: Game, within: Q) -> Strategy | None:
    """Plans that floats propose for the whole game, if fractions then confirm them."""
    if not (propose := PROPOSERS.first_for(game)) or not (proposal := propose(game)):
        return None
    (plans, sole), tried = proposal, set[object]()

    def mend(better: dict[Decision, Option]) -> bool:
        """Floats miss the smallest gains. Give up if the same ones come again."""
        plans.update({decision.layer: [{move: ONE}] for decision, move in better.items()})
        is_new = (moves := frozenset(better.items())) not in tried
        tried.add(moves)
        return bool(better) and is_new

    is_hurried = within and game.count > MOST_UNHURRIED
    if not (report := confirmed(game, plans, PLACES if is_hurried else LONGEST_VALUE, mend)):
        return None
    strategy = Strategy(game, plans, report.values, rounded=report.gap > 0)
    strategy.sole, strategy.credible, strategy.proof = sole, True, report
    return strategy


def in_floats(game: Game, within: Q) -> Strategy | None:
    """Plans that floats find for a large game, if the verifier then bounds their gap as asked."""
    if game.count < LEAST_IN_FLOATS or within < FLOAT_GAP:
        return None
    if not (approximate := APPROXIMATORS.first_for(game)):
        return None
    game.afford("solving", Need.SOLVING)
    if not (plans := approximate(game)):
        return None
    strategy = checked_rounding(game, plans, [], within)
    strategy.sole, strategy.credible = False, True
    return None if strategy.missed or (strategy.within or ZERO) > within else strategy


def walk(game: Game, pick: int | None = None, within: Q = ZERO) -> Strategy:
    game.afford("solving", Need.SOLVING)
    solved: dict[Key, Solution] = {}
    values: dict[Key, Payoffs] = {}
    exact, unrounded = True, list[Key]()
    stages = sum(1 for _ in game.stages()) if within and game.rules_of_loops() else 0
    within_stage = within / max(min(game.count, LONGEST_CHAIN), stages)
    for keys in track(game.stages(), "Solving", game.count if game.count > 1 else 0, weigh=len):
        stage = Stage(game, list(map(game.layer, keys)), values, solved, exact, within_stage)
        if pick is not None and game.start in keys:
            found = {keys[0]: picked(stage, pick)}
        else:
            found = dict(zip(keys, solve_stage(stage)))
        solved |= found
        if exact and not all(each.exact and is_short(each.plan) for each in found.values()):
            # Exactness ends here. The memos go too, as they hold long numbers.
            found = {key: each._replace(memo=None) for key, each in solved.items()}
            exact = False
            solved |= found
        for key, each in found.items():
            values[key] = each.values if exact else tuple(map(shortened, each.values))
        if not exact:
            unrounded += found
        if len(unrounded) > 2 * RECENT:
            round_plans(solved, unrounded[:-RECENT])
            del unrounded[:-RECENT]
    round_plans(solved, unrounded)
    plans = {key: solution.plan for key, solution in solved.items()}
    contested = [key for key, solution in solved.items() if solution.contested]
    sole = game.is_constant_sum or all(solution.sole for solution in solved.values())
    unattained = any(solution.unattained for solution in solved.values())
    credible = {solution.credible for solution in solved.values()}
    if exact:
        strategy = Strategy(game, plans, values, contested=contested)
    else:
        close = all(solution.close for solution in solved.values())
        values.clear()
        solved.clear()
        strategy = checked_rounding(game, plans, contested, None if close else within)
    strategy.sole, strategy.credible = sole, False not in credible
    strategy.unattained = unattained and strategy.rounded and not strategy.missed
    if None in credible:
        strategy.credible = is_credible(strategy)
    return strategy


def is_credible(strategy: Strategy) -> bool | None:
    """None if the strategy is no equilibrium, or the game is too large to tell."""
    with suppress(TooLarge):
        if not (strategy.within or strategy.missed):
            strategy.game.afford("verify credible", Need.OPTIONS)
            report = strategy.proof or verify(strategy.game, strategy)
            assert isinstance(report, Report)
            return not credibility(strategy, report).threats
    return None


def solve_stage(stage: Stage[Layer]) -> list[Solution]:
    if stage.game.loop_of(key := stage.layer.key):
        return solve_with(LOOP_SOLVERS, stage)
    if stage.layer.again:
        raise Unsolved(
            f"no solver takes layer {cite(stage.game.label(key))}, as it has `again` but play "
            "cannot come back to it; drop that, or give the layers of its loop one stage"
        )
    return solve_with(SOLVERS, stage)


def picked(stage: Stage[Layer], pick: int) -> Solution:
    if stage.game.loop_of(stage.layer.key) and not stage.layer.repeats_in_place:
        raise Illegal(
            "play can come back to the start, so its equilibria hang together; drop pick="
        )
    found = equilibria(stage).equilibria
    if not 1 <= pick <= len(found):
        raise Illegal(f"there is no equilibrium {pick}; 'get equilibria' lists {len(found):,}")
    return found[pick - 1].solution()._replace(contested=len(found) > 1)


def equilibria(stage: Stage[Layer]) -> Enumeration:
    return ENUMERATORS[stage.layer](stage)


def equilibria_of(game: Game, key: Key, solved: Callable[[], Strategy]) -> Enumeration:
    return equilibria(stage_at(game, key, solved))


def stage_at(game: Game, key: Key, solved: Callable[[], Strategy]) -> Stage[Layer]:
    """One layer as a stage. `solved` gives the later play, and is only called if there is any."""
    if game.count == 1 and not game.loop_of(key):
        return Stage(game, [game.layer(key)], {})
    strategy = solved()
    return Stage(game, [game.layer(key)], values_of(strategy), exact=not strategy.rounded)


def is_short(plan: Plan) -> bool:
    return all(
        chance.denominator < TOO_LONG for at in listed_slots(plan) for chance in plan[at].values()
    )


def round_plans(solved: dict[Key, Solution], keys: list[Key]) -> None:
    """Put these plans in short decimals, and let go of the long numbers, which fill the memory."""
    parts, known, copies = 10**ROUNDED_PLACES, dict[int, Mix](), dict[object, Mix]()

    def short(mix: Mix) -> Mix:
        """The rounded mix. Equal ones share one object, to save memory."""
        if id(mix) not in known:
            rounded = round_mix(mix, parts)
            known[id(mix)] = copies.setdefault((*rounded.items(),), rounded)
        return known[id(mix)]

    for key in keys:
        plan = solved[key].plan
        if not solved[key].is_rounded:
            plan = copy_of(plan, lambda mix: short(mix) if len(mix) > 1 else mix)
        solved[key] = solved[key]._replace(plan=plan, values=(), memo=None)


def checked_rounding(game: Game, plans: Plans, contested: list[Key], within: Q | None) -> Strategy:
    """A strategy of rounded plans, with the verifier's report on what it gives away.

    `within` is None if the plans were an equilibrium before rounding; then the gap must be next to
    nothing. Otherwise `within` is the tolerance asked for, or 0 if none, and the answer is bounded
    if it keeps to that or is `NEAR`.
    """
    report, missed = verify(game, Strategy(game, plans, rounded=True)), None
    if report.verdict == "exploitable":
        if within is None:
            raise Unsolved(
                f"the exact answer is too long, and rounding it gives away {decimal(report.gap)}; "
                "use smaller or simpler numbers in the game"
            )
        if report.gap <= within:
            report.within = within
        elif any(report.gap <= NEAR * span for span in ranges_of_payoffs(report)):
            report.within = rounded_up(report.gap)
        else:
            missed = report.gap
    strategy = Strategy(
        game,
        plans,
        report.values,
        rounded=report.gap > 0,
        contested=contested,
        within=report.within,
    )
    strategy.proof, strategy.missed = report, missed
    return strategy


def ranges_of_payoffs(report: Report) -> Iterator[Q]:
    """The widest range of one seat's payoffs, as more and more of the game is looked at."""
    game, keys = report.game, report.game.layers()
    figures = ([report.values[key], report.bests[key]] for key in keys)
    ends = ([to.payoffs for to in game.layer(key).outcomes() if to.over] for key in keys)
    endless = ([game.endless_payoffs(key)] for key in keys if game.loop_of(key))
    least = most = report.values[game.start]
    for found in chain(figures, ends, endless):
        least, most = tuple(map(min, zip(least, *found))), tuple(map(max, zip(most, *found)))
        yield max(map(sub, most, least))
