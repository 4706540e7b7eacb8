"""The standoff: all survivors fire at once, round after round, until at most one is left."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import product
from math import inf, prod
from string import ascii_uppercase
from typing import Any, NamedTuple

from model.errors import Illegal, Invalid, TooLarge, cite, listing, located
from model.game import Chart, Game, Habit, Recipe, Rule, Source
from model.layer import (
    Decision,
    Key,
    Lottery,
    Mix,
    Option,
    Outcome,
    Plan,
    Simultaneous,
    Worth,
    final,
)
from model.numbers import ONE, ZERO, Q, digits, percent, probability, whole
from model.words import Setting, Words, check_names, lookup, quote, spell, switch

MOST_PLAYERS = 8
MOST_SHOTS = 50
MOST_LAYERS = 10_000
MOST_COMBINATIONS = 100_000_000  # of targets, over all layers
LONGEST_RATE = 12  # digits of its denominator

HOLD = "hold"
DEAD = -1
Shots = tuple[float, ...]  # a layer's key: each player's shots left, which may be inf or DEAD
Effects = Sequence[tuple[int, Any]]  # what a move can do to a state: masks and their chances


class Shooter(NamedTuple):
    name: str
    rate: Q
    shots: float = inf


def load_standoff(words: Words, read: Callable[[str], Source]) -> Game:
    hold = words.settings({"hold": switch("hold", "players may hold their fire (no)")})
    entries, words.rest = words.rest or ["China=30%", "America=60%", "Germany=90%"], []
    words.end()
    if not 2 <= len(entries) <= MOST_PLAYERS:
        kind = Illegal if len(entries) < 2 else TooLarge
        raise kind(f"a standoff takes 2 to {MOST_PLAYERS} players, not {len(entries)}; try 30% 60%")
    shooters = list(map(read_shooter, entries, ascii_uppercase))
    names = [shooter.name for shooter in shooters]
    check_names("player", names, reserved=("alive", "csv", "done", "exact", "nobody"))
    return Standoff(shooters, hold.get("hold", False))


def read_shooter(word: str, letter: str) -> Shooter:
    name, named, aim = word.rpartition("=")
    rate, limited, shots = aim.partition(":")
    if set(name) & set(",:="):
        raise Invalid(f"the name {cite(name)} has a comma, colon or = in it; choose another")
    with located(f"player {cite(name if named else letter)}"):
        chance = probability(rate)
        if digits(chance) > LONGEST_RATE + 1:
            raise TooLarge(f"a rate may have {LONGEST_RATE} decimals; round it")
        ammunition = whole(shots, "shots", 0, MOST_SHOTS) if limited else inf
    return Shooter(name if named else letter, chance, ammunition)


def with_shots(text: str, shots: float) -> str:
    return text if shots == inf else f"{text}:{shots}"


def fire(states: Mapping[int, Any], effects: Effects) -> dict[int, Any]:
    """The chance of each state after one more player has moved."""
    after: dict[int, Any] = {}
    for mask, chance in effects:
        for state, weight in states.items():
            state &= mask
            after[state] = after[state] + weight * chance if state in after else weight * chance
    return after


class Volley(Simultaneous):
    """One round. Its result is a state of bits that start at 1, and that shots can only clear.

    Bit `seat` says that the player stands, and bit `MOST_PLAYERS + seat` that they have not
    spent a limited shot. Shots are independent, so they can be applied one player at a time.
    """

    UNCHANGED = (1 << 2 * MOST_PLAYERS) - 1

    def __init__(self, game: "Standoff", key: Shots) -> None:
        self.game, self.key = game, key
        self.actors = [seat for seat, shots in enumerate(key) if shots != DEAD]
        self.size = len(self.actors)
        if game.hold or not any(0 < shots < inf for shots in key):
            self.again = key
        self.moves = [
            [game.players[rival] for rival in self.actors if rival != seat and key[seat]]
            + [HOLD] * (game.hold or not key[seat])
            for seat in self.actors
        ]
        self.outcome = cache(self._outcome)

    @cached_property
    def effects(self) -> list[dict[Option, Effects]]:
        return [
            {move: self._effects(seat, move) for move in moves}
            for seat, moves in zip(self.actors, self.moves)
        ]

    def _effects(self, seat: int, move: Option) -> Effects:
        if move == HOLD:
            return [(self.UNCHANGED, ONE)]
        miss = self.UNCHANGED & ~((self.key[seat] < inf) << MOST_PLAYERS + seat)
        hit, rate = miss & ~(1 << self.game.players.index(move)), self.game.shooters[seat].rate
        return [(mask, chance) for mask, chance in ((hit, rate), (miss, 1 - rate)) if chance]

    def _outcome(self, state: int) -> Outcome:
        key = tuple(
            DEAD if not state >> seat & 1 else shots - (not state >> MOST_PLAYERS + seat & 1)
            for seat, shots in enumerate(self.key)
        )
        if key.count(DEAD) < len(key) - 1:
            return Outcome(key)
        return final(*(ZERO if shots == DEAD else ONE for shots in key))

    def states(self, plan: Plan, without: int | None = None) -> dict[int, Q]:
        states = {self.UNCHANGED: ONE}
        for slot, mix in enumerate(plan):
            if slot != without:
                effects = self.effects[slot]
                mixed = [(mask, mix[move] * p) for move in mix for mask, p in effects[move]]
                states = fire(states, mixed)
        return states

    def lottery(self, profile: Sequence[Option]) -> Lottery:
        return self.flow([{move: ONE} for move in profile])

    def flow(self, plan: Plan) -> Lottery:
        flow: dict[Outcome, Q] = defaultdict(Q)
        for state, chance in self.states(plan).items():
            flow[self.outcome(state)] += chance
        return flow

    def expect(self, slot: int, plan: Plan, worth: Worth) -> dict[Option, Q]:
        others = self.states(plan, without=slot)

        @cache
        def after(mask: int) -> Q:
            states = fire(others, [(mask, 1)]).items()
            return sum((p * w for state, p in states if (w := worth(self.outcome(state)))), ZERO)

        return {
            move: sum((chance * after(mask) for mask, chance in effects), ZERO)
            for move, effects in self.effects[slot].items()
        }

    def danger(self, profile: Sequence[Option], seat: int) -> Q:
        """The chance that a player is destroyed in this round."""
        shooters, name = self.game.shooters, self.game.players[seat]
        aiming = [shooters[rival] for rival, move in zip(self.actors, profile) if move == name]
        return 1 - prod((1 - shooter.rate for shooter in aiming), start=ONE)


class Standoff(Game):
    chances = True

    def __init__(self, shooters: Sequence[Shooter], hold: bool) -> None:
        self.shooters, self.hold = shooters, hold
        self.players = [shooter.name for shooter in shooters]
        self.by_strength = sorted(range(len(shooters)), key=lambda seat: -shooters[seat].rate)
        entries = [with_shots(f"{name}={rate}", shots) for name, rate, shots in shooters]
        self.recipe = Recipe(("standoff", *entries, f"hold={spell(hold)}"))
        self.title = f"Standoff of {listing(self.players, 'and')}" + " hold=yes" * hold
        self.dials = dict.fromkeys(self.players, Q(1, 20))
        self.start = tuple(shooter.shots for shooter in shooters)
        self._layers = {key: Volley(self, key) for key in self._keys()}
        self.count = len(self._layers)
        combinations = sum(prod(map(len, layer.moves)) for layer in self._layers.values())
        if combinations > MOST_COMBINATIONS:
            raise self._too_large(f"{MOST_COMBINATIONS:,} combinations of targets")

    def _keys(self) -> list[Shots]:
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
                if key.count(DEAD) < len(key) - 1:
                    keys[key] = None
                if len(keys) > MOST_LAYERS:
                    raise self._too_large(f"{MOST_LAYERS:,} layers")
        return sorted(keys, key=lambda key: (-key.count(DEAD), sum(s for s in key if s < inf)))

    def _too_large(self, limit: str) -> TooLarge:
        return TooLarge(f"this standoff has over {limit}; use fewer players or limited shots")

    def stages(self) -> Iterator[Sequence[Key]]:
        return ([key] for key in self._layers)

    def layer(self, key: Key) -> Volley:
        return self._layers[key]

    def rules(self) -> list[str]:
        holding = " or not at all" * self.hold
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

    def label(self, key: Key) -> str:
        alive = (with_shots(name, shots) for name, shots in zip(self.players, key) if shots != DEAD)
        return quote(f"alive={','.join(alive)}")

    def read_layer(self, words: Words) -> Key:
        known = (
            self.label(key).strip('"').removeprefix("alive=") for key in reversed(self._layers)
        )
        alive = Setting("who is left, with any limited shots", self._read_alive, known)
        return words.settings({"alive": alive}).get("alive", self.start)

    def _read_alive(self, text: str) -> Shots:
        key: list[float] = [DEAD] * len(self.players)
        for entry in text.split(","):
            name, limited, shots = entry.partition(":")
            seat = self._seat(name.strip())
            name, _, most = self.shooters[seat]
            if key[seat] != DEAD:
                raise Invalid(f"{name} is named twice; name each survivor once")
            if limited and most == inf:
                raise Illegal(f"{name} has unlimited shots; drop the {cite(':' + shots)}")
            key[seat] = whole(shots, f"{name}'s shots", 0, int(most)) if limited else most
        if key.count(DEAD) >= len(key) - 1:
            raise Illegal("with one player left the game is over; name at least two")
        if tuple(key) not in self._layers:
            raise Illegal("those shots cannot be left, as all fire every round; see 'get layers'")
        return tuple(key)

    def _seat(self, name: str) -> int:
        return lookup("player", name, {name: seat for seat, name in enumerate(self.players)})

    def _offers(self) -> Iterator[tuple[str, str]]:
        return ((name, f"hits {percent(rate)}") for name, rate, _ in self.shooters)

    def address(self, decision: Decision) -> str:
        name = self.players[self.layer(decision.layer).seat(decision.slot)]
        layer = "" if decision.layer == self.start else f" {self.label(decision.layer)}"
        return f"target {quote(name)}{layer}"

    def read_decision(self, words: Words) -> Decision:
        words.choose("decision", {"target": "whom do I fire at?"})
        seat = self._seat(words.take("the player", self._offers()))
        key = self.read_layer(words)
        if key[seat] == DEAD:
            raise Illegal(f"{self.players[seat]} is not alive there; ask about a survivor")
        return Decision(key, self.layer(key).actors.index(seat))

    def question(self, decision: Decision) -> str:
        key, slot = decision
        left = [
            name if shots == inf else f"{name} ({shots} shot{'s' * (shots != 1)})"
            for name, shots in zip(self.players, key)
            if shots != DEAD
        ]
        name = self.players[self.layer(key).seat(slot)]
        return f"{listing(left, 'and')} are left. Whom does {name} fire at?"

    def _fallen(self, key: Key, outcome: Outcome) -> list[str]:
        stands = outcome.payoffs or [shots != DEAD for shots in outcome.layer]
        return [self.players[seat] for seat in self.layer(key).actors if not stands[seat]]

    def event(self, key: Key, outcome: Outcome) -> str:
        fallen = self._fallen(key, outcome)
        return f"{listing(fallen or ['nobody'], 'and')} {'are' if fallen[1:] else 'is'} hit"

    def news(self, decision: Decision) -> str:
        return "Who was hit? Name them all, or say nobody."

    def cues(self, decision: Decision, move: Option) -> Mapping[str, Iterable[Outcome]]:
        layer = self.layer(decision.layer)
        anything: list[Mix] = [dict.fromkeys(moves, ONE) for moves in layer.moves]
        anything[decision.slot] = {move: ONE}
        cues: dict[str, list[Outcome]] = defaultdict(list, nobody=[])
        for outcome in layer.flow(anything):
            cues[" ".join(self._fallen(layer.key, outcome)) or "nobody"].append(outcome)
        return {cue: cues[cue] for cue in sorted(cues, key=lambda c: c.count(" ")) if cues[cue]}

    def habits(self) -> Mapping[str, Habit]:
        about = "all, or the players named, fire at the rival with the best rate"
        return {"fires-at-the-strongest": Habit(about, self._read_strongest)}

    def _read_strongest(self, words: Words) -> Rule:
        seats = set()
        while name := words.maybe(self._offers()):
            seats.add(self._seat(name))

        def follow(decision: Decision) -> Mix | None:
            layer = self.layer(decision.layer)
            if seats and layer.seat(decision.slot) not in seats:
                return None
            return {self.preferences(layer, decision.slot)[0]: ONE}

        return follow

    def preferences(self, layer: Volley, slot: int) -> list[Option]:
        """A player's moves: the strongest rival first, the one listed first on a tie, hold last."""
        ranked = [*(self.players[seat] for seat in self.by_strength), HOLD]
        return [move for move in ranked if move in layer.moves[slot]]
