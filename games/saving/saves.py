"""A game and its strategy to a save, and back. Loading checks everything and runs nothing."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Protocol

from formats.files import read_text, write_text
from formats.saves import OneLine, checked, field, read_save, texts, write_save
from games.catalogue import rebuild
from model.errors import Illegal, Invalid, cite, located
from model.game import Game, Recipe, Source
from model.layer import Decision, Extension, Key, Mix, Plan
from model.limits import Need
from model.mixes import named, read_mix
from model.numerals import number
from model.progress import track
from model.registry import Registry, resolve
from model.sparse import copy_of
from model.strategy import Plans, Strategy, layers_in


class ByState(Protocol):
    def plans_data(self, game: Any, plans: Plans) -> dict[str, Any]: ...

    def read_plans(self, game: Any, entry: Mapping[str, Any]) -> Plans: ...


# These games come from code, or from a file that is no table. A save holds their layers instead.
AS_DATA = Registry[Callable[[Any], dict[str, Any] | None]](
    {
        "games.compiler.open_game.OpenGame": ["games.saving.state_data.to_data"],
        "games.tree.game.TreeGame": ["games.saving.tree_data.to_data"],
        "games.hands.game.HandGame": ["games.saving.hand_data.to_data"],
        "games.matrix.game.MatrixGame": ["games.saving.matrix_data.to_data"],
    }
)
READERS = {"hands": "hand_data", "trees": "tree_data", "states": "state_data"}  # by a telling key
# These have too many layers to name each, so format 3 lists their plans by state.
BY_STATE = Registry[ByState]({"games.compiler.open_game.OpenGame": ["games.saving.state_data"]})
SHIPPED = Path(__file__).resolve().parent.parent.parent / "saves"
LARGEST_SAVE = 500  # megabytes


def cannot_store() -> Illegal:
    return Illegal(
        "estimated play is found by search, a move at a time, so there is no strategy to store; "
        "'solve estimate' brings it back at once"
    )


def afford_storing(game: Game) -> None:
    if not BY_STATE.first_for(game):
        game.afford("storing", Need.LAYERS)


def store_file(path: str | Path, strategy: Strategy) -> None:
    if strategy.is_searched:
        raise cannot_store()
    # Play that missed an equilibrium is stored as play of which nothing is known.
    game, changed = strategy.game, None if strategy.missed else strategy.changed
    afford_storing(game)
    by_state = BY_STATE.first_for(game)
    layers = by_state.plans_data if by_state else lambda *given: list(_layers(*given))
    content = {
        "game": _game(game),
        "rounded": strategy.rounded and not strategy.missed,
        **({"within": str(strategy.within)} if strategy.within else {}),
        "changed": None if changed is None else tuple(game.players[who] for who in sorted(changed)),
        "contested": list(map(game.label, strategy.contested)),
        "layers": layers(game, strategy.plans),
        "own": {game.players[who]: layers(game, own) for who, own in strategy.own.items()},
    }
    write_text(path, write_save(content, 3 if by_state else 2))


def _game(game: Game) -> dict[str, Any]:
    words, source = game.recipe.words, game.recipe.source
    as_data = None if source and source.table else AS_DATA.first_for(game)
    data = as_data(game) if as_data else None
    entry: dict[str, Any] = {"data": data} if data else {"load": words}
    if source:
        table = {} if data else {"table": source.table}
        entry["file"] = {"name": source.name, "checksum": source.checksum, **table}
    return entry


def _layers(game: Game, plans: Plans) -> Iterator[dict[str, Any]]:
    """Every layer's entry.

    A layer that extends another lists only what differs, and a run of like changes only once.
    """
    for stage in track(Strategy(game, plans).walk(), "Storing", game.count, weigh=layers_in):
        for layer, _, _, plan, fresh in stage:
            decisions = []
            for run in fresh:
                entry = OneLine(at=game.address(Decision(layer.key, run[0])))
                if run[1:]:
                    entry["through"] = game.address(Decision(layer.key, run[-1]))
                entry["mix"] = named(game, plan[run[0]])
                decisions.append(entry)
            like = layer.like if isinstance(layer, Extension) else None
            likeness = {} if like is None else {"like": game.label(like)}
            yield {"layer": game.label(layer.key), **likeness, "decisions": decisions}


def load_file(path: str | Path) -> Strategy:
    """The strategy saved at `path`, or else in the shipped save of that name."""
    text = read_text(find_save(Path(path)), LARGEST_SAVE)
    with located(Path(path).name):
        content = read_save(text)
        with located("game"):
            if content["version"] == 1:
                content = _in_format_2(content)
            game = _read_game(field(content, "game", dict))
        game.afford("loading a save")
        if by_state := BY_STATE.first_for(game):
            plans = by_state.read_plans(game, field(content, "layers", dict))
        else:
            plans = _read_plans(game, field(content, "layers", list))
        own = {
            game.read_player(name): _read_plans(
                game, checked(layers, list, f"{cite(name)}'s plans")
            )
            for name, layers in field(content, "own", dict).items()
        }
        if own and not game.seats_move:
            raise Invalid('in this game "own" must be empty; store the file again')
        if (changed := content.get("changed")) is not None:
            changed = frozenset(map(game.read_player, texts(changed, '"changed"')))
        return Strategy(
            game,
            plans,
            own=own,
            rounded=field(content, "rounded", bool),
            contested=list(map(game.key, texts(content.get("contested"), '"contested"'))),
            changed=changed,
            within=number(field(content, "within", str)) if "within" in content else None,
        )


def find_save(path: Path) -> Path:
    """The file at a path, or else the shipped save of that name."""
    try:
        if path.expanduser().exists() or path.parent not in (Path(), Path("saves")):
            return path
        return next((s for s in SHIPPED.glob("*.json") if path.name in (s.name, s.stem)), path)
    except (OSError, RuntimeError):
        return path  # reading it will say what is wrong


def _in_format_2(content: dict[str, Any]) -> dict[str, Any]:
    from games.saving.format_1 import game_in_format_2

    game = game_in_format_2(field(content, "game", dict))
    return {**content, "game": game, "changed": None, "contested": [], "own": {}}


def _read_game(entry: dict[str, Any]) -> Game:
    source = None
    if "file" in entry:
        file = field(entry, "file", dict)
        source = Source(field(file, "name", str), "", file.get("table"), file.get("checksum"))
    if "data" not in entry:
        return rebuild(Recipe(tuple(texts(entry.get("load"), '"load"')), source))

    data = field(entry, "data", dict)
    module = next((READERS[key] for key in READERS if key in data), "matrix_data")
    game: Game = resolve(f"games.saving.{module}").from_data(data, Recipe((), source))
    return game


def _read_plans(game: Game, entries: list[Any]) -> Plans:
    plans: dict[Key, Plan] = {}
    for entry in track(entries, "Loading", len(entries)):
        label = field(entry, "layer", str)
        with located(f"layer {cite(label)}"):
            key = game.key(label)
            if key in plans:
                raise Invalid("it comes twice; keep one")
            plans[key] = _read_plan(game, key, entry, plans)
    if missing := [key for key in game.layers() if key not in plans]:
        raise Invalid(f"layer {cite(game.label(missing[0]))} is missing; store the file again")
    for _ in Strategy(game, plans).walk():  # checks what was inherited, or given for a run
        pass
    return plans


def _read_plan(game: Game, key: Key, entry: dict[str, Any], plans: dict[Key, Plan]) -> Plan:
    size, plan = game.layer(key).size, list[Mix]()
    if "like" in entry:
        like = game.key(field(entry, "like", str))
        if like not in plans:
            raise Invalid(f"it is like layer {cite(entry['like'])}, which must come before it")
        plan += plans[like][:size]
    default = game.layer(key).default_plan()
    mixes = plan + [{}] * (size - len(plan)) if default is None else copy_of(default)
    given: set[int] = set()
    for run in field(entry, "decisions", list):
        first = game.decision(field(run, "at", str))
        last = game.decision(field(run, "through", str)) if "through" in run else first
        slots = range(first.slot, last.slot + 1)
        fits = first.layer == last.layer == key and slots and (default is None or first == last)
        if not (fits and given.isdisjoint(slots)):
            raise Invalid(f"the entry at {cite(run['at'])} is out of place; store the file again")
        given.update(slots)
        chances = field(run, "mix", dict).items()
        with located(f"at {cite(run['at'])}"):
            mix = read_mix(game, first, ((o, checked(p, str, "a chance")) for o, p in chances))
        if isinstance(mixes, list):
            mixes[slots.start : slots.stop] = [mix] * len(slots)
        else:
            mixes[first.slot] = mix
    if isinstance(mixes, list) and not all(mixes):
        address = game.address(Decision(key, mixes.index({})))
        raise Invalid(f"the decision {cite(address)} is missing; store the file again")
    return mixes
