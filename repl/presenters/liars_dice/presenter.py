"""Liar's Dice and Perudo on the screen."""

from games.liars_dice.perudo import RoundKey
from model.layer import Place
from model.limits import Need
from model.numerals import counted
from repl.presenters.cards_and_dice import PiecesPresenter, dice
from repl.terminal.layout import Picture


class LiarsDicePresenter(PiecesPresenter):
    piece = "dice"

    def hints(self) -> list[str]:
        if self.game.affords(Need.SOLVING):
            return []
        return ["This is too large to solve; 'load game perudo players=2 dice=5' plays a match."]

    def picture(self, word: str) -> Picture:
        return dice([int(face) for face in word.split(",")])

    def new_round(self, place: Place, player: int) -> str | None:
        if not isinstance(key := place.layer, RoundKey):
            return None
        mine, theirs = counted(key.counts[player], "die", "dice"), key.counts[1 - player]
        who = "You open" if key.opener == self.game.players[player] else "They open"
        return f"You have {mine} and they have {theirs}. {who}."

    def verb(self, move: str) -> str:
        return "say liar" if move == "liar" else f"bid {move}"
