"""From rules of hands to their public graph."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cache, partial
from itertools import islice
from typing import Any

from games.compiler.rulebook import Guard, unguarded
from games.form import Deal, Pay, Turn
from games.hands.form import HandRules, Reveal, Showdown
from games.hands.graph import CHANCE, END, Matrix, PublicNode
from model.errors import Illegal, Invalid
from model.limits import HANDS, PUBLIC_STATES, PUBLIC_STEPS
from model.numbers import ZERO, Q, total
from model.numerals import exact
from model.progress import track
from model.words import check_names, name_of

NO_CARD = "no card's weight may be below 0, and some card must be possible"


class PublicGraph:
    def __init__(self, rules: HandRules[Any], guard: Guard = unguarded) -> None:
        if len(rules.players) != 2:
            raise Invalid("a game of hands is for two players; write it with view() instead")
        self.rules, self._nodes = rules, dict[Hashable, PublicNode]()
        self._guard, self._asking = guard, list[Any]()  # the call that an error is blamed on
        with guard(lambda: self._asking):
            self.grow()

    def grow(self) -> None:
        self.hands = [
            dict(islice(Deal(self.ask("hands", p)).weights, HANDS.most + 1)) for p in (0, 1)
        ]
        if not all(self.hands):
            raise Invalid("each player needs at least one hand")
        if max(map(len, self.hands)) > HANDS.most:
            raise HANDS.refusal("a game of hands")
        self.names = [[name_of(self.rules.shown(hand)) for hand in each] for each in self.hands]
        for names in self.names:
            check_names("hand", names)
        self.root = self.node(self.ask("opening"), cache(self.deal), depth=0)

    def ask(self, method: str, *arguments: object) -> Any:
        self._asking[:] = method, *arguments
        return getattr(self.rules, method)(*arguments)

    def matrix(self, figure: Callable[[Any, Any], object], *call: object) -> Matrix:
        """A figure for each pair of hands. `call` is what gave the function.

        Equal figures share one object, as there may be a million of them.
        """
        known: dict[object, Q] = {}

        def shared(given: Any) -> Q:
            key = given.as_integer_ratio() if type(given) in (int, Fraction) else exact(given)
            return known[key] if key in known else known.setdefault(key, exact(given))

        with self._guard(lambda: call):
            rows = track(self.hands[0], "Asking the rules", len(self.hands[0]))
            return [[shared(figure(a, b)) for b in self.hands[1]] for a in rows]

    def deal(self) -> Matrix:
        first, second = self.hands
        weights = self.matrix(
            lambda a, b: first[a] * second[b] * self.rules.together(a, b), "together"
        )
        if min(map(min, weights)) < 0 or not (whole := total(map(total, weights))):
            with self._guard(lambda: ["together"]):
                raise Invalid("no weight of a hand may be below 0, and some deal must be possible")
        chances = {weight: weight / whole for weight in set().union(*weights)}
        return [[*map(chances.__getitem__, row)] for row in weights]

    def node(self, state: Hashable, chances: Callable[[], Matrix], depth: int) -> PublicNode:
        if (key := (state, type(state), chances)) not in self._nodes:
            for limit, size in (PUBLIC_STEPS, depth), (PUBLIC_STATES, len(self._nodes)):
                if size > limit.most:
                    raise limit.refusal("a game of hands")
            self._nodes[key] = self.new_node(state, chances, depth + 1)
        return self._nodes[key]

    def new_node(self, state: object, chances: Callable[[], Matrix], depth: int) -> PublicNode:
        step, sizes = self.ask("public_step", state), list(map(len, self.hands))
        if isinstance(step, Turn) and step.player in (0, 1) and step.moves:
            check_names("move", moves := list(map(name_of, step.moves)))
            onward = [self.node(to, chances, depth) for to in step.moves.values()]
            return PublicNode(step.player, moves, onward, sizes, chances)
        if isinstance(step, Reveal) and step.cards:
            check_names("card", cards := [name_of(self.rules.shown(card)) for card in step.cards])
            split = cache(partial(self.split, state, step, chances))
            shares = (partial(lambda at: split()[at], at) for at in range(len(cards)))
            onward = [self.node(to, share, depth) for to, share in zip(step.cards.values(), shares)]
            return PublicNode(CHANCE, cards, onward, sizes, chances)
        if isinstance(step, Showdown) and callable(step.payoff):
            payoffs = partial(self.matrix, step.payoff, "public_step", state)
            return PublicNode(END, (), (), sizes, chances, payoffs, True)
        if (
            isinstance(step, Pay)
            and step.then is None
            and len(step.payoffs) == 2
            and not sum(step.payoffs)
        ):
            won = [[exact(step.payoffs[0])] * sizes[1]] * sizes[0]
            return PublicNode(END, (), (), sizes, chances, lambda: won)
        raise Invalid(
            "public_step() must return a Turn of player 0 or 1, a Reveal, Showdown(function) or "
            "Pay(x, -x); for other payoffs, such as a rake, derive from games.form.Rules"
        )

    def split(
        self, state: object, step: Reveal[Any], chances: Callable[[], Matrix]
    ) -> list[Matrix]:
        """The chances so far, shared out among the cards."""
        weights = [
            self.matrix(partial(step.weight, card), "public_step", state) for card in step.cards
        ]
        shares: list[list[list[Q]]] = [[[] for _ in self.hands[0]] for _ in weights]
        for a, row in enumerate(chances()):
            for b, chance in enumerate(row):
                cards = [each[a][b] if chance else ZERO for each in weights]
                if chance and (min(cards) < 0 or not any(cards)):
                    with self._guard(lambda: ("public_step", state)):
                        raise Illegal(NO_CARD)
                whole = total(cards) or 1
                for share, weight in zip(shares, cards):
                    share[a].append(chance * weight / whole)
        return list(shares)
