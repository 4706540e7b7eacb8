"""How ordinary people play Mia. We made this up: it is an assumption, not data about anyone.

It is the average over many kinds of people, so every claim and every answer has some chance, and
the chances change smoothly from one value to the next. A best reply would learn any gap by heart.
"""

from mia import CALL, CALLS, PASS, TRUST, TRUSTS, Claiming, surely
from model.habits import blend
from model.layer import Mix, uniform
from model.numbers import HALF, ONE, ZERO, Q

ASSUMPTION = "How ordinary people play is our assumption, not data."

OVERSTATED = Q(1, 10)  # of the low rolls that could be told truly
AT_RANDOM = Q(1, 20)  # of all decisions
PASSED = Q(1, 4)  # of the claims that they would probably not beat
LIES = 78, 6, 4, 3, 2, 1, 1  # in percent, by how many values they go up; the rest say the top one
# The most nervous call a claim that 85% of rolls reach, and the most trusting wait for one that 5%
# reach: with two dice from 42 to Mia. The others are spread evenly between them.
NERVOUS, TRUSTING = Q(85, 100), Q(5, 100)


def ordinary_mix(layer: Claiming, slot: int) -> Mix:
    usual = claim(layer, slot) if slot in layer.rolls else answer(layer, slot)
    return blend([(usual, 1 - AT_RANDOM), (uniform(layer.options(slot)), AT_RANDOM)])


def claim(layer: Claiming, roll: int) -> Mix:
    round = layer.round

    def lie(above: int) -> Mix:
        top = round.domain.top
        claims = [*enumerate(LIES, above + 1), (top, 100 - sum(LIES))]
        return blend([(surely(round.bid(min(claim, top))), Q(n, 100)) for claim, n in claims])

    if roll >= layer.lowest:
        truth: Mix = {round.bid(roll): ONE}
        is_low = round.domain.reaches(roll) > HALF
        return blend([(truth, 1 - OVERSTATED), (lie(roll), OVERSTATED)]) if is_low else truth
    if round.rules.reroll:  # half of them try their luck again
        return blend([(lie(layer.lowest - 1), HALF), ({layer.bids[1]: ONE}, HALF)])
    return lie(layer.lowest - 1)


def answer(layer: Claiming, slot: int) -> Mix:
    if known := knowing(layer, slot):
        return known
    domain, claim = layer.round.domain, layer.round.claim(layer.asked(slot).bid)
    call = min(max((NERVOUS - domain.reaches(claim)) / (NERVOUS - TRUSTING), ZERO), ONE)
    mix: Mix = {option: p for option, p in ((CALL, call), (TRUST, 1 - call)) if p}
    if PASS in layer.options(slot) and domain.reaches(claim + 1) < HALF:
        return blend([(mix, 1 - PASSED), (surely(PASS), PASSED)])
    return mix


def knowing(layer: Claiming, slot: int) -> Mix | None:
    """The plain answer of a roller to whom the cup has come back, if they saw the dice."""
    bid, _, roll = layer.asked(slot)
    if roll is None or layer.round.blind(bid):
        return None
    return TRUSTS if layer.round.honesty(bid, roll) else CALLS
