"""Questions about a strategy."""

from typing import TYPE_CHECKING, Any

from model.registry import Registry

if TYPE_CHECKING:
    from collections.abc import Callable

    from analysis.coach import Coach
    from model.strategy import Strategy

COACHES: "Registry[Callable[[Any, Callable[[], Strategy]], Coach]]" = Registry(
    {
        "games.mia.game.Mia": ["analysis.mia.coach.MiaCoach"],
        "games.liars_dice.perudo.Perudo": ["analysis.liars_dice.coach.PerudoCoach"],
        "games.liars_dice.table.DiceTable": ["analysis.liars_dice.coach.TableCoach"],
        "model.game.Game": ["analysis.coach.Coach"],
    }
)
