"""A game that was compiled from a class of rules."""

from typing import Any

from games.form import Rules
from games.tree.game import TreeGame


class Written(TreeGame):
    form: Rules[Any] | None = None  # a game from a save has none

    def spelling(self, word: str) -> str:
        return self.form.spelling(word) if self.form else word
