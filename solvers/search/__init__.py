"""Play by search: good moves at once, from the rules alone and with nothing proved."""

from collections.abc import Callable
from typing import Any

from model.registry import Registry
from solvers.search.world import World

WORLDS = Registry[Callable[[Any], World]](
    {
        "games.live.game.LiveGame": ["solvers.search.worlds.RulesWorld"],
        "games.compiler.open_game.OpenGame": ["solvers.search.worlds.StatesWorld"],
        "model.game.Game": ["solvers.search.layer_world.LayerWorld"],
    }
)
