"""How ordinary people play Mia. We made this up: it is an assumption, not data about anyone.

They tell the truth if it is legal, but overstate a low roll one time in ten. A lie goes up by one,
two or four steps. Each has a claim from which they call, somewhere from 53 to 55. Where they may,
they pass on one in four of the claims that they would probably not beat, and call a cup that comes
back just if it is a lie. One decision in ten is made at random.
"""

from mia import CALL, CALLS, PASS, TRUST, TRUSTS, Claiming, surely
from model.habits import blend
from model.layer import Mix, uniform
from model.numbers import HALF, ONE, Q

ASSUMPTION = "How ordinary people play is our assumption, not data."

OVERSTATED = AT_RANDOM = Q(1, 10)
PASSED = Q(1, 4)
STEPS = {1: Q(5, 10), 2: Q(3, 10), 4: Q(2, 10)}
CALLED_FROM = Q(1, 10), Q(5, 8)  # the chance to roll a threshold or more; with two dice 55 and 53


def ordinary_mix(layer: Claiming, slot: int) -> Mix:
    usual = claim(layer, slot) if slot in layer.rolls else answer(layer, slot)
    return blend([(usual, 1 - AT_RANDOM), (uniform(layer.options(slot)), AT_RANDOM)])


def claim(layer: Claiming, roll: int) -> Mix:
    round = layer.round

    def lie(above: int) -> Mix:
        claims = ((min(above + step, round.domain.top), p) for step, p in STEPS.items())
        return blend([({round.bid(claim): ONE}, p) for claim, p in claims])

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
    domain, (least, most) = layer.round.domain, CALLED_FROM
    claim = layer.round.claim(layer.asked(slot).bid)
    thresholds = [v for v in layer.rolls if least <= domain.reaches(v) <= most] or [domain.top]
    call = Q(sum(claim >= each for each in thresholds), len(thresholds))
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
