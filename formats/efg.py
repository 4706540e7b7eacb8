"""Gambit's `.efg`: a game tree, as a list of nodes with each parent before its children."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from formats.gambit import Tokens, braced, distinct, quoted, usable, written
from model.errors import Invalid, cite
from model.layer import Payoffs
from model.numbers import Q, total
from model.numerals import probability, whole

LARGEST_NUMBER = 10**12  # of an information set or an outcome
ROUNDING = Q(1, 10**5)  # chances that miss 1 by no more than this were cut short, as 0.333333 is


class EfgNode(NamedTuple):
    seat: int | None = None  # None for chance and for a leaf
    information_set: Hashable = None  # the same for nodes that their player cannot tell apart
    label: str = ""  # of that set
    actions: Sequence[str] = ()
    chances: Sequence[Q] = ()
    payoffs: Payoffs = ()


class ExtensiveForm(NamedTuple):
    title: str
    players: Sequence[str]
    comment: str
    nodes: Sequence[EfgNode]
    notes: Sequence[str]


def read_efg(text: str) -> ExtensiveForm:
    tokens = Tokens(text)
    with tokens.blaming_the_line():
        title, players = tokens.prologue("EFG", "2")
        if not players:
            raise Invalid("no player is named; name at least one")
        reader, nodes, awaited = _Reader(tokens, len(players)), [], 1
        comment = reader.maybe_string()
        while awaited:
            nodes.append(reader.node())
            awaited += len(nodes[-1].actions) - 1
        if tokens.rest:
            raise Invalid(f"{cite(tokens.take('more'))} comes after the tree is whole; remove it")
    return ExtensiveForm(title, usable(players), comment, nodes, reader.notes[:1])


class _Reader:
    """Reads nodes. It remembers information sets and outcomes, which need only be given once."""

    def __init__(self, tokens: Tokens, players: int) -> None:
        self.tokens, self.players = tokens, players
        # Each way in which a set was described, and how many tokens had been taken by then
        self.sets: dict[tuple[int | None, int], list[tuple[EfgNode, int]]] = {}
        self.outcomes: dict[int, Payoffs] = {0: ()}
        self.notes: list[str] = []

    def maybe_string(self) -> str:
        return self.tokens.string() if self.tokens.at('"') else ""

    def count(self, what: str, lowest: int = 0, highest: int = LARGEST_NUMBER) -> int:
        word = self.tokens.take(what)
        if word.isascii() and word.isdigit() and len(word) < 13 and lowest <= int(word) <= highest:
            return int(word)  # far quicker, over a million nodes
        return whole(word, what, lowest, highest)

    def node(self) -> EfgNode:
        kind = self.tokens.take("a node").lower()
        if kind not in ("c", "p", "t"):
            raise Invalid(f"expected a node (c, p or t) but found {cite(kind)}; mend that line")
        self.maybe_string()
        seat = self.count("the player", 1, self.players) - 1 if kind == "p" else None
        node = EfgNode() if kind == "t" else self.information_set(seat)
        payoffs = self.outcome()
        return node._replace(payoffs=payoffs) if payoffs else node

    def information_set(self, seat: int | None) -> EfgNode:
        index, label = self.count("an information set"), self.maybe_string()
        start, actions, chances = self.tokens.taken, [], []
        for _ in self.tokens.braced() if self.tokens.at("{") else ():
            actions.append(self.tokens.string())
            if seat is None:
                chances.append(probability(self.tokens.take("a chance").removesuffix(",")))
        node = EfgNode(seat, index, label, actions, chances and self.summing_to_one(chances))
        mentions = self.sets.setdefault((seat, index), [])
        if not (mentions or actions):
            raise Invalid(f"information set {index} has no actions; list them in braces")
        if all(node != known for known, _ in mentions):
            for known, place in mentions:
                if difference := disagreement(known, node):
                    raise Invalid(
                        f"information set {index} has {difference} in line "
                        f"{self.tokens.line_of(place)}; make them agree, or use a new number"
                    )
            mentions.append((node, start))
        return mentions[0][0]

    def summing_to_one(self, chances: list[Q]) -> list[Q]:
        if (found := total(chances)) == 1:
            return chances
        if abs(found - 1) > ROUNDING:
            raise Invalid(f"the chances sum to {cite(found)}; make them sum to 1")
        self.notes.append(f"Chances that sum to {written(found)} are scaled up or down to 1.")
        return [chance / found for chance in chances]

    def outcome(self) -> Payoffs:
        index = self.count("an outcome")
        self.maybe_string()
        if self.tokens.at("{"):
            self.tokens.take("{")
            payoffs = self.tokens.payoffs(self.players)
            if self.outcomes.setdefault(index, payoffs) != payoffs and (index or any(payoffs)):
                raise Invalid(
                    f"outcome {index} had other payoffs before; give this one a new number"
                )
        if index not in self.outcomes:
            raise Invalid(f"outcome {index} has no payoffs; list them in braces")
        return self.outcomes[index]


def disagreement(known: EfgNode, node: EfgNode) -> str | None:
    """How a later mention of an information set differs. What it leaves out cannot differ."""
    if known.label and node.label and known.label != node.label:
        return f"the label {cite(node.label)} here, but {cite(known.label)}"
    if not (known.actions and node.actions):
        return None
    renamed = any(a and b and a != b for a, b in zip(known.actions, node.actions))
    if renamed or len(known.actions) != len(node.actions):
        here, there = (cite(", ".join(each.actions)) for each in (node, known))
        return f"the moves {here} here, but {there}"
    return "other chances here than" if known.chances != node.chances else None


def write_efg(title: str, players: Sequence[str], tree: Iterable[EfgNode]) -> Iterator[str]:
    yield f'EFG 2 R {quoted(title)} {braced(players)}\n""\n\n'
    information_sets: list[dict[Hashable, int]] = [{} for _ in players]
    draws = leaves = 0
    for node in tree:
        if not node.actions:
            leaves += 1
            yield f't "" {leaves} "end {leaves}" {{ {" ".join(map(written, node.payoffs))} }}\n'
        elif node.seat is None:
            draws += 1
            branches = (
                f"{name} {written(p)}" for name, p in zip(distinct(node.actions), node.chances)
            )
            yield f'c "" {draws} "" {{ {" ".join(branches)} }} 0\n'
        else:
            known = information_sets[node.seat]
            index = known.setdefault(node.information_set, len(known) + 1)
            name = quoted(node.label or f"{node.seat + 1}.{index}")
            yield f'p "" {node.seat + 1} {index} {name} {braced(node.actions)} 0\n'
