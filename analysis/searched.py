"""What a search has found at one decision, in figures and in words."""

from fractions import Fraction

from model.errors import listing
from model.layer import Decision, Option, Place
from model.numbers import Q
from model.strategy import Strategy
from solvers.search.searcher import Finding, Prospect
from solvers.search.strategy import Searching

BLIND = "No state was found that fits all that the player has seen, so the move is random."


def finding_at(
    strategy: Strategy, place: Place, decision: Decision, also: Option | None = None
) -> Finding:
    assert isinstance(strategy, Searching)
    return strategy.finding(place, decision, also)


def rounded(figure: float) -> Q:
    return Q(Fraction(f"{figure:.4g}"))


def is_clearly_worse(one: Prospect, best: Prospect) -> bool:
    """Whether a move falls short by more than chance would explain; False if that is unknown."""
    if one.margin is None or best.margin is None:
        return False
    return bool(best.mean - one.mean > (one.margin**2 + best.margin**2) ** 0.5)


def explained_search(
    strategy: Strategy, place: Place, decision: Decision
) -> tuple[dict[Option, Q], None, list[str]]:
    game, found = strategy.game, finding_at(strategy, place, decision)
    payoffs = {move: rounded(each.mean) for move, each in found.prospects.items()}
    if not payoffs:
        return {}, None, [BLIND if found.is_blind else "There is no other option."]
    if found.reasons:
        return payoffs, None, [" ".join(found.reasons)]
    if found.is_pooled:
        return payoffs, None, ["The mix was learned by playing sampled games against itself."]
    (move,), prospects = found.mix, found.prospects
    rivals = [
        x for x in prospects if x != move and not is_clearly_worse(prospects[x], prospects[move])
    ]
    reason = f"In the search {game.spoken(decision, move)} did best"
    if rivals:
        names = listing((game.spoken(decision, each) for each in rivals), most=6)
        return payoffs, None, [f"{reason}, but {names} may be as good."]
    return payoffs, None, [f"{reason}, by more than luck would explain."]
