"""A game whose layers are all built when it is loaded."""

from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

from model.game import Game, Recipe
from model.layer import Key, Layer, Option
from model.words import check_names

L = TypeVar("L", bound=Layer)


class ListedGame(Game, Generic[L]):
    """The layers come last to first, so the game starts at the last of them."""

    def __init__(
        self, title: str, players: Sequence[str], layers: Sequence[L], recipe: Recipe
    ) -> None:
        check_names("player", players)
        self.title, self.players, self.recipe = title, players, recipe
        self.by_key = {layer.key: layer for layer in layers}
        self.start, self.count = layers[-1].key, len(layers)

    def stages(self) -> Iterator[Sequence[Key]]:
        return ([key] for key in self.by_key)

    def layer(self, key: Key) -> L:
        return self.by_key[key]


def by_number(options: Sequence[Option], word: str) -> str:
    """A label stands for itself, and any other number for the option in that place."""
    numbers = {str(at): str(option) for at, option in enumerate(options, 1)}
    return word if word in options else numbers.get(word, word)
