"""What a way of playing wins over an evening, in words."""

from collections.abc import Mapping

from analysis.coach import Winnings
from games.mia.game import Mia
from games.mia.ordinary import ASSUMPTION
from model.errors import listing
from model.numbers import Q
from model.numerals import percent
from repl.display import winnings_in_words
from repl.terminal.layout import Block, Table, dim

FRIENDS = {
    "ordinary": "ordinary friends",
    "perfect": "perfect ones",
    "informed": "one who knows it",
}


def fair_share(game: Mia) -> str:
    players = len(game.players)
    winners = players - 1 if game.house.ending == "first-out" else 1
    return percent(Q(winners, players)) if game.chances else "0"


def in_a_sentence(game: Mia, wins: Mapping[str, Winnings]) -> str:
    against = (
        f"{winnings_in_words(game, each)} against {FRIENDS[kind]}" for kind, each in wins.items()
    )
    return f"wins {listing(against, 'and')}; a fair share is {fair_share(game)}."


def winnings_table(game: Mia, rows: Mapping[str, Mapping[str, Winnings]]) -> list[Block]:
    kinds = next(iter(rows.values()))
    cells = [
        [name, *(winnings_in_words(game, each) for each in wins.values())]
        for name, wins in rows.items()
    ]
    how = "by drawing evenings at random" if not game.is_quick else "in floats"
    what = game.prize if game.chances else "payoff in a round"
    return [
        Table(("against", *map(FRIENDS.__getitem__, kinds)), cells),
        dim(
            f"The {what}, averaged over the seats and found {how}. A fair share is "
            f"{fair_share(game)}. {ASSUMPTION} Play that never mixes can be exploited."
        ),
    ]
