"""A game in turns in which all is seen, as plain data for a save, and back.

Such a game can have a million layers. So the save lists its states and not its trees, and its
strategy is a short list of mixes with a number for each state.
"""

from collections.abc import Iterator, Mapping
from sys import intern
from typing import Any

from formats.saves import OneLine, checked, field, require, texts
from games.compiler.facts import CHANCE, PAYING, Facts, Kind
from games.compiler.layers import Unfolding
from games.compiler.open_game import OpenGame
from games.compiler.states import StateSpace
from games.saving.loop_data import loop_data, restore_loops
from model.game import Recipe
from model.layer import Decision, Key, Plan
from model.mixes import check_mix, named, read_mix
from model.numbers import total
from model.numerals import number
from model.progress import track
from model.strategy import Plans
from model.words import check_names, plain


def to_data(game: OpenGame) -> dict[str, Any]:
    space, facts = game.space, game.space.facts
    rows: list[tuple[int, ...]] = [()] * (max(facts) + 1)
    for state in facts:
        rows[state] = (facts.kind_of[state], *facts.views_at(state), *facts.onward(state))
    return {
        "title": game.title,
        "players": tuple(game.players),
        "about": list(game.about),
        **({"parts": list(map(tuple, game.part_names))} if any(game.part_names) else {}),
        "kinds": list(map(_kind_data, facts.kinds)),
        "views": list(space.views),
        "states": rows,
        **loop_data(game),
    }


def _kind_data(kind: Kind) -> OneLine:
    if kind.actor >= 0:
        return OneLine(player=kind.actor, options=kind.moves)
    return OneLine({"draw" if kind.actor == CHANCE else "pays": [*map(str, kind.numbers)]})


def from_data(data: Mapping[str, Any], recipe: Recipe) -> OpenGame:
    space = StateSpace(texts(data.get("players"), '"players"'))
    seats, facts = len(space.names), space.facts
    kinds = [_kind(entry, seats) for entry in field(data, "kinds", list)]
    views = field(data, "views", list)
    require({*map(type, views)} == {list} and {type(x) for v in views for x in v} <= {str})
    space.views = [tuple(map(intern, view)) for view in views]
    rows = field(data, "states", list)
    require({*map(type, rows)} == {list} and {type(x) for row in rows for x in row} == {int})
    for state, row in track(enumerate(rows), "Loading", len(rows)):
        if row:
            require(len(row) > seats and min(row) >= 0 and row[0] < len(kinds))
            actor, ways, moves, numbers = kinds[row[0]]
            seen, onward = row[1 : seats + 1], row[seats + 1 :]
            require(max(seen) < len(views) and max(onward, default=0) < len(rows))
            require(len(onward) == ways or (actor == PAYING and not onward))
            facts[state] = Facts(actor, seen, onward, moves, numbers)
    require(bool(rows[0]) and all(map(rows.__getitem__, facts.links)))
    space.graph.put_in_order()
    require(len(space.graph.last_to_first) == sum(bool(facts.kind(s).ways) for s in facts))
    for player in space.players:
        turns = [tuple(map(plain, space.views[view])) for view in space.views_at_turns(player)]
        require(len(set(turns)) == len(turns))
    require((unfolding := Unfolding(space)).is_open and "endless" in data)
    game = OpenGame(field(data, "title", str), unfolding, recipe)
    game.about = texts(data.get("about"), '"about"')
    parts = checked(data.get("parts", []), list, '"parts"')
    game.part_names = [texts(names, '"parts"') for names in parts]
    restore_loops(game, data, space.pays_on_the_way)
    return game


def _kind(entry: Any, seats: int) -> Kind:
    if "player" in checked(entry, dict, "a kind"):
        player, moves = field(entry, "player", int), texts(entry.get("options"), '"options"')
        check_names("move", moves)
        require(player in range(seats) and bool(moves))
        return Kind(player, len(moves), moves, ())
    if "draw" in entry:
        chances = [*map(number, texts(entry["draw"], '"draw"'))]
        require(total(chances) == 1 and min(chances) > 0)
        return Kind(CHANCE, len(chances), (), chances)
    require(len(paid := [*map(number, texts(entry.get("pays"), '"pays"'))]) == seats)
    return Kind(PAYING, 1, (), paid)


def plans_data(game: OpenGame, plans: Plans) -> dict[str, Any]:
    numbers: dict[object, int] = {}
    mixes, picks = list[OneLine](), list[int]()
    for state in turns_of(game):
        (mix,) = plans[label := game.labels[state]]
        if (key := (game.space.facts.kind_of[state], *mix.items())) not in numbers:
            check_mix(game, game.layer(label), 0, mix)
            numbers[key] = len(mixes)
            mixes.append(OneLine(named(game, mix)))
        picks.append(numbers[key])
    return {"mixes": mixes, "picks": tuple(picks)}


def read_plans(game: OpenGame, entry: Mapping[str, Any]) -> Plans:
    mixes, picks = field(entry, "mixes", list), field(entry, "picks", list)
    turns = [*turns_of(game)]
    require(len(picks) == len(turns) and all(type(x) is int and 0 <= x < len(mixes) for x in picks))
    plans: dict[Key, Plan] = dict.fromkeys(game.by_key, ())
    known: dict[object, Plan] = {}
    for state, pick in zip(turns, picks):
        label = game.labels[state]
        if (key := (game.space.facts.kind_of[state], pick)) not in known:
            chances = checked(mixes[pick], dict, "a mix").items()
            given = ((move, checked(chance, str, "a chance")) for move, chance in chances)
            known[key] = [read_mix(game, Decision(label, 0), given)]
        plans[label] = known[key]
    return plans


def turns_of(game: OpenGame) -> Iterator[int]:
    return (state for state, actor in enumerate(game.space.facts.actors) if actor >= 0)
