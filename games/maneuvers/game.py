"""Terminal Maneuvers, a game by Ethan Heilman: a missile dodges, and a laser predicts the dodge."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import cast

from model.behaviour import Habit, Rule
from model.errors import Illegal
from model.game import Game, Recipe, Source
from model.layer import Decision, Guess, Key, Mix, Option, Outcome, final
from model.numbers import ONE, ZERO, Q
from model.numerals import whole
from model.wording import Chart
from model.words import Words

MOST_ROUNDS = 50
MOST_FUEL = 600

HitChances = Sequence[Mapping[int, Q]]  # for each round, the chance that a predicted burn is hit
SURVIVES, DESTROYED = final(ONE, ZERO), final(ZERO, ONE)
ADRIFT: dict[Option, Q] = {0: ONE}  # a missile that can afford no burn is a sitting target


def round_and_fuel(key: Key) -> tuple[int, int]:
    return cast(tuple[int, int], key)


def usual_table(rounds: int) -> HitChances:
    return [
        {0: ONE} | {burn: Q(round + 1 - burn, rounds + 1) for burn in range(1, round + 2)}
        for round in range(1, rounds + 1)
    ]


class Maneuvers(Game):
    """A layer's key is the round, from 1, and the fuel left."""

    players = ("missile", "laser")
    chances = True

    def __init__(
        self, fuel: int, table: HitChances, source: Source | None = None, *layout: str
    ) -> None:
        self.fuel, self.table, self.rounds = fuel, table, len(table)
        shape = f"table={source.name}" if source else f"rounds={self.rounds}"
        self.recipe = Recipe(("maneuvers", f"fuel={fuel}", shape, *layout), source)
        self.title = f"Terminal Maneuvers fuel={fuel} {shape}"
        self.dials = {"fuel": ONE} if source else {"fuel": ONE, "rounds": ONE}
        self.start = (1, fuel)
        self.count = self.rounds * (fuel + 1)
        self._outcomes = [  # of surviving each round with each amount of fuel
            [Outcome((round, left)) for left in range(fuel + 1)]
            for round in range(2, self.rounds + 1)
        ] + [[SURVIVES] * (fuel + 1)]
        self._layer = cache(self._build)

    def stages(self) -> Iterator[Sequence[Key]]:
        for round in range(self.rounds, 0, -1):
            for fuel in range(self.fuel + 1):
                yield [(round, fuel)]

    def layer(self, key: Key) -> Guess:
        return self._layer(key)

    def loop_of(self, key: Key) -> Sequence[Key]:
        return ()

    def _build(self, key: Key) -> Guess:
        round, fuel = round_and_fuel(key)
        after = self._outcomes[round - 1]
        risks: dict[Option, Q] = {
            burn: risk for burn, risk in self.table[round - 1].items() if burn <= fuel
        } or ADRIFT
        return Guess(key, risks, {burn: after[fuel - int(burn)] for burn in risks}, DESTROYED)

    def rules(self) -> list[str]:
        rules = [
            f"A missile with {self.fuel} fuel must survive {self.rounds} rounds. Each round it "
            "secretly burns some fuel while the laser, knowing the fuel left, predicts the burn.",
            "A wrong prediction misses. A right one destroys the missile with the chance below; "
            "a blank is a burn that is not allowed.",
        ]
        if any(0 not in risks for risks in self.table):
            rules.append("A missile that can afford no burn drifts, burning 0, and is hit.")
        return rules

    def chart(self) -> Chart:
        burns = sorted({burn for risks in self.table for burn in risks})
        return [
            ["burn", *(f"round {round + 1}" for round in range(self.rounds))],
            *([str(burn), *(risks.get(burn, "") for risks in self.table)] for burn in burns),
        ]

    def label(self, key: Key) -> str:
        return "{} {}".format(*round_and_fuel(key))

    def read_layer(self, words: Words) -> Key:
        word = words.maybe((str(round + 1), "the round") for round in range(self.rounds))
        if word is None:
            return self.start
        round = whole(word, "the round", 1, self.rounds)
        amounts = ((str(fuel), "the fuel left") for fuel in range(self.fuel, -1, -1))
        return round, whole(words.take("the fuel left", amounts), "the fuel left", 0, self.fuel)

    def address(self, decision: Decision) -> str:
        return f"{self.players[decision.slot]} {self.label(decision.layer)}"

    def read_decision(self, words: Words) -> Decision:
        player = words.choose(
            "player", {"missile": "what do I burn?", "laser": "what do I predict?"}
        )
        return Decision(self.read_layer(words), self.players.index(player))

    def question(self, decision: Decision, you: bool = False) -> str:
        does = "do you" if you else f"does the {self.decider(decision)}"
        asks = f"What {does} {('burn', 'predict')[decision.slot]}?"
        return "Round {}, with {} fuel left. ".format(*round_and_fuel(decision.layer)) + asks

    def event(self, key: Key, outcome: Outcome) -> str:
        if outcome.over:
            return f"the missile {'gets through' if outcome == SURVIVES else 'is destroyed'}"
        return f"the missile flies on with {round_and_fuel(outcome.layer)[1]} fuel"

    def habits(self) -> Mapping[str, Habit]:
        plan = Habit("the missile burns fixed amounts: plan 1 1 1 1 3", self._read_plan)
        return {"plan": plan, **super().habits()}

    def _read_plan(self, words: Words) -> Rule:
        words.rest = " ".join(words.rest).replace(",", " ").split()
        plan = []
        for round, risks in enumerate(self.table, 1):
            what = f"the burn for round {round}"
            plan.append(
                whole(words.take(what, ((str(b), what) for b in risks)), what, 0, MOST_FUEL)
            )
            if plan[-1] not in risks:
                raise Illegal(f"burning {plan[-1]} is not allowed in round {round}; see 'get game'")
        if sum(plan) > self.fuel:
            raise Illegal(f"that plan burns {sum(plan)} fuel; keep it within {self.fuel}")

        def follow(decision: Decision) -> Mix | None:
            """Off the plan's own path fuel may be short: then burn as near to it as possible."""
            round, _ = round_and_fuel(decision.layer)
            burns = self.layer(decision.layer).risks
            nearest = min(burns, key=lambda burn: abs(int(burn) - plan[round - 1]))
            return None if decision.slot else {nearest: ONE}

        return follow
