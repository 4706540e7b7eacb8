"""A strategy as one web page that a person can follow, with a clock or a die for the chances."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from html import escape
from itertools import accumulate, groupby
from operator import sub
from typing import NamedTuple, TypeVar

from games.bluff import Mia
from mia import CALL, X0, Lives, Position
from model.errors import TooLarge
from model.game import Game
from model.layer import Decision, Key, Mix, Option
from model.numbers import Q
from model.strategy import Strategy
from verify import verify

T = TypeVar("T")
MOST_LAYERS = 3_000


class Randomiser(NamedTuple):
    parts: int
    lowest: int
    advice: str


RANDOMISERS = {
    "clock": Randomiser(60, 0, "glance at a clock's seconds (0 to 59)"),
    "die": Randomiser(6, 1, "throw a spare die where nobody sees it"),
}

STYLE = """
:root { color-scheme: light dark; --line: #8885; --mark: #8882 }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 62em; margin: auto; padding: 1em }
h1 { font-size: 1.4em; margin: 0 } h2 { font-size: 1.1em; margin: .8em 0 .2em }
p { margin: .4em 0; overflow-wrap: anywhere } footer { font-size: .85em; margin-top: 1em }
table { border-collapse: collapse; width: 100% } tr { break-inside: avoid }
th, td { text-align: left; vertical-align: baseline; padding: .12em .6em .12em 0 }
td { overflow-wrap: anywhere } tbody { border-top: 1px solid var(--line) }
thead th { font-weight: normal; opacity: .7 } .when { white-space: nowrap; padding-right: 1.2em }
.pick { display: inline-block; margin-right: .7em }
.pick small { background: var(--mark); border-radius: .4em; padding: 0 .3em }
@page { margin: 10mm }
@media print { body { font-size: 8.5pt; line-height: 1.3; padding: 0 }
  section + section { break-before: page } }
"""


def apportion(mix: Mix, parts: int) -> Mix:
    """The mix in whole parts. Those left over go to the largest remainders."""
    shares = {option: chance * parts // 1 for option, chance in mix.items()}
    neediest = sorted(mix, key=lambda option: shares[option] - mix[option] * parts)
    for option in neediest[: parts - sum(shares.values())]:
        shares[option] += 1
    return {option: Q(share, parts) for option, share in shares.items() if share}


class Crib:
    def __init__(self, strategy: Strategy, randomiser: Randomiser) -> None:
        self.game = game = strategy.game
        game.afford("a crib sheet", every_option=True)
        if game.count > MOST_LAYERS:
            raise TooLarge(f"a crib sheet may cover {MOST_LAYERS:,} layers; export csv instead")
        self.randomiser = randomiser
        plans = {
            key: [apportion(mix, randomiser.parts) for mix in strategy.plans[key]]
            for key in game.layers()
        }
        self.strategy = Strategy(game, plans)
        after, before = (verify(game, each).bests[game.start] for each in (self.strategy, strategy))
        # What each player's best reply makes against the sheet, beyond what it made before.
        self.given_away: dict[str, Q] = dict(zip(game.players, map(sub, after, before)))

    def page(self, only: Key = None) -> Iterator[str]:
        game, title = self.game, escape(self.game.title)
        yield (
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n"
            f"<p>Where there are shaded numbers, {self.randomiser.advice} and make the move "
            "whose numbers you hit.</p>\n"
        )
        if not isinstance(game, Mia):
            yield from self.moves(game.layers() if only is None else [only])
        else:
            yield f"<p>{escape(game.dice.summary())}</p>\n"
            openings = [key for key in game.layers() if key.previous == X0]
            for key in openings if only is None else [Position(X0, only.lives)]:
                yield from RoundCrib(self, game, key.lives).section()
        yield f"<footer>{self.footer()}</footer>\n</html>\n"

    def footer(self) -> str:
        costs = "; ".join(
            f"as {escape(player)} {escape(self.game.amount(gain))} (exactly {gain})"
            for player, gain in self.given_away.items()
        )
        return (
            f"<p>The chances are rounded to multiples of 1/{self.randomiser.parts}. An opponent "
            "who plays perfectly makes this much more per game against this sheet than against "
            f"the strategy behind it: {costs}.</p>"
        )

    def picks(self, mix: Mix, name: Callable[[Option], str]) -> str:
        if len(mix) == 1:
            return f"<b>{escape(name(*mix))}</b>"
        shares = [int(chance * self.randomiser.parts) for chance in mix.values()]
        starts = accumulate(shares, initial=self.randomiser.lowest)
        return " ".join(
            f'<span class="pick"><b>{escape(name(option))}</b> '
            f"<small>{start}{f'–{start + share - 1}' * (share > 1)}</small></span>"
            for option, start, share in zip(mix, starts, shares)
        )

    def moves(self, keys: Iterable[Key]) -> Iterator[str]:
        game = self.game

        def rows(key: Key) -> list[tuple[str, str]]:
            seats = game.layer(key).seat
            return [
                (game.players[seats(slot)], self.picks(mix, game.name))
                for slot, mix in enumerate(self.strategy.plans[key])
            ]

        groups = ((situation(game, key), rows(key)) for key in keys)
        yield from table(("Situation", "Player", "Move"), groups)


def situation(game: Game, key: Key) -> str:
    if game.axes:
        return ", ".join(f"{axis} {at}" for axis, at in zip(game.axes, key))
    return game.label(key).replace(",", ", ")


def table(
    headings: Sequence[str], groups: Iterable[tuple[str, list[tuple[str, str]]]]
) -> Iterator[str]:
    """Groups of rows under one heading each. Only a row's last cell is already HTML."""
    yield f"<table><thead><tr><th>{'</th><th>'.join(headings)}</th></tr></thead>\n"
    for heading, rows in groups:
        yield "<tbody>"
        for at, (when, cell) in enumerate(rows):
            head = f'<th rowspan="{len(rows)}">{escape(heading)}</th>' * (at == 0)
            yield f'<tr>{head}<td class="when">{escape(when)}</td><td>{cell}</td></tr>\n'
        yield "</tbody>\n"
    yield "</table>\n"


class RoundCrib:
    """A round of Mia, short because "the truth" and "one up" stand for many different claims."""

    def __init__(self, crib: Crib, game: Mia, lives: Lives) -> None:
        self.crib, self.game, self.lives, self.round = crib, game, lives, game.rounds[lives]
        self.rolls, self.previous = range(game.dice.size), range(X0, game.dice.top)

    def section(self) -> Iterator[str]:
        score = ", with {} lives against {}".format(*self.lives) if self.lives else ""
        yield f"<section><h2>What to claim{score}</h2>\n"
        yield from table(
            ("You roll", "Last claim", "You claim"), self.spans(self.rolls, self.claims)
        )
        yield "<p><b>One up</b> is the value just above the previous claim.</p>\n"
        yield f"<h2>When to call{score}</h2>\n"
        yield from table(
            ("Last claim", "They claim", "You"), self.spans(self.previous, self.answers)
        )
        yield "</section>\n"

    def value(self, index: int) -> str:
        return "none" if index == X0 else self.game.dice.name(index)

    def spans(self, values: Sequence[int], entry: Callable[[int], T]) -> list[tuple[str, T]]:
        """Neighbouring values with the same entry, as one."""
        spans = []
        for same, run in groupby(values, entry):
            first, *others = map(self.value, run)
            spans.append((f"{first} to {others[-1]}" if others else first, same))
        return spans

    def claims(self, roll: int) -> list[tuple[str, str]]:
        def claim(previous: int) -> str:
            mix = self.crib.strategy[Decision(Position(previous, self.lives), roll)]
            if set(mix) == {self.round.bid(roll)}:
                return "the truth"
            if set(mix) == {self.round.bid(previous + 1)}:
                return "one up"
            return self.crib.picks(dict(sorted(mix.items(), reverse=True)), self.bid)

        if all(claim(ni) == ("the truth" if roll > ni else "one up") for ni in self.previous):
            return [("lower", "the truth"), ("any other", "one up")]
        return self.spans(self.previous, claim)

    def bid(self, bid: int) -> str:
        claim = self.value(self.round.claim(bid))
        return f"roll again, say {claim}" if self.round.blind(bid) else claim

    def answers(self, previous: int) -> list[tuple[str, str]]:
        key = Position(previous, self.lives and (self.lives[1], self.lives[0]))

        def answer(blind: bool, claim: int) -> str:
            decision = Decision(key, self.round.slot(self.round.bid(claim, blind)))
            mix = sorted(self.crib.strategy[decision].items(), key=lambda pair: pair[0] != CALL)
            return self.crib.picks(dict(mix), partial(self.game.spoken, decision))

        rows, claims = [], self.rolls[self.game.layer(key).lowest :]
        for blind in (False, True)[: self.round.ways]:
            (lowest, first), *others = self.spans(claims, partial(answer, blind))
            lowest = f"up to {lowest.split(' to ')[-1]}" if others else "anything"
            rows += [(span + " blind" * blind, cell) for span, cell in [(lowest, first), *others]]
        return rows
