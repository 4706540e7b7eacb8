"""The standoff's players and its words: survivors fire at each other until at most one is left."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product, starmap
from math import inf

from games.standoff.volley import DEAD, Shooter, Shots, goes_on, preferred
from model.behaviour import Habit, Rule
from model.errors import Illegal, Invalid, cite, listing
from model.game import Game, Recipe
from model.layer import Decision, Key, Mix
from model.limits import STANDOFF_LAYERS
from model.numbers import ONE, Q
from model.numerals import counted, percent, whole
from model.wording import Chart
from model.words import Setting, Words, quote, spell


def with_shots(text: str, shots: float) -> str:
    return text if shots == inf else f"{text}:{shots}"


def survivors_and_shots(key: Shots) -> tuple[int, float]:
    """Neither can grow in play, so sorting by this puts later situations first."""
    return len(key) - key.count(DEAD), sum(left for left in key if 0 < left < inf)


class StandoffBase(Game):
    """What the standoff is, whether its players fire at once or in turns."""

    chances = True

    def __init__(self, shooters: Sequence[Shooter], hold: bool, *options: str) -> None:
        self.shooters, self.hold = shooters, hold
        self.players = [shooter.name for shooter in shooters]
        entries = [with_shots(f"{name}={rate}", shots) for name, rate, shots in shooters]
        self.recipe = Recipe(("standoff", *entries, f"hold={spell(hold)}", *options))
        unusual = ["hold=yes", *options] if hold else options
        self.title = " ".join([f"Standoff of {listing(self.players, 'and')}", *unusual])
        self.dials = dict.fromkeys(self.players, Q(1, 20))
        self.loaded: Shots = tuple(shooter.shots for shooter in shooters)
        self.possible: list[Shots] = []

    @abstractmethod
    def shots(self, key: Key) -> Shots: ...

    @abstractmethod
    def decision_of(self, shots: Shots, seat: int) -> Decision: ...

    def situations(self, stocks: Iterable[Sequence[Iterable[float]]]) -> list[Shots]:
        """Who can be alive with how many shots, last to first. It is also kept as `possible`.

        A stock lists, for each player, the shots that they can have left at the same time.
        """
        keys: dict[Shots, None] = {}
        for stock in stocks:
            for key in product(*([*amounts, DEAD] for amounts in stock)):
                if goes_on(key):
                    keys[key] = None
                if len(keys) > STANDOFF_LAYERS.most:
                    raise STANDOFF_LAYERS.refusal("a standoff")
        self.possible = sorted(keys, key=survivors_and_shots)
        return self.possible

    def any_stock(self) -> list[Iterable[float]]:
        return [[inf] if shots == inf else range(int(shots) + 1) for shots in self.loaded]

    def rules(self) -> list[str]:
        return [
            "The sole survivor wins. If all die, or it never ends, nobody wins. A player with no "
            "shots left is still a target."
        ]

    def chart(self) -> Chart:
        return [
            ["player", "hits", "shots"],
            *((name, rate, "unlimited" if s == inf else str(s)) for name, rate, s in self.shooters),
        ]

    def identity(self) -> str:
        return " ".join(self.recipe.words)

    def survivors(self, shots: Shots) -> dict[str, float]:
        return {name: left for name, left in zip(self.players, shots) if left != DEAD}

    def alive(self, shots: Shots) -> str:
        return f"alive={','.join(starmap(with_shots, self.survivors(shots).items()))}"

    def label(self, key: Key) -> str:
        return quote(self.alive(self.shots(key)))

    def read_shots(self, words: Words) -> Shots:
        known = (self.alive(shots).removeprefix("alive=") for shots in reversed(self.possible))
        alive = Setting("who is left, with any limited shots", self._read_alive, known)
        shots: Shots = words.settings({"alive": alive}).get("alive", self.loaded)
        return shots

    def _read_alive(self, text: str) -> Shots:
        key: list[float] = [DEAD] * len(self.players)
        for entry in text.split(","):
            name, limited, shots = entry.partition(":")
            seat = self.read_player(name.strip())
            name, _, most = self.shooters[seat]
            if key[seat] != DEAD:
                raise Invalid(f"{name} is named twice; name each survivor once")
            if limited and most == inf:
                raise Illegal(f"{name} has unlimited shots; drop the {cite(':' + shots)}")
            key[seat] = whole(shots, f"{name}'s shots", 0, int(most)) if limited else most
        if not goes_on(tuple(key)):
            raise Illegal("with one player left the game is over; name at least two")
        if tuple(key) not in self._known:
            raise Illegal("those shots cannot be left, as all fire every round; see 'get layers'")
        return tuple(key)

    @cached_property
    def _known(self) -> set[Shots]:
        return set(self.possible)

    def _offers(self) -> Iterator[tuple[str, str]]:
        return ((name, f"hits {percent(rate)}") for name, rate, _ in self.shooters)

    def address(self, decision: Decision) -> str:
        shots = self.shots(decision.layer)
        layer = "" if shots == self.loaded else f" {quote(self.alive(shots))}"
        return f"target {quote(self.decider(decision))}{layer}"

    def read_decision(self, words: Words) -> Decision:
        words.choose("decision", {"target": "whom do I fire at?"})
        seat = self.read_player(words.take("the player", self._offers()))
        if (shots := self.read_shots(words))[seat] == DEAD:
            raise Illegal(f"{self.players[seat]} is not alive there; ask about a survivor")
        return self.decision_of(shots, seat)

    def question(self, decision: Decision, you: bool = False) -> str:
        left = [
            name if shots == inf else f"{name} ({counted(int(shots), 'shot')})"
            for name, shots in self.survivors(self.shots(decision.layer)).items()
        ]
        return f"{listing(left, 'and')} are left. Whom {self.does(decision, you)} fire at?"

    def habits(self) -> Mapping[str, Habit]:
        about = "all, or the players named, fire at the rival with the best rate"
        return {"fires-at-the-strongest": Habit(about, self._read_strongest), **super().habits()}

    def _read_strongest(self, words: Words) -> Rule:
        seats = set()
        while name := words.maybe(self._offers()):
            seats.add(self.read_player(name))

        def follow(decision: Decision) -> Mix | None:
            layer = self.layer(decision.layer)
            if seats and layer.seat(decision.slot) not in seats:
                return None
            return {preferred(self.shooters, layer.options(decision.slot))[0]: ONE}

        return follow
