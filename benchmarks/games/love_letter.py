"""One round of Seiji Kanai's Love Letter, for two."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from games.form import Deal, Pay, Rules, Turn

GUARD, PRIEST, BARON, HANDMAID, PRINCE, KING, COUNTESS, PRINCESS = range(1, 9)
TABLE = 2  # in place of a player, for a card that is turned up


class Round(NamedTuple):
    pile: tuple
    draws: tuple  # who gets the next cards
    hands: tuple = ((), ())
    logs: tuple = ((), ())
    mover: int = 0
    shielded: int = -1
    loser: int = -1

    def holding(self, player, *cards):
        return self._replace(
            hands=(cards, self.hands[1]) if player == 0 else (self.hands[0], cards)
        )

    def showing(self, word, only=None):
        logs = (log if only == 1 - who else (*log, word) for who, log in enumerate(self.logs))
        return self._replace(logs=tuple(logs))


class LoveLetter(Rules):
    """The cards are {deck}, from the guards (1) to the princess (8). {open} are turned up."""

    deck = "1111122334455678"
    open = 3

    def start(self):
        return Round(tuple(map(int, self.deck)), (TABLE,) * self.open + (0, 1, 0))

    def view(self, round, player):
        return round.logs[player]

    def step(self, round):
        if round.loser >= 0:
            return Pay(round.loser, 1 - round.loser)
        if len(round.hands[round.mover]) == 1 and not round.draws and round.pile[1:]:
            round = round._replace(draws=(round.mover,))
        if round.draws:
            return Deal({self.drawn(round, card): n for card, n in Counter(round.pile).items()})
        hand = round.hands[round.mover]
        if len(hand) == 1:
            first = Fraction(
                1 + (round.hands[0] > round.hands[1]) - (round.hands[0] < round.hands[1]), 2
            )
            return Pay(first, 1 - first)
        must_drop_countess = COUNTESS in hand and {PRINCE, KING} & {*hand}
        cards = [COUNTESS] if must_drop_countess else sorted({*hand} - {PRINCESS})
        moves = {
            f"play{card}{f':{aim}' if aim else ''}": (card, aim)
            for card in cards
            for aim in self.aims(round, card)
        }
        return Turn(round.mover, {m: self.played(round.showing(m), *x) for m, x in moves.items()})

    def drawn(self, round, card):
        at, (who, *later) = round.pile.index(card), round.draws
        round = round._replace(pile=round.pile[:at] + round.pile[at + 1 :], draws=tuple(later))
        if who == TABLE:
            return round.showing(f"open{card}")
        return round.holding(who, *sorted((*round.hands[who], card))).showing(card, only=who)

    def aims(self, round, card):
        is_open = round.shielded != 1 - round.mover
        if card == GUARD and is_open:
            return sorted({*map(int, self.deck)} - {GUARD})
        return ["self", "other"][: 1 + is_open] if card == PRINCE else [None]

    def played(self, round, card, aim):
        me, other, is_open = round.mover, 1 - round.mover, round.shielded != 1 - round.mover
        kept, (theirs,) = sum(round.hands[me]) - card, round.hands[other]
        round = round.holding(me, kept)._replace(
            mover=other, shielded=me if card == HANDMAID else -1
        )
        if card == PRINCE:
            victim, lost = (me, kept) if aim == "self" else (other, theirs)
            round = round.holding(victim).showing(f"drops{lost}")
            return (
                round._replace(loser=victim)
                if lost == PRINCESS
                else round._replace(draws=(victim,))
            )
        if is_open and card == GUARD and aim == theirs:
            return round._replace(loser=other)
        if is_open and card == PRIEST:
            return round.showing(f"sees{theirs}", only=me)
        if is_open and card == BARON and kept != theirs:
            return round._replace(loser=other if kept > theirs else me)
        if is_open and card == KING:
            round = round.showing(f"gets{theirs}", only=me).showing(f"gets{kept}", only=other)
            return round._replace(hands=round.hands[::-1])
        return round
