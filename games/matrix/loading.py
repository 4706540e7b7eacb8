"""One simultaneous move with a table of payoffs, from CSV or from Gambit's `.nfg`."""

import re
from collections.abc import Mapping, Sequence
from math import prod
from typing import Any

from formats.saves import checked, field, texts
from games.listed import by_number
from games.matrix.game import MatrixGame
from games.matrix.layer import PayoffTable
from games.matrix.letters import read_with_letters
from games.matrix.reading import LAYOUT, read_matrix
from model.errors import Invalid, cite, closest, listing
from model.game import Game, Opener, Reading, Recipe, Source
from model.layer import Decision, Key, Option, Outcome
from model.limits import MOVES
from model.numbers import ONE, Q, total
from model.numerals import exact, number
from model.words import Setting, Words, check_names, spelled

TYPED = "as typed"  # stands for the name of a file


def load_matrix(words: Words, open: Opener) -> Game:
    typed = words.settings({"payoffs": Setting("the table itself, with ; between rows", str)})
    if typed and words.rest[:1] == [TYPED]:
        del words.rest[0]  # 'option payoffs=...' replaces a table that was typed
    path, layout = None if typed else words.path(), words.settings(LAYOUT)
    if typed and words.rest and "=" not in words.rest[0] and not words.probing:
        raise Invalid('a table needs quotes round it, as in payoffs="(3,3) (0,5); (5,0) (1,1)"')
    named = (name for name, equals, _ in (x.partition("=") for x in words.rest) if equals)
    letters = [name for name in named if name.isalpha() and not closest(name, LAYOUT)]
    values = words.settings(
        {name.casefold(): Setting("a letter's value", number) for name in letters}
    )
    words.end()
    source = Source(TYPED, as_lines(typed["payoffs"])) if path is None else open(path)
    return from_source(source, layout, {name: values[name.casefold()] for name in letters})


def as_lines(typed: str) -> str:
    """A typed table as a file would have it. Square brackets round its rows are dropped."""
    if re.search(r"\(([^(),;]+,){2}[^()]*\)", typed):
        raise Invalid("a cell holds the payoffs of two players; for more, load an .nfg file")
    cells = typed.replace(";", " ").split()
    if len(cells) > typed.count(";") + 1 and all(
        re.fullmatch(r"[-\d./]+,[-\d./]+", c) for c in cells
    ):
        raise Invalid(
            f"{cite(cells[0])} could be a pair or a decimal; write ({cells[0]}) or use points"
        )
    typed = re.sub(r";(?![^()]*\))", "\n", typed)
    return typed if "[[" in typed else re.sub(r"(?m)^ *\[|\] *$", "", typed)


def read_table(
    text: str, layout: Mapping[str, bool], letters: Mapping[str, Q]
) -> tuple[Any, Reading]:
    try:
        if letters:
            return read_with_letters(text, letters, lambda plain: read_matrix(plain, **layout))
        return read_matrix(text, **layout)
    except Invalid as error:
        cited = re.findall(r"'([^']*)'", str(error))[:1]
        cited = [text for text in cited if "\\" not in text]  # in an escape, x is no letter
        found = re.findall(r"(?<![^\W\d])[^\W\d_](?![^\W\d])", "".join(cited))
        if letter := next((each for each in found if each not in letters), None):
            raise Invalid(f"{error}, or give the letter a value, as in {letter}=1") from None
        raise


def from_source(source: Source, layout: Mapping[str, bool], letters: Mapping[str, Q] = {}) -> Game:
    with source.read_by(lambda text: read_table(text, layout, letters)) as source:
        players = texts(field(source.table, "players", list), '"players"')
        layer = PayoffTable(*parts_of(source.table, len(players)))
        title = checked(source.table.get("title", ""), str, '"title"')
        recipe = Recipe(("matrix", source.name, *spelled({**layout, **letters})), source)
        game = MatrixFile(title, players, layer, recipe)
    game.title, game.dials = " ".join([game.title, *spelled(letters)]), dict.fromkeys(letters, ONE)
    game.name_on_record = " ".join([game.name_on_record, *spelled(letters)])
    game.is_linear = bool(letters)
    return game


def parts_of(table: Any, players: int) -> tuple[list[list[str]], list[list[Q]]]:
    """The moves and the payoffs, by player. With a `sum`, the last player gets what is left."""
    moves = [texts(side, '"moves"') for side in field(table, "moves", list)]
    for side in moves:
        MOVES.check("a table", len(side))
        check_names("move", side)
    payoffs = [
        [
            cell if type(cell) is Q else exact(cell)
            for row in checked(rows, list, "a matrix")
            for cell in checked(row, list, "a row")
        ]
        for rows in field(table, "payoffs", list)
    ]
    if "sum" in table and len(payoffs) == 1:
        constant = exact(table["sum"])
        payoffs.append([constant - payoff for payoff in payoffs[0]])
    cells = prod(map(len, moves))
    if not cells or not moves or len(moves) != players or [*map(len, payoffs)] != [cells] * players:
        raise Invalid("the payoffs do not match the players' moves; store the file again")
    return moves, payoffs


class MatrixFile(MatrixGame):
    """A file's labels can be awkward to type, so a move may also be given by its number."""

    def __init__(
        self, title: str, players: Sequence[str], table: PayoffTable, recipe: Recipe
    ) -> None:
        size = " by ".join(str(len(side)) for side in table.moves)
        self.name_on_record = f"Matrix game {recipe.words[1]}, {size}"
        super().__init__(title or self.name_on_record, players, [table], recipe)
        self.table = table

    def sums(self) -> set[Q]:
        return set(map(total, zip(*self.table.payoffs)))

    def event(self, key: Key, event: Outcome) -> str:
        return listing((f"{name} gets {x}" for name, x in zip(self.players, event.payoffs)), "and")

    def read_option(self, decision: Decision, word: str) -> Option:
        return super().read_option(decision, by_number(self.table.moves[decision.slot], word))
