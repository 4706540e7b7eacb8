"""How each kind of game is shown. `plain.Presenter` serves any game; the others refine it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from model.game import Game
from model.registry import Registry
from repl.presenters.plain import Presenter

PRESENTERS = Registry[type[Presenter]](
    {
        # By the class that states a game's rules
        "games.mia.game.Mia": ["repl.presenters.mia.presenter.MiaPresenter"],
        "games.kuhn.Kuhn": ["repl.presenters.cards_and_dice.PokerPresenter"],
        "games.leduc.Leduc": ["repl.presenters.cards_and_dice.PokerPresenter"],
        "games.liars_dice.table.DiceTable": ["repl.presenters.liars_dice.table.TablePresenter"],
        "games.liars_dice.round.LiarsDice": [
            "repl.presenters.liars_dice.presenter.LiarsDicePresenter"
        ],
        "games.maneuvers.game.Maneuvers": ["repl.presenters.maneuvers.ManeuversPresenter"],
        "games.standoff.at_once.Standoff": ["repl.presenters.standoff.presenter.StandoffPresenter"],
        "games.standoff.turns.InTurns": ["repl.presenters.standoff.presenter.InTurnsPresenter"],
        "games.live.game.LiveGame": ["repl.presenters.searched.LivePresenter"],
        "games.compiler.open_game.OpenGame": ["repl.presenters.plain.Presenter"],
        # Or else by the class of its layers, if they all lead to the same presenter
        "model.layer.Simultaneous": ["repl.presenters.simultaneous.AtOncePresenter"],
    }
)


# These wrap one of the above, for a game whose decisions are too many to list
WRAPPERS = Registry[Callable[[Any, Presenter], Presenter]](
    {"games.hands.game.HandGame": ["repl.presenters.public_tree.PublicTreePresenter"]}
)


@lru_cache(1)
def presenter_for(game: Game) -> Presenter:
    kind = PRESENTERS.first_for(game) or PRESENTERS.first_for(game.built_from)
    if kind is None:
        kinds = {PRESENTERS.first_for(game.layer(key)) for key in game.layers()}
        kind = kinds.pop() if len(kinds) == 1 else None
    presenter, wrapper = (kind or Presenter)(game), WRAPPERS.first_for(game)
    return wrapper(game, presenter) if wrapper else presenter
