"""Questions about a strategy."""

from model.registry import Registry

COACHES = Registry(
    {
        "games.mia.game.Mia": ["analysis.mia.coach.MiaCoach"],
        "games.liars_dice.perudo.Perudo": ["analysis.liars_dice.coach.PerudoCoach"],
        "games.liars_dice.table.DiceTable": ["analysis.liars_dice.coach.TableCoach"],
        "model.game.Game": ["analysis.coach.Coach"],
    }
)
