"""One mix: reading it, checking it, naming it and rounding it."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import TypeVar

from model.errors import Illegal, cite
from model.game import Game
from model.layer import Decision, Layer, Mix, Option
from model.numbers import ONE, ZERO, Q, digits, shared, total
from model.numerals import decimal, probability

T = TypeVar("T")


def check_mix(game: Game, layer: Layer, slot: int, mix: Mix) -> None:
    """Refuse anything but an exact distribution over legal options."""
    options, found, fault = layer.options(slot), ZERO, ""
    for option, chance in mix.items():
        if option not in options:
            fault = f"the option {cite(option)} is not legal; drop it"
        elif type(chance) is not Q or chance < ZERO:
            fault = f"{cite(chance)} is no exact probability; give a fraction from 0 to 1"
        else:
            found += chance
    if not fault and found != ONE:
        shown = str(found) if digits(found) < 15 else f"about {decimal(found, 10)}"
        fault = f"the probabilities sum to {shown}; make them sum to 1"
    if fault:
        raise Illegal(f"at '{game.address(Decision(layer.key, slot))}' {fault}")


def read_mix(
    game: Game, decision: Decision, chances: Iterable[tuple[object, object]], *, fill: bool = False
) -> Mix:
    """A mix from names and chances. With `fill`, a sole option that is left out gets the rest."""
    layer, mix = game.layer(decision.layer), dict[Option, Q]()
    for name, chance in chances:
        option = game.read_option(decision, str(name))
        if option in mix:
            raise Illegal(f"the option {cite(name)} is given twice; keep one")
        mix[option] = probability(chance)
    options = layer.options(decision.slot)
    if fill and mix and len(options) == len(mix) + 1:
        (other,) = set(options) - set(mix)
        mix[other] = max(ZERO, 1 - total(mix.values()))
    check_mix(game, layer, decision.slot, mix)
    return {option: chance for option, chance in mix.items() if chance}


def named(game: Game, mix: Mix) -> dict[str, Q]:
    return {game.name(option): chance for option, chance in mix.items() if chance}


def distance(one: Mapping[T, Q], other: Mapping[T, Q]) -> Q:
    """The total variation distance: how often two mixes must choose differently."""
    return 1 - total(min(chance, other.get(option, ZERO)) for option, chance in one.items())


def in_proportion(weights: Mapping[T, Q]) -> dict[T, Q]:
    whole = total(weights.values())
    return {option: weight / whole for option, weight in weights.items() if weight}


def round_relatively(mix: Mix, places: int) -> Mix:
    """The mix in decimals, with so many places of even its smallest chance."""
    if len(mix) == 1:
        return mix
    zeros = len(str(int(1 / min(filter(None, mix.values()))))) - 1
    return round_mix(mix, 10 ** (places + zeros))


def round_mix(mix: Mix, parts: int) -> Mix:
    """The mix in multiples of 1/parts, with the remainder on its largest entry."""
    shares = {option: round(chance * parts) for option, chance in mix.items()}
    while spare := parts - sum(shares.values()):
        largest = max(shares, key=lambda option: (shares[option], mix[option]))
        shares[largest] = max(0, shares[largest] + spare)
    return {option: shared(share, parts) for option, share in shares.items() if share}


def supports(moves: Sequence[T]) -> list[tuple[T, ...]]:
    """Every choice of the moves in use, the fewest first."""
    return [some for count in range(len(moves)) for some in combinations(moves, count + 1)]
