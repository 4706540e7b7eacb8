"""Loading games and saves, and storing them."""

from games import load_file, store_file
from games.catalogue import read_game
from games.saving import SHIPPED
from model.game import Game
from model.words import Words
from repl.layout import dim
from repl.registry import Result, command
from repl.session import Session, Work


def described(game: Game) -> dict[str, object]:
    return {"game": game.title, "players": list(game.players), "layers": game.count}


@command(
    "load game",
    "NAME [OPTION=VALUE...]",
    "choose a game and its rules",
    "load game mia",
    "load game mia lives=3 reroll=yes",
    "load game equal 6 wrong-call=1",
    "load game maneuvers fuel=10",
    "load game standoff Ann=30% Bob=3/5:2 Cy=0.9 hold=yes",
)
def load_game(session: Session, words: Words) -> Result:
    """Mia's options are give-up, wrong-call, caught, ranking, repeat, reroll, lives, opener and
    players; Tab describes each. A dice file has one 'value,probability' to a line, lowest first.
    A Python file defines start(), moves(state) and outcome(state, first, second).
    """
    game = read_game(words)
    session.load(Work(game))
    layers = f"{game.count:,} layer{'s' * (game.count != 1)}"
    hint = [dim("Next: solve, or 'get game' for the rules.")] * (
        session.interactive and not session.pending
    )
    return Result(described(game), [f"Loaded {game.title}: {layers}.", *hint])


@command("load file", "PATH", "open a saved game and strategy", "load file saves/mia.json")
def load_save(session: Session, words: Words) -> Result:
    """If there is no file at PATH, the saves that come with the shell are tried. A save holds no
    verdict, so 'verify' it to be sure.
    """
    words.offer((f"saves/{save.name}", "comes with the shell") for save in SHIPPED.glob("*.json"))
    path = words.path()
    words.end()
    strategy = load_file(path)
    session.load(Work(strategy.game, strategy, "loaded"))
    text = f"Loaded {session.strategy.game.title} and a strategy; 'verify' checks it."
    return Result({**described(strategy.game), "path": path}, [text])


@command("store file", "PATH", "save the game and its strategy", "store file strategy.json")
def store_save(session: Session, words: Words) -> Result:
    """Writes readable JSON to exactly that path. An older file there is only replaced once the
    new one is complete.
    """
    path = words.path()
    words.end()
    session.game.afford("storing")
    store_file(session.target(path), session.strategy)
    session.work = session.work._replace(saved=True)
    session.earlier = [work._replace(saved=False) for work in session.earlier]
    return Result({"path": path}, [f"Stored in {path}."])
