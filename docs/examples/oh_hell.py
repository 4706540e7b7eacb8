"""A card game at its real size. It is far too large to list, so the shell plays it by search."""

from fractions import Fraction
from typing import ClassVar, NamedTuple

from games.form import Deal, Pay, Rules, Turn

RANKS, SUITS = "23456789TJQKA", "cdhs"
SEATS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh"


class State(NamedTuple):
    dealt: tuple[str, ...] = ()  # one hand after the other, and then the card that shows trumps
    bids: tuple[int, ...] = ()
    played: tuple[str, ...] = ()
    leader: int = 0  # of the trick under way
    tricks: tuple[int, ...] = ()  # who took each


class OhHell(Rules):
    """One deal of Oh Hell. Each of {players} players gets {cards} cards, and one more is turned up
    for trumps. In turn they bid how many tricks they will take. They must follow suit if they can.

    A trick scores 1, and a bid that is met exactly {bonus} more. The payoff is a player's score
    less the table's average. Cards are typed as rank and suit: Ah, Td, 7c, 2s.
    """

    title = "Oh Hell"
    players = 4
    cards = 7
    bonus = 10
    ranks = 13
    choices: ClassVar = {"players": range(2, 8), "cards": range(1, 26), "ranks": range(1, 14)}

    def start(self):
        if self.players * self.cards >= 4 * self.ranks:
            raise ValueError("the deck is too small for those hands")
        return State()

    def step(self, state):
        dealt, bids, played, leader, tricks = state
        if len(dealt) <= self.players * self.cards:
            deck = (rank + suit for rank in RANKS[-self.ranks :] for suit in SUITS)
            return Deal([State((*dealt, card)) for card in deck if card not in dealt])
        if len(bids) < self.players:
            return Turn(len(bids), {n: State(dealt, (*bids, n)) for n in range(self.cards + 1)})
        if len(tricks) == self.cards:
            taken = map(tricks.count, range(self.players))
            scores = [count + self.bonus * (count == bid) for count, bid in zip(taken, bids)]
            return Pay(*(score - Fraction(sum(scores), self.players) for score in scores))
        trick = played[self.players * len(tricks) :]
        player = (leader + len(trick)) % self.players
        hand = [card for card in self.hand(dealt, player) if card not in played]
        legal = [card for card in hand if trick and card[1] == trick[0][1]] or hand
        return Turn(player, {card: self.after(state, (*trick, card)) for card in legal})

    def hand(self, dealt, player):
        return dealt[player * self.cards : (player + 1) * self.cards]

    def after(self, state, trick):
        dealt, bids, played, leader, tricks = state
        if len(trick) == self.players:
            leader = (leader + taker(trick, dealt[-1])) % self.players
            tricks = (*tricks, leader)
        return State(dealt, bids, (*played, trick[-1]), leader, tricks)

    def view(self, state, player):
        turned_up = state.dealt[self.players * self.cards :]
        return *self.hand(state.dealt, player), *turned_up, *state.bids, *state.played

    # The rest only makes it read well.

    def parts(self, view):
        hand, (turned_up, *rest) = view[: self.cards], view[self.cards :]
        return hand, turned_up, rest[: self.players], rest[self.players :]

    def view_in_words(self, view, player):
        hand, turned_up, bids, played = self.parts(view)
        held = sorted(set(hand) - set(played), key=lambda card: (card[1], RANKS.index(card[0])))
        trick = played[len(played) - len(played) % self.players :]
        text = f"You hold {' '.join(held)}, and {turned_up} shows trumps."
        if len(bids) < self.players:
            return f"{text} Bids so far: {' '.join(map(str, bids)) or 'none'}."
        taken = self.takers(played, turned_up).count(player)
        on_the_table = f"On the table: {' '.join(trick)}." if trick else "You lead."
        return f"{text} You bid {bids[player]} and have {taken}. {on_the_table}"

    def event_in_words(self, before, after, player):
        if len(after) <= self.cards + 1:
            return f"{after[-1]} is turned up." if after[self.cards :] else ""
        _, turned_up, bids, played = self.parts(after)
        if not played:
            return f"{says(len(bids) - 1, player, 'bid')} {bids[-1]}."
        leaders = [0, *self.takers(played, turned_up)]
        trick, place = divmod(len(played) - 1, self.players)
        text = f"{says((leaders[trick] + place) % self.players, player, 'play')} {played[-1]}."
        return f"{text} {says(leaders[-1], player, 'take')} it." if leaders[trick + 1 :] else text

    def takers(self, played, turned_up):
        found = [0]
        for end in range(self.players, len(played) + 1, self.players):
            trick = played[end - self.players : end]
            found.append((found[-1] + taker(trick, turned_up)) % self.players)
        return found[1:]


def taker(trick, turned_up):
    """The place in a trick of the card that takes it."""

    def strength(card):
        return card[1] == turned_up[1], card[1] == trick[0][1], RANKS.index(card[0])

    return trick.index(max(trick, key=strength))


def says(who, listener, verb):
    return f"You {verb}" if who == listener else f"{SEATS[who].capitalize()} {verb}s"
