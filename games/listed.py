"""A game whose layers are all known when it is loaded."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Generic, TypeVar

from games.loops import components, end_components
from model.errors import Illegal, cite, listing
from model.game import Game, Recipe
from model.layer import Key, Layer, Lottery, Option, Payoffs
from model.numbers import ONE
from model.words import check_names

L = TypeVar("L", bound=Layer)
MOST_WAYS = 40_000  # to play a layer, in the search for payments without end


class ListedGame(Game, Generic[L]):
    """The layers come last to first, so the game starts at the last of them."""

    def __init__(
        self,
        title: str,
        players: Sequence[str],
        layers: Sequence[L] | Mapping[Key, L],
        recipe: Recipe,
    ) -> None:
        check_names("player", players)
        self.title, self.players, self.recipe = title, players, recipe
        self.by_key = layers if isinstance(layers, Mapping) else {x.key: x for x in layers}
        (self.start,) = deque(self.by_key, maxlen=1)
        self.count, self._loops = len(layers), {}
        self._stages: list[list[Key]] = []  # only if there are loops

    def stages(self) -> Iterator[Sequence[Key]]:
        return iter(self._stages) if self._stages else ([key] for key in self.by_key)

    def layer(self, key: Key) -> L:
        return self.by_key[key]

    @property
    def has_loops(self) -> bool:
        return bool(self._loops)

    def onward(self, key: Key) -> Iterable[Key]:
        return [to.layer for to in self.layer(key).outcomes() if not to.over]

    def allow_loops(self, endless: Payoffs, may_pay: bool = True) -> None:
        """Find the loops, if layers may lead to any other and not just to those listed earlier."""
        self.endless, loops = endless, dict[Key, Sequence[Key]]()
        self._stages = self.find_stages()
        for stage in self._stages:
            if stage[1:] or stage[0] in self.onward(stage[0]):
                loops |= dict.fromkeys(stage, stage)
                if may_pay:
                    self._check_payments(stage)
        self._loops = loops

    def find_stages(self) -> list[list[Key]]:
        stages = components([self.start, *self.by_key], self.onward)
        return sorted(stages, key=lambda stage: stage[-1] == self.start)

    def _check_payments(self, stage: Sequence[Key]) -> None:
        """Refuse a loop that the players can stay in for ever, while payments are made."""
        ways = {key: list(ways_to_play(self.layer(key))) for key in stage}

        def destinations(key: Key) -> Iterator[set[Key]]:
            return ({to.layer for to in way} for way in ways[key])

        for inside in end_components(stage, destinations):
            for key in filter(inside.__contains__, stage):
                staying = (way for way in ways[key] if all(to.layer in inside for to in way))
                if any(any(to.payoffs) for way in staying for to in way):
                    raise endless_payments(cite(self.label(key)))

    def rules_of_loops(self) -> list[str]:
        if not self._loops:
            return []
        endless = self.endless_payoffs(self.start)
        pays = listing((f"{x} to {name}" for name, x in zip(self.players, endless)), "and")
        return [
            f"Play can come back to a state. A game that never ends pays {pays}. "
            "A strategy here depends only on the state."
        ]


def ways_to_play(layer: Layer) -> Iterator[Lottery]:
    """Where each pure plan leads. With too many, endless payments are left to the verifier."""
    options = [layer.options(slot) for slot in range(layer.size)]
    if prod(map(len, options)) <= MOST_WAYS:
        for picks in product(*options):
            yield layer.flow([{pick: ONE} for pick in picks])


def endless_payments(where: str) -> Illegal:
    return Illegal(
        f"payments at {where} can add up without end; give each round a chance to end the game"
    )


def by_number(options: Sequence[Option], word: str) -> str:
    """A label stands for itself, and any other number for the option in that place."""
    numbers = {str(at): str(option) for at, option in enumerate(options, 1)}
    return word if word in options else numbers.get(word, word)
