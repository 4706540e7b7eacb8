"""Loading games and saves, and storing them."""

from pathlib import Path

from games import load_file, store_file
from games.catalogue import read_game
from games.saving.saves import SHIPPED, afford_storing, cannot_store, find_save
from model.game import Game
from model.words import Words
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import dim
from repl.work import Work


def in_full(path: Path) -> Path:
    return path.expanduser().absolute()


def described(game: Game) -> dict[str, object]:
    return {
        "game": game.title,
        "players": list(game.players),
        "layers": game.count if game.is_listed and game.count else None,
    }


@command(
    "load game",
    "NAME [OPTION=VALUE...]",
    "choose a game and its rules",
    "load game mia",
    "load game mia players=Anna,Ben,Cem lives=2",
    "load game kuhn cards=5",
    "load game equal 6 wrong-call=1",
    'load game matrix payoffs="(3,3) (0,5); (5,0) (1,1)"',
    "load game maneuvers fuel=10",
    "load game standoff Ann=30% Bob=3/5:2 Cy=0.9 hold=yes",
)
def load_game(session: Session, words: Words) -> Result:
    """'help NAME' describes a game's options and its file, and Tab completes them."""
    session.load(Work(read_game(words)))
    return announce(session)


def announce(session: Session) -> Result:
    game = session.game
    session.show(f"Loaded {game.title}: {game.size_in_words()}.")
    data, source = described(game), game.recipe.source
    reading = source and source.reading
    if source and reading:
        encoding = "" if source.encoding == "UTF-8" else f" The text is read as {source.encoding}."
        data["read"] = summary = reading.summary + encoding
        session.show(dim(summary))
    hints = session.presenter.hints()
    for note in (*(reading.notes if reading else ()), *hints):
        session.note(note)
    suggests = session.interactive and not (session.pending or hints)
    first = "solve" if game.is_listed else "play, advise or solve estimate"
    return Result(data, [dim(f"Next: {first}, or 'get game' for the rules.")] if suggests else [])


@command("load file", "PATH", "open a saved game and strategy", "load file saves/mia.json")
def load_save(session: Session, words: Words) -> Result:
    """If there is no file at PATH, the saves that come with the shell are tried. A save holds no
    verdict, so 'verify' it to be sure.
    """
    words.offer((f"saves/{save.name}", "comes with the shell") for save in SHIPPED.glob("*.json"))
    path = words.path()
    words.end()
    strategy = load_file(path)
    session.load(Work(strategy.game, strategy, "loaded", saves=(in_full(find_save(Path(path))),)))
    text = f"Loaded {session.strategy.game.title} and a strategy; 'verify' checks it."
    return Result({**described(strategy.game), "path": path}, [text])


@command("store file", "PATH", "save the game and its strategy", "store file strategy.json")
def store_save(session: Session, words: Words) -> Result:
    """Writes readable JSON to exactly that path. An older file there is only replaced once the
    new one is complete.
    """
    path = words.path()
    words.end()
    session.list_if_fair(words)
    if session.plays_by_search:
        raise cannot_store()
    afford_storing(session.game)
    store_file(session.target(path, storing=True), session.strategy)
    session.work = session.work._replace(
        saved=True, saves=(*session.work.saves, in_full(Path(path)))
    )
    session.earlier = [
        work._replace(saved=False) if work.game is session.game else work
        for work in session.earlier
    ]
    return Result({"path": path}, [f"Stored in {path}."])
