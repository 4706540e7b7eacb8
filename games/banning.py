"""A game in which a move is banned, wherever its player has another.

A game in Python is compiled again from rules without the move, so that it keeps its quick solvers,
or its search. Any other has its layers wrapped.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cache, cached_property, partial
from typing import Any, TypeVar

from games.compiler.class_form import compiled
from games.compiler.rulebook import Rulebook
from games.form import Rules, Turn
from games.hands.form import HandRules
from model.game import Game
from model.layer import Decision, Layer, Lottery, NextStep, Option, Past, Simultaneous
from model.limits import Need
from model.tree import information_sets
from model.words import name_of, plain

T = TypeVar("T")
Allowed = Callable[[int, Sequence[T]], Sequence[T]]  # given a seat and its moves


def without(game: Game, move: str, player: int | None = None) -> Game:
    """If seats move, the ban is for everyone."""

    def allowed(name: Callable[[T], str], seat: int, moves: Sequence[T]) -> Sequence[T]:
        if player not in (None, seat):
            return moves
        return [each for each in moves if plain(name(each)) != plain(move)] or moves

    title = f"{game.title} without {move}" + (
        "" if player is None else f" for {game.players[player]}"
    )
    if isinstance(rules := game.form, Rules):
        book = Rulebook(banned_rules(rules, partial(allowed, name_of)), game.guard)
        other = compiled(book, title, game.recipe)
    else:
        game.afford("a ban", Need.OPTIONS)
        other = copy(game)
        wrapped = cache(lambda key: banned_layer(game.layer(key), partial(allowed, game.name)))
        vars(other).update(layer=wrapped, loop_of=game.loop_of, has_ban=True)
    other.title = title
    return other


def moves_in(game: Game, player: int | None) -> list[str]:
    """Those of one player, or of anyone. If the game is not listed, as far as they are known."""
    if not game.affords(Need.OPTIONS):
        return [*game.moves]
    names = (
        game.name(option)
        for layer in map(game.layer, game.layers())
        for slot in range(layer.size)
        if game.seats_move or player in (None, layer.seat(slot))
        for option in layer.options(slot)
    )
    return [*dict.fromkeys(names)]


def is_cut_off(game: Game, decision: Decision) -> bool:
    """Whether only a banned move leads to a decision, within its layer."""
    layer = game.layer(decision.layer)
    return isinstance(layer, BannedLayer) and decision.slot not in layer.open_slots


def banned_rules(rules: Rules[Any], allowed: Allowed[Any]) -> Rules[Any]:
    is_public = isinstance(rules, HandRules) and not rules.overrides_general_form()
    method, other = "public_step" if is_public else "step", copy(rules)

    def step(state: Any) -> Any:
        found = getattr(rules, method)(state)
        if not isinstance(found, Turn):
            return found
        return Turn(
            found.player, {x: found.moves[x] for x in allowed(found.player, [*found.moves])}
        )

    vars(other).pop("_step", None)  # a cache of the old steps
    vars(other)[method] = step
    return other


def banned_layer(layer: Layer, allowed: Allowed[Option]) -> Layer:
    is_at_once = isinstance(layer, Simultaneous) and not layer.repeats_in_place
    return (BannedAtOnce if is_at_once else BannedLayer)(layer, allowed)


class BannedLayer(Layer):
    def __init__(self, layer: Any, allowed: Allowed[Option]) -> None:
        self.whole, self.key, self.size = layer, layer.key, layer.size
        self.moves: Sequence[Sequence[Option]] = [
            allowed(layer.seat(slot), layer.options(slot)) for slot in range(layer.size)
        ]

    def __getattr__(self, name: str) -> Any:
        """The game's words may ask for anything."""
        return getattr(self.whole, name)

    @cached_property
    def open_slots(self) -> set[int]:
        return set(information_sets(self))

    def seat(self, slot: int) -> int:
        return int(self.whole.seat(slot))

    def options(self, slot: int) -> Sequence[Option]:
        return self.moves[slot]

    def step(self, past: Past) -> NextStep:
        step: NextStep = self.whole.step(past)
        return step

    def is_out(self, seat: int) -> bool:
        return bool(self.whole.is_out(seat))


class BannedAtOnce(BannedLayer, Simultaneous):
    def __init__(self, layer: Any, allowed: Allowed[Option]) -> None:
        super().__init__(layer, allowed)
        self.actors = layer.actors

    def lottery(self, profile: Sequence[Option]) -> Lottery:
        lottery: Lottery = self.whole.lottery(profile)
        return lottery
