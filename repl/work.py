"""The game and the strategy that the shell is working on, and how they stand."""

from pathlib import Path
from typing import NamedTuple

from model.game import Game
from model.strategy import Strategy
from verify import Report


class Work(NamedTuple):
    """All that `undo` restores. It is replaced whole, so an error or Ctrl-C loses nothing."""

    game: Game | None = None
    strategy: Strategy | None = None
    origin: str = "unsolved"  # or solved, estimated, loaded, changed
    report: Report | None = None  # from the last `verify` of this strategy
    saved: bool = True
    took_long: bool = False  # to solve
    built_on: bool = False  # whether a later change started from it, and so includes it
    saves: tuple[Path, ...] = ()  # the files that it was loaded from or stored in

    @property
    def at_risk(self) -> bool:
        if self.strategy and self.strategy.is_searched:  # it cannot be stored
            return False
        return (self.origin == "changed" or self.took_long) and not (self.saved or self.built_on)

    def status(self) -> list[str]:
        game, strategy, origin, report, saved, *_ = self
        if game is None:
            return ["no game", "try: load game mia"]
        if strategy is None:
            return [game.title, origin]
        if strategy.is_searched:
            return [game.title, "estimated", *["changed"] * (origin == "changed")]
        if strategy.rounded:
            origin += ", bounded" if strategy.within else ", rounded"
        return [
            game.title,
            "no equilibrium found" if strategy.missed else origin,
            f"verified: {report.verdict}" if report else "not verified",
            "saved" if saved else "unsaved",
        ]
