"""Terminal Maneuvers, a game by Ethan Heilman: a missile dodges, and a laser predicts the dodge."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache

from model.errors import Illegal, Invalid, TooLarge, cite, located
from model.game import Chart, Game, Habit, Recipe, Rule, Source
from model.layer import Decision, Guess, Key, Mix, Option, Outcome, final
from model.numbers import ONE, ZERO, Q, whole
from model.words import Setting, Words, counting

MOST_ROUNDS = 50
MOST_FUEL = 600

Table = Sequence[Mapping[int, Q]]  # for each round, the chance that a predicted burn is hit
SURVIVES, DESTROYED = final(ONE, ZERO), final(ZERO, ONE)
ADRIFT = {0: ONE}  # a missile that can afford no burn at all is a sitting target

ROUND = re.compile(r"^round ?(\d{1,3})$", re.IGNORECASE)

SETTINGS = {
    "fuel": counting("fuel", "the missile's fuel at the start (7)", 0, MOST_FUEL),
    "rounds": counting("rounds", "how many rounds it must survive (5)", 1, MOST_ROUNDS),
    "table": Setting("a CSV of hit chances by burn and round", None),
}


def load_maneuvers(words: Words, read: Callable[[str], Source]) -> Game:
    words.accept("maneuvers", "the rest of the name")
    given = words.settings(SETTINGS)
    words.end()
    fuel = given.get("fuel", 7)
    if "table" not in given:
        return Maneuvers(fuel, usual_table(given.get("rounds", 5)))
    source = read(given["table"])
    with located(source.name):
        table = read_table(source.text)
    if given.get("rounds", len(table)) != len(table):
        raise Illegal(f"{source.name} has {len(table)} rounds; drop rounds= or change the table")
    return Maneuvers(fuel, table, source)


def usual_table(rounds: int) -> Table:
    return [
        {0: ONE} | {burn: Q(round + 1 - burn, rounds + 1) for burn in range(1, round + 2)}
        for round in range(1, rounds + 1)
    ]


def read_table(text: str) -> Table:
    """A row for each burn: its size, then its hit chance in each round, or a blank."""
    from formats.sheets import Sheet, check_width, is_number

    sheet = Sheet(text)
    rows, heading = sheet.rows, None
    while rows and not is_number(rows[0].cells[0]):
        heading = rows.pop(0)
        rest = heading.cells[1:]
        if any(map(is_number, rest)) and rest != [str(n + 1) for n in range(len(rest))]:
            raise Invalid(
                f"line {heading.line}: {cite(heading.cells[0])} is no burn; give a number"
            )
    numbers = [int(n) for cell in (heading.cells if heading else ()) for n in ROUND.findall(cell)]
    if numbers != list(range(1, len(numbers) + 1)):
        raise Invalid("the rounds are out of order; put them after the burn, from round 1 on")
    width = len((heading or rows[0]).cells)
    if not rows or width < 2:
        raise Invalid("there is no table; give each burn a row, with a hit chance for each round")
    if width - 1 > MOST_ROUNDS:
        raise TooLarge(f"{width - 1} rounds are too many; a table may have {MOST_ROUNDS}")
    check_width(rows, width)
    by_burn = {}
    for row in rows:
        with located(f"line {row.line}"):
            burn = whole(row.cells[0].replace(",", "."), "a burn", 0, MOST_FUEL)
            if burn in by_burn:
                raise Invalid(f"burn {burn} comes twice; give it one row")
        by_burn[burn] = row
    table = [
        {burn: sheet.probability(row, n) for burn, row in sorted(by_burn.items()) if row.cells[n]}
        for n in range(1, width)
    ]
    if not all(table):
        raise Illegal(f"no burn is possible in round {table.index({}) + 1}; fill in its column")
    return table


class Maneuvers(Game):
    """A layer's key is the round, from 1, and the fuel left."""

    players = ("missile", "laser")
    chances = True
    axes = ("round", "fuel")

    def __init__(self, fuel: int, table: Table, source: Source | None = None) -> None:
        self.fuel, self.table, self.rounds = fuel, table, len(table)
        shape = f"table={source.name}" if source else f"rounds={self.rounds}"
        self.recipe = Recipe(("maneuvers", f"fuel={fuel}", shape), source)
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

    def _build(self, key: Key) -> Guess:
        round, fuel = key
        after = self._outcomes[round - 1]
        risks = {
            burn: risk for burn, risk in self.table[round - 1].items() if burn <= fuel
        } or ADRIFT
        return Guess(key, risks, {burn: after[fuel - burn] for burn in risks}, DESTROYED)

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
        return "{} {}".format(*key)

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

    def question(self, decision: Decision) -> str:
        asks = ("What does the missile burn?", "What does the laser predict?")[decision.slot]
        return "Round {}, with {} fuel left. ".format(*decision.layer) + asks

    def event(self, key: Key, outcome: Outcome) -> str:
        if outcome.payoffs:
            return f"the missile {'gets through' if outcome == SURVIVES else 'is destroyed'}"
        return f"the missile flies on with {outcome.layer[1]} fuel"

    def news(self, decision: Decision) -> str:
        burn = decision.slot == 1 and decision.layer[0] < self.rounds
        return "Was the missile hit?" + " If not, what did it burn?" * burn

    def cues(self, decision: Decision, move: Option) -> Mapping[str, Iterable[Outcome]]:
        layer = self.layer(decision.layer)
        if decision.slot == 0 or decision.layer[0] == self.rounds:
            return {"hit": [DESTROYED], "missed": [layer.onward[move]]}
        return {"hit": [DESTROYED]} | {str(burn): [layer.onward[burn]] for burn in layer.onward}

    def habits(self) -> Mapping[str, Habit]:
        return {"plan": Habit("the missile burns fixed amounts: plan 1 1 1 1 3", self._read_plan)}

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
            wanted, burns = plan[decision.layer[0] - 1], self.layer(decision.layer).risks
            return None if decision.slot else {min(burns, key=lambda b: abs(b - wanted)): ONE}

        return follow
