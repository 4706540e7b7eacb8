"""The crib sheet for a whole evening at a table. It lists only the exceptions to plain play."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby, starmap

from analysis.coach import Coach
from analysis.crib import Crib, Randomiser
from analysis.mia.coach import MiaCoach
from analysis.mia.sheet import EveningSheet, level_scores, rows_at
from analysis.mia.sheet_rows import ONE_UP, SheetRow
from formats.crib import CribSheet, Instruction, Pick, Section, write_crib
from games.mia.game import Mia
from games.mia.ordinary import ASSUMPTION
from games.mia.words import spelled_score
from mia import X0, Lives
from model.layer import Mix
from model.numbers import ONE, Q
from model.strategy import Strategy
from repl.presenters.mia.tables import span
from repl.presenters.mia.winnings import in_a_sentence
from repl.result import Result

PARTS = {2: "Two left", 3: "Three left", 4: "Four or more in"}
CUP_BACK = "Answer a passed cup like any other. If your own comes back, call just if it is a lie."
PLAIN_PLAY = (
    "For the whole strategy, go by the row of the last claim that was trusted. Unless it says "
    "otherwise, trust, and say what you rolled. If that is too low, go one up: say the lowest "
    "value that is allowed."
)


def evening_sheet(
    game: Mia,
    strategy: Strategy,
    randomiser: Randomiser,
    coach: Coach,
    score: Lives,
    remarks: Sequence[str],
) -> tuple[Iterator[str], Result]:
    """Given a score, the sheet copies the play at that one alone."""
    assert isinstance(coach, MiaCoach)
    if coach.has_practical and not score:
        sheet = coach.sheet(strategy, randomiser.parts)
    else:
        scores = {len(score): score} if score else {x: y[0] for x, y in level_scores(game).items()}
        rows = partial(rows_at, game, strategy, randomiser.parts)
        sheet = EveningSheet(game, {part: rows(lives) for part, lives in scores.items()})
    crib = Crib(strategy, randomiser, coach.equilibrium if strategy.estimated else coach.solved())
    if not strategy.estimated:
        crib.strategy = crib.strategy.follow(sheet)
    data: dict[str, object] = {"given_away": None if strategy.estimated else crib.given_away}
    said = []
    if coach.has_practical:
        wins = coach.winnings(sheet.player(coach.people))
        data["wins"] = {kind: each.mean for kind, each in wins.items()}
        said.append(f"Followed all evening, this sheet {in_a_sentence(game, wins)}")
        said += [] if remarks else [ASSUMPTION]

    title = f"With{spelled_score(score)}" if score else ""
    sections = [
        section(crib, game, title or (PARTS[part] if len(sheet.rows) > 1 else ""), sheet.rows[part])
        for part in sorted(sheet.rows, reverse=True)
    ]
    introduction = [f"{PLAIN_PLAY} On your last life always call {game.value(game.dice.top)}."]
    if game.house.passing:
        introduction.append(CUP_BACK)
    if any(row.is_mixed() for rows in sheet.rows.values() for row in rows):
        introduction.append(crib.how())
    footer = " ".join([*said, *remarks])
    page = CribSheet(game.title.replace(",", ", "), introduction, [sections], footer, columns=True)
    page = page._replace(order=coach.order(), rule=coach.rule_in_words())
    return write_crib(page), Result(data, said)


def section(crib: Crib, game: Mia, title: str, rows: Sequence[SheetRow]) -> Section:
    def range_of(values: Sequence[int]) -> str:
        return span(["none" if value == X0 else game.value(value) for value in values])

    def saying(rolls: range | None, mix: Mapping[tuple[int, bool], Q]) -> tuple[str, Instruction]:
        claims: Mix = {
            ("one up" if claim == ONE_UP else game.value(claim)) + " blind" * blind: chance
            for (claim, blind), chance in mix.items()
        }
        when = "If too low" if rolls is None else f"With {range_of(rolls)}"
        if len(rolls or ()) == game.dice.size:
            when = "Always"
        return f"{when} say", crib.picks(claims, str)

    def calling(claims: range | int, chance: Q) -> Pick:
        if isinstance(claims, int):
            what = ("one up", "one or two up")[claims - 1]
        else:
            what = "anything" if len(claims) == game.dice.size else range_of(claims)
        return crib.picks({what: chance, "": 1 - chance} if chance < 1 else {what: ONE}, str)[0]

    def lines(row: SheetRow) -> list[tuple[str, Instruction]]:
        calls = [
            (
                (f"If blind, {answer}" if blind else answer.capitalize()).replace("-", " "),
                [calling(each.claims, each.chance) for each in run],
            )
            for (blind, answer), run in groupby(row.callings, lambda x: (x.blind, x.answer))
        ]
        return [*starmap(saying, row.sayings), *calls] or [("", "No exceptions")]

    runs = groupby(range(X0, game.dice.top), lambda previous: rows[previous - X0])
    return Section(title, (), [(range_of(list(run)), lines(row)) for row, run in runs])
