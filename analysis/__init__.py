"""Questions about a strategy."""

from model.registry import Registry

COACHES = Registry(
    {
        "games.mia.game.Mia": ["analysis.mia.coach.MiaCoach"],
        "model.game.Game": ["analysis.coach.Coach"],
    }
)
