"""Payoffs with letters in them, such as `2x-1` or `(v-c)/2`.

Each such payoff gives way to a stand-in number while the table is read. So its layout is guessed
just as for plain numbers, and in the same way whatever the letters stand for.
"""

import ast
import re
from collections.abc import Callable, Mapping
from operator import add, mul, sub, truediv
from typing import Any

from model.errors import Invalid, cite
from model.game import Reading
from model.numbers import Q
from model.numerals import number

STAND_INS = 736_215_904_000_000  # and the whole numbers after it
NAME, NUMBER = r"[^\W\d_]+", r"\d+(?:\.\d+)?"
OPERATIONS = {ast.Add: add, ast.Sub: sub, ast.Mult: mul, ast.Div: truediv}
LONGEST = 200  # characters of one payoff


def payoff_pattern(letters: str) -> re.Pattern[str]:
    """A sum of products, with one level of brackets. A sign with a space on one side ends it."""

    def sum_of(factor: str) -> str:
        product = rf"(?:{factor})(?:[*/]?(?:{factor})){{0,8}}"
        return rf"[-−+]?{product}(?:(?:[-−+]| [-−+] ){product}){{0,12}}"

    simple = rf"(?:{NUMBER})(?![\d.])|(?:{letters})(?![^\W\d_])"
    bracketed = rf"{simple}|\((?:{sum_of(simple)})\)"
    return re.compile(rf"(?<![\w.]){sum_of(bracketed)}(?![\w.])")


def worth(text: str, letters: Mapping[str, Q]) -> Q:
    def evaluated(node: ast.expr) -> tuple[Q, set[str]]:
        """With the letters that it has."""
        match node:
            case ast.Name(name) if name in symbols:
                return symbols[name], {name} & named
            case ast.UnaryOp(sign, inner):
                value, has = evaluated(inner)
                return -value if isinstance(sign, ast.USub) else value, has
            case ast.BinOp(left, operation, right) if type(operation) in OPERATIONS:
                (a, ours), (b, theirs) = evaluated(left), evaluated(right)
                is_product, is_quotient = (isinstance(operation, x) for x in (ast.Mult, ast.Div))
                if not ((is_product and ours & theirs) or (is_quotient and (theirs or not b))):
                    return OPERATIONS[type(operation)](a, b), ours | theirs
        raise Invalid(f"{cite(text)} is not linear in its letters; write it like 2x-1 or (v-c)/2")

    # Every number and letter gets a plain name, so that Python only sees the arithmetic.
    tokens = re.findall(rf"{NUMBER}|{NAME}|\S", text.replace("−", "-")[:LONGEST])
    names = {token: f"n{at}" for at, token in enumerate(tokens) if token[0].isalnum()}
    symbols = {name: letters[x] if x in letters else number(x) for x, name in names.items()}
    named = {name for token, name in names.items() if token in letters}
    spelled = re.sub(r"(?<=[\d)]) (?=[n(])", "*", " ".join(names.get(x, x) for x in tokens))
    return evaluated(ast.parse(spelled, mode="eval").body)[0]


def read_with_letters(
    text: str, letters: Mapping[str, Q], read: Callable[[str], tuple[Any, Reading]]
) -> tuple[Any, Reading]:
    stand_ins: dict[str, int] = {}

    def replaced(match: re.Match[str]) -> str:
        if not re.search(NAME, match[0]):
            return match[0]
        return str(stand_ins.setdefault(match[0], STAND_INS + len(stand_ins)))

    def restored(words: str) -> str:
        texts = {str(stand_in): payoff for payoff, stand_in in stand_ins.items()}
        return re.sub(r"\d{15}", lambda match: texts.get(match[0], match[0]), words)

    try:
        table, reading = read(payoff_pattern("|".join(letters)).sub(replaced, text))
    except Invalid as error:
        raise Invalid(restored(str(error))) from None
    cells = {cell for grid in table["payoffs"] for row in grid for cell in row}
    used = {Q(stand_in): payoff for payoff, stand_in in stand_ins.items() if stand_in in cells}
    labels = {move for side in table["moves"] for move in side}
    for payoff, stand_in in stand_ins.items():
        is_in_a_label = any(str(stand_in) in label for label in labels)
        if re.search(rf"\d,{re.escape(payoff)}", text) and not (stand_in in used or is_in_a_label):
            raise Invalid(f"{cite(payoff)} follows a decimal comma; write it like 0.5x or x/2")
    for letter in letters.keys() - {x for each in used.values() for x in re.findall(NAME, each)}:
        raise Invalid(f"no payoff has the letter {cite(letter)}; drop {letter}=, or mind its case")
    values = {stand_in: worth(payoff, letters) for stand_in, payoff in used.items()}
    payoffs = [[tuple(values.get(x, x) for x in row) for row in grid] for grid in table["payoffs"]]
    moves = [tuple(map(restored, side)) for side in table["moves"]]
    return {**table, "moves": moves, "payoffs": payoffs}, reading
