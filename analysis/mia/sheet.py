"""A strategy for a whole evening that is short enough for one page.

A table has hundreds of scores. The sheet only asks how many players are left, and for each answer
it copies the play at one level score. That loses something, which `Evenings` measures.
"""

from collections.abc import Mapping, Sequence
from functools import cache, partial

from analysis.crib import apportion
from analysis.mia.evenings import Player
from analysis.mia.people import TYPICAL_LIVES, People
from analysis.mia.sheet_rows import SheetRow, few_rows
from games.mia.game import Mia
from games.mia.rules import circles
from mia import CALLS, X0, Lives, Position, rotated
from model.habits import blend
from model.layer import Decision, Mix, Plan
from model.numbers import HALF
from model.strategy import Strategy

LARGEST_PART = 4  # the sheet has a part for two players, for three, and for four or more


class EveningSheet:
    def __init__(self, game: Mia, rows: Mapping[int, Sequence[SheetRow]]) -> None:
        """For each part of the sheet, `rows` has a row for each previous claim, from x0 up."""
        self.game, self.rows = game, rows
        self.plan = cache(self._plan)

    def _plan(self, part: int, position: Position) -> Plan:
        return self.rows[part][position.previous - X0].plan(self.game.layer(position))

    def part(self, lives: Lives) -> int:
        return min(self.rows, key=lambda part: abs(part - len(lives or ())))

    def mix(self, part: int, is_last_life: bool, decision: Decision) -> Mix:
        if is_last_life and self.game.is_top(decision):
            return CALLS
        position = Position.of(decision.layer)
        stand_in = position._replace(lives=self.game.stand_in(position.lives))
        return self.plan(part, stand_in)[decision.slot]

    def case(self, lives: Lives) -> tuple[int, bool]:
        """All that the sheet asks about the score."""
        return self.part(lives), self.game.is_last_life(lives)

    def __call__(self, decision: Decision) -> Mix:
        return self.mix(*self.case(self.game.lives_of_decider(decision)), decision)

    def player(self, people: People) -> Player:
        style = cache(lambda lives, *case: people.model.style(partial(self.mix, *case), lives))
        return lambda lives: style(self.game.stand_in(lives), *self.case(lives))


def rows_at(game: Mia, strategy: Strategy, parts: int, lives: Lives) -> list[SheetRow]:
    """How whoever comes first in a score claims and answers, in multiples of 1/`parts`."""
    layers = [game.layer(Position(previous, lives)) for previous in range(X0, game.dice.top)]
    plans, met, rolls = [], [], game.dice.size
    for layer in layers:
        claims = game.evened(layer.key, strategy.plans[layer.key])[:rolls]
        answers = strategy.plans[layer.key._replace(lives=rotated(lives, -1))][rolls:]
        plans.append(plan := [apportion(mix, parts) for mix in (*claims, *answers)])
        ordinary = (game.ordinary(Decision(layer.key, slot)) for slot in range(len(plan)))
        met.append([blend([(mix, HALF), (usual, HALF)]) for mix, usual in zip(plan, ordinary)])
    return few_rows(layers, plans, met)


def level_scores(game: Mia) -> dict[int, list[Lives]]:
    """For each part of a sheet, the scores that it may copy. The first is the typical one."""
    most, sizes = min(game.house.lives or 0, TYPICAL_LIVES), circles(game.house)
    parts = {min(size, LARGEST_PART): size for size in sizes}
    return {part: [(n,) * size for n in range(most, 0, -1)] for part, size in parts.items()}


def best_sheet(people: People, strategy: Strategy, parts: int, friend: Player) -> EveningSheet:
    """A sheet in which each part copies the strategy at one level score.

    At a small table each part in turn takes the score with which the sheet wins most. At a large
    one it takes the typical score.
    """
    game, scores = people.game, level_scores(people.game)
    rows = cache(partial(rows_at, game, strategy, parts))
    sheet = EveningSheet(game, {part: rows(typical) for part, (typical, *_) in scores.items()})
    for part, choices in scores.items() if game.is_quick else ():
        sheet = max(
            (EveningSheet(game, {**sheet.rows, part: rows(lives)}) for lives in choices),
            key=lambda sheet: people.winnings(sheet.player(people), friend).mean,
        )
    return sheet
