"""What a save says of loops.

Only a game with loops has the key `endless`, and only then may a layer lead to one that is listed
after it.
"""

from collections.abc import Container, Mapping
from typing import Any

from formats.saves import field, texts
from games.listed import ListedGame
from model.errors import Invalid
from model.numerals import number


def loop_data(game: ListedGame[Any]) -> dict[str, Any]:
    if not game.has_loops:
        return {}
    return {"endless": tuple(map(str, game.endless_payoffs(game.start)))}


def targets(data: Mapping[str, Any], entries: list[Any], earlier: Container[str]) -> Container[str]:
    """The labels that a layer may lead to."""
    return {field(each, "label", str) for each in entries} if "endless" in data else earlier


def restore_loops(game: ListedGame[Any], data: Mapping[str, Any], may_pay: bool = True) -> None:
    if "endless" in data:
        endless = tuple(map(number, texts(data["endless"], '"endless"')))
        if len(endless) != len(game.players):
            raise Invalid('"endless" needs a payoff for each player; store the file again')
        game.allow_loops(endless, may_pay)
