"""A game of hidden roles, for three."""

from itertools import permutations
from typing import NamedTuple

from games.form import Deal, Pay, Rules, Turn


class Village(NamedTuple):
    roles: tuple = ()
    talk: tuple = ()
    votes: tuple = ()


class Wolf(Rules):
    """One is a wolf, one a seer who knows the wolf, and one a villager. Each accuses someone or
    keeps quiet, and then all vote in secret. The wolf wins unless both others vote for it."""

    players = "ann", "bob", "cy"

    def start(self):
        return Village()

    def step(self, state):
        roles, talk, votes = state
        if not roles:
            return Deal(map(Village, permutations(["wolf", "seer", "villager"])))
        if len(votes) == 3:
            is_caught = votes.count(self.wolf(roles)) == 2
            return Pay(*(int(is_caught != (role == "wolf")) for role in roles))
        me = len(talk + votes) % 3
        others = [name for name in self.players if name != self.players[me]]
        if len(talk) == 3:
            return Turn(me, {f"vote-{x}": Village(roles, talk, (*votes, x)) for x in others})
        words = "quiet", *(f"accuse-{name}" for name in others)
        return Turn(me, {word: Village(roles, (*talk, word)) for word in words})

    def wolf(self, roles):
        return self.players[roles.index("wolf")]

    def view(self, state, player):
        roles, talk, votes = state
        known = [self.wolf(roles)] if roles[player : player + 1] == ("seer",) else []
        return *roles[player : player + 1], *known, *talk, *votes[player : player + 1]
