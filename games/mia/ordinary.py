"""How ordinary people play Mia. We made this up: it is an assumption, not data about anyone.

They tell the truth if it is legal, but overstate a low roll one time in ten. A lie goes up by one,
two or four steps. Each has a claim from which they call, somewhere from 53 to 55. One decision in
ten is made at random.
"""

from mia import CALL, TRUST, Claiming
from model.habits import blend
from model.layer import Mix, uniform
from model.numbers import HALF, ONE, Q

ASSUMPTION = "How ordinary people play is our assumption, not data."

OVERSTATED = AT_RANDOM = Q(1, 10)
STEPS = {1: Q(5, 10), 2: Q(3, 10), 4: Q(2, 10)}
CALLED_FROM = Q(1, 10), Q(5, 8)  # the chance to roll a threshold or more; with two dice 55 and 53


def ordinary_mix(layer: Claiming, slot: int) -> Mix:
    usual = claim(layer, slot) if slot in layer.rolls else answer(layer, layer.round.slot(slot))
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


def answer(layer: Claiming, bid: int) -> Mix:
    domain, (least, most) = layer.round.domain, CALLED_FROM
    thresholds = [v for v in layer.rolls if least <= domain.reaches(v) <= most] or [domain.top]
    call = Q(sum(layer.round.claim(bid) >= each for each in thresholds), len(thresholds))
    return {option: p for option, p in ((CALL, call), (TRUST, 1 - call)) if p}
