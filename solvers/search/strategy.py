"""A strategy in which some players search, so that its mixes are only found as they are needed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from model.behaviour import Rule, applied
from model.errors import Illegal
from model.game import Game
from model.layer import Decision, Mix, Option, Place, Plan
from model.numbers import Q
from model.strategy import Lazy, Strategy
from solvers.search.searcher import Finder, Finding, Searcher, survey_of


class Manner(NamedTuple):
    """How one player plays."""

    finder: Finder | None  # None if they follow a strategy that was at hand
    habits: tuple[Rule, ...] = ()  # that are laid over it, in this order


class Searching(Strategy):
    is_searched = True

    def __init__(self, game: Game, manners: Sequence[Manner], base: Strategy | None = None) -> None:
        plans = Lazy(game, lambda key: self.plan(game.place(key)))
        changed = {
            who for who, (finder, habits) in enumerate(manners) if habits or (finder and base)
        }
        changed.update((base and base.changed) or ())
        super().__init__(game, plans, changed=frozenset(changed), estimated=True)
        self.manners, self.base = manners, base
        finders = [each.finder for each in manners if each.finder]
        self.finder = max(finders, key=lambda finder: finder.effort)  # the one that tries hardest
        self.caveat = self.finder.caveat

    def anew(self, random: Random) -> "Searching":
        seed = random.getrandbits(32)
        fresh = {x: x and x.reseeded(seed) for x in {each.finder for each in self.manners}}
        return Searching(
            self.game, [Manner(fresh[x], habits) for x, habits in self.manners], self.base
        )

    def mover(self, place: Place, decision: Decision) -> int:
        return place.seating[self.game.layer(decision.layer).seat(decision.slot)]

    def finding(self, place: Place, decision: Decision, also: Option | None = None) -> Finding:
        """What a search finds at a decision, whether or not its player searches."""
        finder = self.manners[self.mover(place, decision)].finder or self.finder
        return finder.finding(place, decision, also)

    def mix(self, place: Place, decision: Decision) -> Mix:
        finder, habits = self.manners[self.mover(place, decision)]

        def usual() -> Mix:
            if self.base and not finder:
                return self.base.mix(place, decision)
            self.blind_moves += (found := self.finding(place, decision)).is_blind
            return found.mix

        mix: Mix = DeferredMix(usual)
        for habit in habits:
            if (changed := applied(habit, decision, mix)) is not None:
                mix = changed
        return dict(mix)

    def plan(self, place: Place) -> Plan:
        size = self.game.layer(place.layer).size
        return DeferredPlan(size, lambda slot: self.mix(place, Decision(place.layer, slot)))

    def of(self, player: int) -> Strategy:
        if not self.game.seats_move:
            return self
        manners = [self.manners[player]] * len(self.manners)
        base = self.base and self.base.of(player)
        return Searching(self.game, manners, base) if manners[0].finder else base or self

    def follow(self, rule: Rule, player: str | None = None) -> "Searching":
        chosen = players_of(self.game, player)
        manners = [
            each._replace(habits=(*each.habits, rule)) if who in chosen else each
            for who, each in enumerate(self.manners)
        ]
        return Searching(self.game, manners, self.base)

    def replace(self, mixes: Mapping[Decision, Mix], player: str | None = None) -> "Searching":
        """Where a game is not listed, many decisions have one address, so that is what counts."""
        game = self.game
        if player and not game.seats_move and {*map(game.decider, mixes)} != {player}:
            raise Illegal(f"that changes none of {player}'s decisions; drop for=")
        by_address = {game.address(decision): mix for decision, mix in mixes.items()}
        return self.follow(lambda decision: by_address.get(game.address(decision)), player)


def estimate(game: Game, effort: int | None = None) -> Searching:
    """Play by search for everyone, with `effort` playouts for a move."""
    return all_using(Searcher(survey_of(game), effort), game)


def all_using(finder: Finder, game: Game) -> Searching:
    return Searching(game, [Manner(finder)] * len(game.players))


def plain_search(strategy: Strategy, game: Game) -> Searching:
    """Everyone in a game searching as the best in a strategy do, and with no habits."""
    assert isinstance(strategy, Searching)
    return all_using(strategy.finder.in_game(game), game)


def with_finder(strategy: Strategy, finder: Finder, player: str | None) -> Searching:
    """A strategy in which one player searches from now on, or everyone."""
    game, chosen = strategy.game, players_of(strategy.game, player)
    old = (
        strategy.manners if isinstance(strategy, Searching) else [Manner(None)] * len(game.players)
    )
    manners = [Manner(finder) if who in chosen else each for who, each in enumerate(old)]
    return Searching(game, manners, strategy.base if isinstance(strategy, Searching) else strategy)


def players_of(game: Game, player: str | None) -> Sequence[int]:
    return range(len(game.players)) if player is None else [game.read_player(player)]


class DeferredMix(Mapping[Option, Q]):
    """A habit such as `random` never looks at the mix that it replaces, and so spares a search."""

    def __init__(self, find: Callable[[], Mix]) -> None:
        self.find = find

    @cached_property
    def found(self) -> Mix:
        return self.find()

    def __getitem__(self, option: Option) -> Q:
        return self.found[option]

    def __iter__(self) -> Iterator[Option]:
        return iter(self.found)

    def __len__(self) -> int:
        return len(self.found)


class DeferredPlan(Sequence[Mix]):
    def __init__(self, size: int, find: Callable[[int], Mix]) -> None:
        self.size, self.find = size, find

    def __getitem__(self, slot: Any) -> Any:
        return self.find(slot)

    def __iter__(self) -> Iterator[Mix]:
        return map(self.find, range(self.size))

    def __len__(self) -> int:
        return self.size
