"""A game at every setting of one option, and play that is carried from one to the next."""

from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import TypeVar

from algebra.ratios import Ratio
from games.variants import read_dial, varied
from model.errors import Illegal, Invalid, MiaError, cite
from model.game import Game
from model.layer import Decision, Plan
from model.limits import DECISIONS_FOLLOWED, Need
from model.mixes import named
from model.numbers import ZERO, Q
from model.strategy import Plans, Strategy

K = TypeVar("K", bound=Hashable)
Spot = tuple[int | None, str]  # a decision's address, after the player if their play is their own
Play = Mapping[Spot, Mapping[str, Ratio]]  # the chance of each move, as a function of the setting

NEARBY = Q(1, 100_003)  # of the whole range: the step between the settings that fix a function
TRIES = 5, 9, 17, 33  # numbers of such settings


class GameFamily:
    def __init__(self, game: Game, option: str, first: Q, last: Q) -> None:
        self.base, self.option = game, read_dial(game, option)
        if first == last:
            raise Invalid("FROM and TO are the same; give a range")
        self.first, self.last = sorted((first, last))
        self.at, self.step = lru_cache(200)(self._at), (self.last - self.first) * NEARBY
        self.is_whole = self.takes_only_wholes()

    def _at(self, setting: Q) -> Game:
        game = varied(self.base.recipe, {self.option: setting})
        game.afford("following an option", Need.OPTIONS | Need.HASTE)
        decisions = sum(game.layer(key).size for key in game.layers())
        DECISIONS_FOLLOWED.check("following an option", decisions)
        return game

    def takes_only_wholes(self) -> bool:
        try:
            self.at(self.first + (self.last - self.first) * Q(50, 101))
        except MiaError as error:
            if "whole number" not in str(error):
                raise
            return True
        return False

    def wholes(self) -> list[Q]:
        return [*map(Q, range(-(-self.first // 1), self.last // 1 + 1))]

    def fitted(
        self, figures: Callable[[Q], Mapping[K, Q]], near: Q, way: int
    ) -> dict[K, Ratio] | None:
        """Each figure as a function, from settings just to one side; or None if any is none."""
        xs, found = list[Q](), list[Mapping[K, Q]]()
        for count in TRIES:
            xs += [near + way * self.step * at for at in range(len(xs) + 1, count + 1)]
            found += map(figures, xs[len(found) :])
            keys = dict.fromkeys(key for each in found for key in each)
            fits = {key: Ratio.through(xs, [each.get(key, ZERO) for each in found]) for key in keys}
            if all(fit is not None for fit in fits.values()):
                return {key: fit for key, fit in fits.items() if fit is not None}
        return None

    def strategy(self, play: Play, setting: Q) -> Strategy:
        game = self.at(setting)

        def plan(player: int | None, key: Hashable) -> Plan:
            mixes = []
            for at in (Decision(key, slot) for slot in range(game.layer(key).size)):
                options = {game.name(x): x for x in game.layer(key).options(at.slot)}
                chances = play.get((player, address := game.address(at)))
                if chances is None or chances.keys() - options.keys():
                    raise Illegal(
                        f"at {self.option}={setting} the strategy has no move for {cite(address)}, "
                        "as the option changes the decisions; try 'sweep'"
                    )
                mixes.append({options[x]: p for x, f in chances.items() if (p := f(setting))})
            return mixes

        players = {player for player, _ in play}
        plans = {who: {key: plan(who, key) for key in game.layers()} for who in {None, *players}}
        own: dict[int, Plans] = {who: each for who, each in plans.items() if who is not None}
        return Strategy(game, plans[None], own=own)


def chances_in(strategy: Strategy) -> dict[tuple[Spot, str], Q]:
    game, whose = strategy.game, [(None, strategy.plans), *strategy.own.items()]
    return {
        ((player, game.address(Decision(key, slot))), move): chance
        for player, plans in whose
        for key in game.layers()
        for slot, mix in enumerate(plans[key])
        for move, chance in named(game, mix).items()
    }


def play_of(functions: Mapping[tuple[Spot, str], Ratio]) -> Play:
    play: dict[Spot, dict[str, Ratio]] = {}
    for (spot, move), function in functions.items():
        play.setdefault(spot, {}).update({move: function} if function else {})
    return play
