"""A strategy as rows for a spreadsheet."""

from collections.abc import Iterator, Sequence

from model.game import Game
from model.layer import Decision, Key
from model.limits import CSV_ROWS
from model.numbers import ZERO, Q
from model.numerals import in_decimals
from model.progress import track
from model.registry import released_names
from model.strategy import Strategy
from model.words import quote


def check_rows(game: Game, keys: Sequence[Key]) -> None:
    count = 0
    for layer in map(game.layer, keys):
        count += sum(len(layer.options(slot)) for slot in range(layer.size))
        if count > CSV_ROWS.most:
            raise CSV_ROWS.refusal("a spreadsheet")


def strategy_rows(strategy: Strategy, keys: Sequence[Key]) -> Iterator[Sequence[str | Q]]:
    """A row for each option: first the common strategy, then where any player's own differs."""
    game = strategy.game
    check_rows(game, keys)
    if strategy.estimated:
        kind = "estimated"
    elif strategy.within:
        kind = "bounded strategy"
    elif strategy.missed:
        kind = "no equilibrium"
    else:
        kind = "rounded strategy" if strategy.rounded else "exact"
    yield "decision", "option", kind, "decimal"
    whose = {f" {quote(f'for={game.players[who]}')}": own for who, own in strategy.own.items()}
    for suffix, plans in {"": strategy.plans, **whose}.items():
        for key in track(keys, "Exporting", len(keys)):
            layer = game.layer(key)
            for slot, (mix, common) in enumerate(zip(plans[key], strategy.plans[key])):
                if suffix and mix == common:
                    continue
                address = game.address(Decision(key, slot)) + suffix
                for option in layer.options(slot):
                    chance = mix.get(option, ZERO)
                    yield address, game.name(option), chance, in_decimals(chance)


__getattr__ = released_names(__name__)
