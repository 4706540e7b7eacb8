"""A game in which everyone moves at once in every layer, by a table."""

from collections.abc import Iterable, Sequence

from games.listed import ListedGame
from games.matrix.layer import MatrixLayer
from model.errors import Invalid, cite, listing
from model.game import Recipe
from model.layer import Decision, Lottery
from model.limits import MOVES
from model.numbers import ZERO, Q, total
from model.tree import Seen
from model.words import Words, check_names


class MatrixGame(ListedGame[MatrixLayer]):
    """A layer's key is its label."""

    def __init__(
        self,
        title: str,
        players: Sequence[str],
        layers: Sequence[MatrixLayer],
        recipe: Recipe,
        constant: Q = ZERO,
    ) -> None:
        """`constant` is what two payoffs sum to where only the first is given."""
        if len(players) != layers[0].size:
            raise Invalid(f"there must be two players, not {len(players)}")
        super().__init__(title, players, layers, recipe)
        check_names("layer", map(str, self.by_key))
        self.constant = constant

    def sums(self) -> set[Q]:
        """The different totals of the players' payoffs."""
        cells = (cell for layer in self.by_key.values() for cell in layer.cells)
        return {
            total(end.payoffs) for cell in cells for end in cell if end.over or total(end.payoffs)
        }

    def rules(self) -> list[str]:
        players = listing(self.players, "and")
        layers = f" in each of up to {self.count:,} layers" if self.count > 1 else ""
        constant, *others = self.sums() or {ZERO}  # a game that never ends has none
        payoffs = f"sum to {constant}; 'get matrix' shows those of {self.players[0]}"
        if others:
            payoffs = "have no constant sum; 'get matrix' shows them"
        return [
            f"The players {players} choose a move at the same time{layers}. "
            f"Their payoffs {payoffs}.",
            *self.rules_of_loops(),
        ]

    def seen(self, decision: Decision) -> Seen:
        return (str(decision.layer),) if self.count > 1 else ()

    def read_decision(self, words: Words) -> Decision:
        player = words.choose("player", dict.fromkeys(self.players, "which move?"))
        return Decision(self.read_layer(words), self.players.index(player))

    def question(self, decision: Decision, you: bool = False) -> str:
        place = f" at {decision.layer}" if self.count > 1 else ""
        return f"Which move {self.does(decision, you)} make{place}?"


def two_player_layer(
    label: str, moves: Sequence[Sequence[str]], rows: Sequence[Sequence[Lottery]]
) -> MatrixLayer:
    check_moves(moves)
    if [len(row) for row in rows] != [len(moves[1])] * len(moves[0]):
        raise Invalid("the cells do not match the moves; give one for each pair of moves")
    return MatrixLayer(label, moves, [cell for row in rows for cell in row])


def check_moves(moves: Sequence[Sequence[str]]) -> None:
    if len(moves) != 2 or not all(moves):
        raise Invalid("each of the two players needs at least one move")
    for side in moves:
        MOVES.check("a table", len(side))
        check_names("move", side)


def check_chances(chances: Iterable[Q]) -> None:
    if (found := total(chances)) != 1:
        raise Invalid(f"the probabilities sum to {cite(found)}; make them sum to 1")


def check_lottery(lottery: Lottery) -> Lottery:
    check_chances(lottery.values())
    return {outcome: chance for outcome, chance in lottery.items() if chance}
