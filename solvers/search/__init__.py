"""Play by search: good moves at once, from the rules alone and with nothing proved."""

from model.registry import Registry

WORLDS = Registry(
    {
        "games.live.game.LiveGame": ["solvers.search.worlds.RulesWorld"],
        "games.compiler.open_game.OpenGame": ["solvers.search.worlds.StatesWorld"],
        "model.game.Game": ["solvers.search.layer_world.LayerWorld"],
    }
)
