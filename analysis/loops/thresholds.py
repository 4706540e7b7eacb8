"""A strategy as thresholds, such as "roll until you have 21, and then hold".

This fits a game in which a player chooses between the same two moves again and again, while one
number that they see goes up. We take the number that changes within a loop, as Pig's stake does.
The other things seen, such as the scores, pick the threshold.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from games.tree.game import TreeGame
from model.errors import Illegal, cite, listing
from model.game import Game
from model.layer import Decision, Mix, Option
from model.progress import track
from model.strategy import Strategy
from model.tree import Seen


class Threshold(NamedTuple):
    at: int | None  # the lowest number at which the second move is made; None for never
    is_sharp: bool  # whether it is made for certain at every higher number too


class Thresholds(NamedTuple):
    moves: tuple[Option, Option]  # below the threshold, and from it on
    counter: int  # the place in a view of the number that goes up
    by_rest: dict[Seen, Threshold]  # by the view without that number


def thresholds(strategy: Strategy, player: int) -> Thresholds:
    game, pairs, counters = strategy.game, set[tuple[Option, ...]](), set[int]()
    choices: list[tuple[Seen, Mix]] = []
    for stage in track(game.stages(), "Reading the strategy", game.count, weigh=len):
        views = []
        for layer in map(game.layer, game.loop_of(stage[0])):
            for slot in (slot for slot in layer.slots(player) if layer.options(slot)[1:]):
                pairs.add(tuple(layer.options(slot)))
                views.append(game.seen(at := Decision(layer.key, slot)))
                choices.append((views[-1], strategy[at]))
        counters |= {at for at, words in enumerate(zip(*views)) if len(set(words)) > 1}
        if len(pairs) > 1 or len(counters) > 1:
            break
    counter, pair, who = min(counters, default=0), next(iter(pairs), ()), cite(game.players[player])
    if len(counters) > 1:
        raise Illegal(
            f"{who} has no one threshold, as {changing(game, player, counters)} all change within "
            "a turn; 'action' answers for each case"
        )
    fits = (len(pairs), len(pair), len(counters)) == (1, 2, 1)
    if not fits or not all(view[counter:] and is_whole(view[counter]) for view, _ in choices):
        raise Illegal(
            f"{who} does not choose between two moves while one number goes up, as in Pig; "
            "try 'get strategy'"
        )
    lines: dict[Seen, list[tuple[int, Mix]]] = defaultdict(list)
    for view, mix in choices:
        lines[*view[:counter], *view[counter + 1 :]].append((int(view[counter]), mix))
    for line in lines.values():
        line.sort(key=lambda step: step[0])
    first, second = sorted(
        pair, key=lambda move: -sum(move in line[0][1] for line in lines.values())
    )
    return Thresholds(
        (first, second), counter, {rest: threshold(line, second) for rest, line in lines.items()}
    )


def changing(game: Game, player: int, places: Collection[int]) -> str:
    """Some parts of a player's view, by their names if they have any."""
    names = game.part_names[player] if isinstance(game, TreeGame) and game.part_names else ()
    if len(names) > max(places):
        return listing((names[at] for at in sorted(places)), "and")
    return f"{len(places)} things in the view"


def is_whole(word: str) -> bool:
    return word.isascii() and word.removeprefix("-").isdigit()


def threshold(line: Sequence[tuple[int, Mix]], move: Option) -> Threshold:
    start = next((at for at, (_, mix) in enumerate(line) if move in mix), None)
    if start is None:
        return Threshold(None, True)
    return Threshold(line[start][0], all([*mix] == [move] for _, mix in line[start:]))
