"""The standoff: all survivors fire at once, round after round, until at most one is left."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import inf, prod
from typing import cast

from games.standoff.volley import DEAD, Shooter, Shots, Volley, goes_on
from model.errors import Illegal, Invalid, TooLarge, cite, listing
from model.game import Game, Habit, Recipe, Rule
from model.layer import Decision, Event, Key, Mix, Outcome
from model.numbers import ONE, Q
from model.numerals import counted, percent, whole
from model.wording import Chart
from model.words import Setting, Words, quote, spell

MOST_LAYERS = 10_000
MOST_COMBINATIONS = 100_000_000  # of targets, over all layers


def with_shots(text: str, shots: float) -> str:
    return text if shots == inf else f"{text}:{shots}"


class Standoff(Game):
    chances = True
    start: Shots

    def __init__(self, shooters: Sequence[Shooter], hold: bool) -> None:
        self.shooters, self.hold = shooters, hold
        self.players = [shooter.name for shooter in shooters]
        entries = [with_shots(f"{name}={rate}", shots) for name, rate, shots in shooters]
        self.recipe = Recipe(("standoff", *entries, f"hold={spell(hold)}"))
        self.title = f"Standoff of {listing(self.players, 'and')}{' hold=yes' if hold else ''}"
        self.dials = dict.fromkeys(self.players, Q(1, 20))
        self.start = tuple(shooter.shots for shooter in shooters)
        self._layers = {key: Volley(shooters, hold, key) for key in self._situations()}
        self.count = len(self._layers)
        combinations = sum(prod(map(len, layer.moves)) for layer in self._layers.values())
        if combinations > MOST_COMBINATIONS:
            raise self._too_large(f"{MOST_COMBINATIONS:,} combinations of targets")

    def _situations(self) -> list[Shots]:
        """Last to first. Where nobody may hold, all ammunition runs down in step."""
        stocks: list[list[Sequence[float]]] = [
            [[inf] if shots == inf else range(int(shots) + 1) for shots in self.start]
        ]
        if not self.hold:
            rounds = range(max((int(s) for s in self.start if s < inf), default=0) + 1)
            stocks = [[[max(shots - fired, 0)] for shots in self.start] for fired in rounds]
        keys: dict[Shots, None] = {}
        for stock in stocks:
            for key in product(*([*amounts, DEAD] for amounts in stock)):
                if goes_on(key):
                    keys[key] = None
                if len(keys) > MOST_LAYERS:
                    raise self._too_large(f"{MOST_LAYERS:,} layers")
        return sorted(keys, key=lambda key: (-key.count(DEAD), sum(s for s in key if s < inf)))

    def _too_large(self, limit: str) -> TooLarge:
        return TooLarge(f"this standoff has over {limit}; use fewer players or limited shots")

    def stages(self) -> Iterator[Sequence[Key]]:
        return ([key] for key in self._layers)

    def layer(self, key: Key) -> Volley:
        return self._layers[cast(Shots, key)]

    def rules(self) -> list[str]:
        holding = " or not at all" if self.hold else ""
        return [
            f"Every round all survivors fire at once, each at one rival{holding}, and then see who "
            "is left. Rounds go on until at most one is left.",
            "The sole survivor wins. If all die, or it never ends, nobody wins. A player with no "
            "shots left is still a target.",
        ]

    def chart(self) -> Chart:
        return [
            ["player", "hits", "shots"],
            *((name, rate, "unlimited" if s == inf else str(s)) for name, rate, s in self.shooters),
        ]

    def survivors(self, key: Key) -> dict[str, float]:
        return {name: n for name, n in zip(self.players, cast(Shots, key)) if n != DEAD}

    def label(self, key: Key) -> str:
        alive = (with_shots(name, shots) for name, shots in self.survivors(key).items())
        return quote(f"alive={','.join(alive)}")

    def read_layer(self, words: Words) -> Shots:
        known = (
            self.label(key).strip('"').removeprefix("alive=") for key in reversed(self._layers)
        )
        alive = Setting("who is left, with any limited shots", self._read_alive, known)
        key: Shots = words.settings({"alive": alive}).get("alive", self.start)
        return key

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
        if tuple(key) not in self._layers:
            raise Illegal("those shots cannot be left, as all fire every round; see 'get layers'")
        return tuple(key)

    def _offers(self) -> Iterator[tuple[str, str]]:
        return ((name, f"hits {percent(rate)}") for name, rate, _ in self.shooters)

    def address(self, decision: Decision) -> str:
        layer = "" if decision.layer == self.start else f" {self.label(decision.layer)}"
        return f"target {quote(self.decider(decision))}{layer}"

    def read_decision(self, words: Words) -> Decision:
        words.choose("decision", {"target": "whom do I fire at?"})
        seat = self.read_player(words.take("the player", self._offers()))
        key = self.read_layer(words)
        if key[seat] == DEAD:
            raise Illegal(f"{self.players[seat]} is not alive there; ask about a survivor")
        return Decision(key, self.layer(key).actors.index(seat))

    def question(self, decision: Decision) -> str:
        left = [
            name if shots == inf else f"{name} ({counted(int(shots), 'shot')})"
            for name, shots in self.survivors(decision.layer).items()
        ]
        return f"{listing(left, 'and')} are left. Whom does {self.decider(decision)} fire at?"

    def fallen(self, key: Key, outcome: Outcome) -> list[str]:
        stands = outcome.payoffs or [shots != DEAD for shots in cast(Shots, outcome.layer)]
        return [self.players[seat] for seat in self.layer(key).actors if not stands[seat]]

    def event(self, key: Key, event: Event) -> str:
        fallen = self.fallen(key, cast(Outcome, event))
        return f"{listing(fallen or ['nobody'], 'and')} {'are' if fallen[1:] else 'is'} hit"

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
            return {layer.preferences(decision.slot)[0]: ONE}

        return follow
