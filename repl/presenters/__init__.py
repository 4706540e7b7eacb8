"""What is special about showing a family of games. Each is imported when its game is."""

from functools import lru_cache
from importlib import import_module

from model.game import Game
from model.layer import Simultaneous
from repl.presenters.plain import Presenter

BY_NAME = {
    **dict.fromkeys(("mia", "equal", "dice"), "mia.presenter.MiaPresenter"),
    **dict.fromkeys(("kuhn", "leduc"), "cards_and_dice.PokerPresenter"),
    "liars-dice": "cards_and_dice.LiarsDicePresenter",
    "maneuvers": "maneuvers.ManeuversPresenter",
    "standoff": "standoff.presenter.StandoffPresenter",
}
COMMAND_FILES = ("presenters.mia.commands", "presenters.standoff.commands")


@lru_cache(1)
def presenter_for(game: Game) -> Presenter:
    name = BY_NAME.get("".join(game.recipe.words[:1]))
    if name == BY_NAME["standoff"] and not isinstance(game.layer(game.start), Simultaneous):
        name = "standoff.presenter.InTurnsPresenter"
    if name is None and all(isinstance(game.layer(key), Simultaneous) for key in game.layers()):
        name = "simultaneous.AtOncePresenter"
    if name is None:
        return Presenter(game)
    module, kind = name.rsplit(".", 1)
    presenter: Presenter = getattr(import_module(f"{__name__}.{module}"), kind)(game)
    return presenter
