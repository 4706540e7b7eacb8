"""Gambit's `.nfg`: a table of payoffs."""

import re
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from formats.gambit import Tokens, braced, quoted, usable, written
from model.errors import Invalid, cite
from model.layer import Payoffs
from model.numbers import ZERO
from model.numerals import number, whole

MOST_STRATEGIES = 100_000


class NormalForm(NamedTuple):
    title: str
    players: Sequence[str]
    strategies: Sequence[Sequence[str]]
    payoffs: Sequence[Payoffs]  # the first player's strategy changes fastest


def read_nfg(text: str) -> NormalForm:
    """Read either form: a plain list of payoffs, or outcomes and a list of their numbers."""
    tokens = Tokens(text)
    with tokens.blaming_the_line():
        title, players = tokens.prologue("NFG", "1")
        sides = [side for _ in tokens.braced() for side in _strategies(tokens)]
        if len(sides) != len(players) or not all(sides) or not players:
            raise Invalid(f"{len(players)} players are named; give each of them some strategies")
        if tokens.at('"'):
            tokens.string()
        cells, seats = prod(map(len, sides)), len(players)
        if tokens.at("{"):
            outcomes = [(ZERO,) * seats]
            outcomes += [each for _ in tokens.braced() for each in _outcome(tokens, seats)]
            words = _flat_list(tokens, cells, "outcome numbers")
            payoffs = [outcomes[whole(word, "an outcome", 0, len(outcomes) - 1)] for word in words]
        else:
            numbers = map(number, _flat_list(tokens, cells * seats, "payoffs"))
            payoffs = list(zip(*[numbers] * seats))
    return NormalForm(title, usable(players), sides, payoffs)


def _strategies(tokens: Tokens) -> Iterator[list[str]]:
    if tokens.at("{"):
        yield usable([tokens.string() for _ in tokens.braced()])
        return
    for word in tokens.take("a number").replace(",", " ").split():
        yield usable([""] * whole(word, "the number of strategies", 1, MOST_STRATEGIES))


def _outcome(tokens: Tokens, seats: int) -> Iterator[Payoffs]:
    if tokens.take("{", "," if tokens.at(",") else "{") == "{":
        tokens.string()
        yield tokens.payoffs(seats)


def _flat_list(tokens: Tokens, needed: int, what: str) -> Iterator[str]:
    """The rest of the file. A comma between digits may be a decimal mark, so it parts nothing."""
    found = sum(len(token.replace(",", " ").split()) for token in tokens.rest)
    doubtful = any(re.search(r"\d,\d", token) for token in tokens.rest)
    if found != needed and not doubtful:
        wanted = f"{needed:,}" if needed < 10**12 else "far more"
        raise Invalid(f"{found:,} {what} follow, but the strategies call for {wanted}")
    while tokens.rest:
        if re.search(r"\d,\d", token := tokens.take("a number")):
            raise Invalid(f"{cite(token)} has a comma; write a decimal point, or a space")
        yield from token.replace(",", " ").split()


def write_nfg(game: NormalForm) -> Iterator[str]:
    """The bare payoff form, as OpenSpiel reads no other. Only the title can name the strategies."""
    names = "; ".join(", ".join(side) for side in game.strategies)
    title = f"{game.title} ({names})" if len(names) < 500 else game.title
    yield f"NFG 1 R {quoted(title)} {braced(game.players)}\n"
    yield f"{{ {' '.join(str(len(side)) for side in game.strategies)} }}\n\n"
    for payoffs in game.payoffs:
        yield " ".join(map(written, payoffs)) + "\n"
