"""A game and its strategy to a save, and back. Loading checks everything and runs nothing."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from formats.files import read_text, write_text
from formats.saves import checked, field, read_save, texts, write_save
from games.catalogue import rebuild
from model.errors import Invalid, cite, located
from model.game import Game, Recipe, Source
from model.layer import Decision, Key, Mix, Plan
from model.progress import track
from model.strategy import Strategy, named, read_mix

SHIPPED = Path(__file__).resolve().parent.parent / "saves"
LARGEST_SAVE = 200  # megabytes


def store_file(path: str | Path, strategy: Strategy) -> None:
    game = strategy.game
    game.afford("storing")
    content = {"game": _game(game), "rounded": strategy.rounded, "layers": list(_layers(strategy))}
    write_text(path, write_save(content))


def _game(game: Game) -> dict[str, Any]:
    if data := game.data():
        return {"data": data}
    words, source = game.recipe
    file = {"file": {"name": source.name, "lines": source.text.split("\n")}} if source else {}
    return {"load": words, **file}


def _layers(strategy: Strategy) -> Iterator[dict[str, Any]]:
    """Each layer with only what sets it apart from its like, and neighbours that agree as one."""
    game = strategy.game
    for layer, plan, fresh in track(strategy.walk(), "Storing", game.count):
        decisions = []
        for run in fresh:
            first, last = (game.address(Decision(layer.key, slot)) for slot in (run[0], run[-1]))
            chances = {name: str(chance) for name, chance in named(game, plan[run[0]]).items()}
            ends = {"at": first} if first == last else {"at": first, "through": last}
            decisions.append({**ends, "mix": chances})
        like = {} if layer.like is None else {"like": game.label(layer.like)}
        yield {"layer": game.label(layer.key), **like, "decisions": decisions}


def load_file(path: str | Path) -> Strategy:
    """The strategy saved at `path`, or else in the shipped save of that name."""
    text = read_text(_found(Path(path)), LARGEST_SAVE)
    with located(Path(path).name):
        content = read_save(text)
        with located("game"):
            game = _read_game(field(content, "game", dict))
        game.afford("loading a save")
        plans: dict[Key, Plan] = {}
        entries = field(content, "layers", list)
        for entry in track(entries, "Loading", len(entries)):
            label = field(entry, "layer", str)
            with located(f"layer {cite(label)}"):
                key = game.key(label)
                if key in plans:
                    raise Invalid("it comes twice; keep one")
                plans[key] = _read_plan(game, key, entry, plans)
        if missing := [key for key in game.layers() if key not in plans]:
            raise Invalid(f"layer {cite(game.label(missing[0]))} is missing; store the file again")
        strategy = Strategy(game, plans, rounded=field(content, "rounded", bool))
        for _ in strategy.walk():  # checks what was inherited, or given for a run of decisions
            pass
    return strategy


def _found(path: Path) -> Path:
    try:
        if path.expanduser().exists() or path.parent not in (Path(), Path("saves")):
            return path
        return next((s for s in SHIPPED.glob("*.json") if path.name in (s.name, s.stem)), path)
    except (OSError, RuntimeError):
        return path  # reading it will say what is wrong


def _read_game(entry: dict[str, Any]) -> Game:
    if "data" in entry:
        from games.tabular import from_data

        return from_data(field(entry, "data", dict))
    source = None
    if "file" in entry:
        name = field(entry["file"], "name", str)
        source = Source(name, "\n".join(texts(entry["file"].get("lines"), '"lines"')))
    return rebuild(Recipe(tuple(texts(entry.get("load"), '"load"')), source))


def _read_plan(game: Game, key: Key, entry: dict[str, Any], plans: dict[Key, Plan]) -> Plan:
    size, plan = game.layer(key).size, list[Mix]()
    if "like" in entry:
        like = game.key(field(entry, "like", str))
        if like not in plans:
            raise Invalid(f"it is like layer {cite(entry['like'])}, which must come before it")
        plan += plans[like][:size]
    plan += [{}] * (size - len(plan))
    given: set[int] = set()
    for run in field(entry, "decisions", list):
        first = game.decision(field(run, "at", str))
        last = game.decision(field(run, "through", str)) if "through" in run else first
        slots = range(first.slot, last.slot + 1)
        if not (first.layer == last.layer == key and slots and given.isdisjoint(slots)):
            raise Invalid(f"the entry at {cite(run['at'])} is out of place; store the file again")
        given.update(slots)
        chances = field(run, "mix", dict).items()
        with located(f"at {cite(run['at'])}"):
            mix = read_mix(game, first, ((o, checked(p, str, "a chance")) for o, p in chances))
        plan[slots.start : slots.stop] = [mix] * len(slots)
    if not all(plan):
        address = game.address(Decision(key, plan.index({})))
        raise Invalid(f"the decision {cite(address)} is missing; store the file again")
    return plan
