"""The positions that fit a player's memory, against plain enumeration."""

from collections import defaultdict
from random import Random

import pytest

from analysis.dealer import Dealer
from games import load
from games.catalogue import read_game
from games.live.belief import Beliefs
from games.live.layer import live_slot
from games.live.position import Memory
from model.errors import Illegal
from model.layer import uniform
from model.words import Words
from tests.support import EXAMPLES, ROOT, slow, written

OH_HELL = f"python {EXAMPLES}/oh_hell.py"
# Each gets a whole hand at once, and then they lay down their cards in turn.
AT_ONCE = """
from itertools import combinations
class Hands(Rules):
    def start(self): return (), ()
    def step(self, s):
        hands, laid = s
        if len(hands) < 2:
            left = [card for card in range(16) if card not in sum(hands, ())]
            return Deal([((*hands, hand), ()) for hand in combinations(left, 5)])
        if len(laid) == 10: return Pay(0, 0)
        me = len(laid) % 2
        return Turn(me, {card: (hands, (*laid, card)) for card in hands[me] if card not in laid})
    def view(self, s, p): return *s[0][p : p + 1], *s[1]
"""


def slots_met(game, seed):
    met = []

    def agent(place, decision):
        met.append(live_slot(decision.slot))
        return uniform(met[-1].moves)

    Dealer(game, [agent] * len(game.players), Random(seed)).result()
    return met


def enumerated(game, player):
    """By the digest of what the player remembers at a turn, each state with its chance."""
    found = defaultdict(lambda: defaultdict(float))
    waiting = [(game.root.origin, Memory.at(game.root.origin, player), 1.0)]
    while waiting:
        position, memory, chance = waiting.pop()
        if position.actor == player:
            found[memory.digest][position.state] += chance
        for child, share in zip(position.children(), position.chances()):
            after = (
                memory.doing(position.moves[child.branch]) if position.actor == player else memory
            )
            waiting.append((child, after.seeing(child.view(player)), chance * share))
    return found


@pytest.mark.parametrize(
    "description",
    [
        f"python {ROOT}/benchmarks/games/love_letter.py deck=112356 open=0",
        f"python {EXAMPLES}/kuhn_for_three.py",
        f"python {EXAMPLES}/maneuvers.py fuel=3 rounds=3",
        f"python {EXAMPLES}/inspection.py",
    ],
)
def test_a_small_sample_is_exact(unlisted, description):
    game = load(description)
    truths = [enumerated(game, player) for player in range(len(game.players))]
    for slot in (slot for seed in range(15) for slot in slots_met(game, seed)):
        sample, truth = game.beliefs.at_turn(slot.memory, slot.moves), truths[slot.memory.player]
        chances = truth[slot.memory.digest]
        expected = {state: chance / sum(chances.values()) for state, chance in chances.items()}
        assert sample.is_whole
        assert {at.state: weight for at, weight in sample.positions} == pytest.approx(expected)


def check_that_samples_fit(game, seed):
    for slot in (slot for slot in slots_met(game, seed) if slot.memory.player == 1):
        positions = game.beliefs.at_turn(slot.memory, slot.moves).positions
        assert positions
        for position, _ in positions:
            assert (position.view(1), position.moves) == (slot.memory.view, slot.moves)


@pytest.mark.parametrize("options", ["players=2 cards=5", slow("players=4 cards=7")])
def test_a_sample_that_runs_dry_is_refilled(monkeypatch, options):
    monkeypatch.setattr("games.live.redealing.VARYING_WORK", 1_000)
    game = load(f"{OH_HELL} {options}")
    for seed in range(2):
        check_that_samples_fit(game, seed)


@pytest.mark.slow
def test_also_where_a_whole_hand_is_dealt_at_once():
    game = load(written(AT_ONCE))
    for seed in range(5):
        check_that_samples_fit(game, seed)


def test_a_sample_depends_on_the_memory_alone(monkeypatch):
    monkeypatch.setattr("games.live.redealing.VARYING_WORK", 1_000)
    game = load(f"{OH_HELL} players=2 cards=3")
    *earlier, last = slots_met(game, 0)
    for slot in earlier:
        game.beliefs.at_turn(slot.memory, slot.moves)
    samples = (each.at_turn(last.memory, last.moves) for each in (game.beliefs, Beliefs()))
    warm, cold = ([(at.state, weight) for at, weight in x.positions] for x in samples)
    assert warm == cold


@pytest.mark.slow
@pytest.mark.parametrize(
    ("description", "address"),
    [
        (f"python {ROOT}/benchmarks/games/four_in_a_row.py", "first xo x ox o xoxo . . 5"),
        (f"python {ROOT}/benchmarks/games/love_letter.py", "second open1 open2 open8 5 play4 3"),
        ("pig", "second 1 73 58 19"),
        (f"{OH_HELL} players=2 cards=3", "second Ah 2c 3c Kd 1 2 9s 2c Ts"),
    ],
)
def test_a_typed_address_is_found(monkeypatch, description, address):
    monkeypatch.setattr("games.live.redealing.VARYING_WORK", 1_000)
    game = read_game(Words.of(description))
    assert game.address(game.decision(address)) == address


def test_an_address_that_cannot_be_is_refused_with_the_nearest(monkeypatch):
    monkeypatch.setattr("games.live.finding.MOST_TRIED", 100)
    game = load(f"python {ROOT}/benchmarks/games/love_letter.py")
    with pytest.raises(Illegal, match=r"no way was found.*nearest view is 'first open8 open"):
        game.decision("first open8 open8 open1 2 3")
