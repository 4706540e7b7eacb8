"""Gambit's two formats: `.nfg` for a table of payoffs, `.efg` for a game tree."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from math import prod
from typing import NamedTuple

from model.errors import Invalid, MiaError, cite, located
from model.layer import Payoffs
from model.numbers import ZERO, Q, number, whole

MOST_STRATEGIES = 100_000
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}"]|[^\s{}",]+', re.DOTALL)


class NormalForm(NamedTuple):
    title: str
    players: Sequence[str]
    strategies: Sequence[Sequence[str]]
    payoffs: Sequence[Payoffs]  # the first player's strategy changes fastest


class Node(NamedTuple):
    """A node of a tree, which is a list of these with each parent before its children."""

    seat: int | None = None  # None for chance and for a leaf
    knowledge: Hashable = None  # the same for nodes that their player cannot tell apart
    actions: Sequence[str] = ()
    numbers: Sequence[Q] = ()  # the chances of the actions, or a leaf's payoffs


def is_nfg(text: str) -> bool:
    return re.match(r"\s*[NE]FG\s+\d", text, re.IGNORECASE) is not None


class _Tokens:
    def __init__(self, text: str) -> None:
        self.text = text
        self.rest = list(_TOKEN.finditer(text))[::-1]
        self.offset = 0

    def at(self, start: str) -> bool:
        return bool(self.rest) and self.rest[-1][0].startswith(start)

    def take(self, what: str, start: str = "") -> str:
        if not self.rest:
            raise Invalid(f"the file ends where {what} should come; is it cut short?")
        match = self.rest.pop()
        self.offset = match.start()
        if not match[0].upper().startswith(start) or match[0] == '"':
            raise Invalid(f"expected {what} but found {cite(match[0])}; mend that line")
        return match[0]

    def string(self) -> str:
        return re.sub(r"\\(.)", r"\1", self.take("a quoted name", '"')[1:-1])

    def braced(self) -> Iterator[None]:
        """Yields once for each item between a pair of braces."""
        self.take("{", "{")
        while not self.at("}"):
            yield
        self.take("}")


def read_nfg(text: str) -> NormalForm:
    """Read either form: a plain list of payoffs, or outcomes and a list of their numbers."""
    tokens = _Tokens(text)
    try:
        return _read_nfg(tokens)
    except MiaError:
        with located(f"line {len(text[: tokens.offset + 1].splitlines())}"):
            raise


def _read_nfg(tokens: _Tokens) -> NormalForm:
    tokens.take("NFG (a game tree cannot be loaded)", "NFG")
    tokens.take("version 1", "1")
    tokens.take("R", "D" if tokens.at("D") else "R")
    title = tokens.string()
    players = [tokens.string() for _ in tokens.braced()]
    sides = [_read_strategies(tokens) for _ in tokens.braced()]
    if len(sides) != len(players) or not all(sides) or not players:
        raise Invalid(f"{len(players)} players are named; give each of them some strategies")
    if tokens.at('"'):
        tokens.string()
    cells, seats = prod(map(len, sides)), len(players)
    if tokens.at("{"):
        outcomes = [(ZERO,) * seats, *(_read_outcome(tokens, seats) for _ in tokens.braced())]
        _check_count(tokens, cells, "outcome numbers")
        payoffs = [
            outcomes[whole(tokens.take("a number"), "an outcome", 0, len(outcomes) - 1)]
            for _ in range(cells)
        ]
    else:
        _check_count(tokens, cells * seats, "payoffs")
        payoffs = [tuple(number(tokens.take("a payoff")) for _ in players) for _ in range(cells)]
    return NormalForm(title, players, [list(map(str, side)) for side in sides], payoffs)


def _read_strategies(tokens: _Tokens) -> Sequence[object]:
    if tokens.at("{"):
        return [tokens.string() for _ in tokens.braced()]
    count = whole(tokens.take("a number"), "the number of strategies", 1, MOST_STRATEGIES)
    return range(1, count + 1)


def _read_outcome(tokens: _Tokens, seats: int) -> Payoffs:
    tokens.take("{", "{")
    tokens.string()
    payoffs = []
    while not tokens.at("}"):
        payoffs.append(number(tokens.take("a payoff")))
    tokens.take("}")
    if len(payoffs) != seats:
        raise Invalid(
            f"an outcome has {len(payoffs)} payoffs; give one for each of {seats} players"
        )
    return tuple(payoffs)


def _check_count(tokens: _Tokens, needed: int, what: str) -> None:
    if len(tokens.rest) != needed:
        wanted = f"{needed:,}" if needed < 10**12 else "far more"
        raise Invalid(f"{len(tokens.rest):,} {what} follow, but the strategies call for {wanted}")


def write_nfg(game: NormalForm) -> Iterator[str]:
    """The bare payoff form, as OpenSpiel reads no other. Only the title can name the strategies."""
    names = "; ".join(", ".join(side) for side in game.strategies)
    title = f"{game.title} ({names})" if len(names) < 500 else game.title
    yield f"NFG 1 R {_quoted(title)} {_labels(game.players)}\n"
    yield f"{{ {' '.join(str(len(side)) for side in game.strategies)} }}\n\n"
    for payoffs in game.payoffs:
        yield " ".join(map(str, payoffs)) + "\n"


def write_efg(title: str, players: Sequence[str], tree: Iterable[Node]) -> Iterator[str]:
    yield f'EFG 2 R {_quoted(title)} {_labels(players)}\n""\n\n'
    information_sets: list[dict[Hashable, int]] = [{} for _ in players]
    draws = leaves = 0
    for node in tree:
        if not node.actions:
            leaves += 1
            yield f't "" {leaves} "end {leaves}" {{ {" ".join(map(str, node.numbers))} }}\n'
        elif node.seat is None:
            draws += 1
            branches = (f"{name} {p}" for name, p in zip(_unique(node.actions), node.numbers))
            yield f'c "" {draws} "" {{ {" ".join(branches)} }} 0\n'
        else:
            known = information_sets[node.seat]
            index = known.setdefault(node.knowledge, len(known) + 1)
            name = f'"{node.seat + 1}.{index}"'
            yield f'p "" {node.seat + 1} {index} {name} {_labels(node.actions)} 0\n'


def _quoted(text: str) -> str:
    """Both readers want plain ASCII, and differ on escapes."""
    return '"' + (" ".join(re.sub(r'[^ -~]|["\\{}]', "_", text).split()) or "_") + '"'


def _unique(names: Sequence[str]) -> list[str]:
    labels = list(map(_quoted, names))
    if len(set(labels)) < len(labels):
        return [_quoted(f"{index} {name}") for index, name in enumerate(names, 1)]
    return labels


def _labels(names: Sequence[str]) -> str:
    return f"{{ {' '.join(_unique(names))} }}"
