"""A strategy as rows for a spreadsheet, or as JSON for another program."""

import json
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


def check_rows(game: Game, keys: Sequence[Key], what: str = "a spreadsheet") -> None:
    count = 0
    for layer in map(game.layer, keys):
        is_large = layer.size > CSV_ROWS.most
        count += layer.size if is_large else sum(map(len, map(layer.options, range(layer.size))))
        if count > CSV_ROWS.most:
            raise CSV_ROWS.refusal(what)


def kind_of(strategy: Strategy) -> str:
    if strategy.estimated:
        return "estimated"
    if strategy.within:
        return "bounded strategy"
    if strategy.missed:
        return "no equilibrium"
    return "rounded strategy" if strategy.rounded else "exact"


def for_an_engine(strategy: Strategy, keys: Sequence[Key]) -> Iterator[str]:
    """JSON with a line for each decision. A move that is never made is left out."""
    game = strategy.game
    head = {"format": "mia-shell-strategy", "version": 1, "game": game.title}
    about = head | {"players": game.players, "rounded_from": kind_of(strategy)}
    yield f'{json.dumps(about)[:-1]}, "decisions": {{'
    comma = ""
    for key in track(keys, "Exporting", len(keys)):
        for slot, mix in enumerate(strategy.plans[key]):
            chances = {game.name(option): float(chance) for option, chance in mix.items() if chance}
            yield f"{comma}\n{json.dumps(game.address(Decision(key, slot)))}: {json.dumps(chances)}"
            comma = ","
    yield "\n}}\n"


def strategy_rows(strategy: Strategy, keys: Sequence[Key]) -> Iterator[Sequence[str | Q]]:
    """A row for each option: first the common strategy, then where any player's own differs."""
    game = strategy.game
    check_rows(game, keys)
    yield "decision", "option", kind_of(strategy), "decimal"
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
