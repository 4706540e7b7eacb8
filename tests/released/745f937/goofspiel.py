"""Goofspiel: both bid a card for each prize, without seeing the other's bid."""

from typing import NamedTuple

from games.form import Deal, Pay, Rules, Step, Turn, View

Cards = tuple[int, ...]


class State(NamedTuple):
    hands: tuple[Cards, Cards]
    prizes: Cards  # still face down
    showing: Cards = ()  # the prize, once it is turned up
    bids: Cards = ()


def without(cards: Cards, card: int) -> Cards:
    return tuple(other for other in cards if other != card)


class Goofspiel(Rules[State]):
    """Each player holds the cards 1 to {cards}, and prizes of those values come up in random order.
    The higher bid takes a prize, and a tie discards it. The payoff is the difference in points.
    """

    cards = 4

    def start(self) -> State:
        cards = tuple(range(1, self.cards + 1))
        return State((cards, cards), cards)

    def step(self, state: State) -> Step[State]:
        hands, prizes, showing, bids = state
        if not showing:
            return Deal(State(hands, without(prizes, prize), (prize,)) for prize in prizes)
        if (player := len(bids)) < 2:
            return Turn(
                player, {bid: State(hands, prizes, showing, (*bids, bid)) for bid in hands[player]}
            )
        won = showing[0] * ((bids[0] > bids[1]) - (bids[0] < bids[1]))
        left = without(hands[0], bids[0]), without(hands[1], bids[1])
        return Pay(won, -won, then=State(left, prizes) if prizes else None)

    def view(self, state: State, player: int) -> View:
        """My cards, theirs, the prizes left, the one that shows, and at last their bid."""
        hands, prizes, showing, bids = state
        seen = hands[player], hands[1 - player], tuple(sorted(prizes + showing)), *showing
        return (*seen, bids[1 - player]) if len(bids) == 2 else seen
