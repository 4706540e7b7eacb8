"""The verifier's figures from their definitions, for small games.

Only the rules are read: `step`, `options` and who may sit where. A best reply is found by valuing
every pure way to play a stage, which is enough in a loop too.
"""

from collections import defaultdict
from itertools import product

from model.layer import Draw, Outcome, Place
from model.numbers import ONE, ZERO, Q
from verify import verify


def endings(layer, plan):
    """The chance of each outcome of one pass through a layer."""
    found, waiting = defaultdict(Q), [((), ONE)]
    while waiting:
        past, reach = waiting.pop()
        if isinstance(step := layer.step(past), Outcome):
            found[step] += reach
        else:
            chances = step.chances() if isinstance(step, Draw) else plan[step.slot]
            waiting += [((*past, event), reach * p) for event, p in chances.items() if p]
    return found


def deviations(layer, plan, seat):
    """The endings of each pure way in which one seat can play a layer."""
    own = [slot for slot in range(layer.size) if layer.seat(slot) == seat]
    ways = []
    for picks in product(*map(layer.options, own)):
        pure = {slot: {pick: ONE} for slot, pick in zip(own, picks)}
        way = endings(layer, [pure.get(slot) or plan[slot] for slot in range(layer.size)])
        if way not in ways:
            ways.append(way)
    return ways


def worth(game, player, ways, later):
    """By place, what a player gets if each place of a stage ends as in `ways`."""
    rows, leaking = {}, set()  # a row holds the chance of each next place, and under None a payoff
    for place, way in ways.items():
        row = rows[place] = defaultdict(Q)
        for outcome, chance in way.items():
            if outcome.payoffs and player in place.seating:
                row[None] += chance * outcome.payoffs[place.seat_of(player)]
            if (onward := place.after(outcome)) in ways:
                row[onward] += chance
            else:
                leaking.add(place)
                row[None] += ZERO if outcome.over else chance * later[onward][player]
    for _ in rows:
        leaking |= {place for place, row in rows.items() if leaking & row.keys()}
    for place in rows.keys() - leaking:
        for_ever = game.endless_payoffs(place.layer)[place.seat_of(player)]
        rows[place] = defaultdict(Q, {None: for_ever})
    for place, row in rows.items():
        leaves = 1 - row.pop(place, ZERO)
        for onward in row:
            row[onward] /= leaves
        for other in rows.values():
            if share := other.pop(place, ZERO):
                for onward, chance in row.items():
                    other[onward] += share * chance
    return {place: row[None] for place, row in rows.items()}


def figures(strategy):
    """By place and player: the value of following the strategy, and that of the best reply."""
    game, values, bests = strategy.game, defaultdict(list), defaultdict(list)
    for stage in game.stages():
        places = [Place(key, seating) for key in stage for seating in game.seatings(key)]
        played = {place: (game.layer(place.layer), strategy.plan(place)) for place in places}
        usual = {place: endings(*played[place]) for place in places}
        for player in range(len(game.players)):
            for place, value in worth(game, player, usual, values).items():
                values[place].append(value)
            choices = [deviations(*played[place], place.seat_of(player)) for place in places]
            tried = [worth(game, player, dict(zip(places, x)), bests) for x in product(*choices)]
            for place in places:
                bests[place].append(max(each[place] for each in tried))
    return values, bests


def check(strategy, ways=(False, True)):
    """Hold `verify` and `verify full` to the figures of brute force, in every layer."""
    game, (values, bests) = strategy.game, figures(strategy)
    gains = {place: [b - v for b, v in zip(bests[place], values[place])] for place in values}
    gap = max(map(max, gains.values()))
    for full in ways:
        report = verify(game, strategy, full=full)
        for place in values:
            lineup = strategy.lineup(place.seating)
            for table, expected in (report.values, values), (report.bests, bests):
                assert [*place.by_player(table.for_lineup(lineup)[place.layer])] == expected[place]
        assert report.gains == dict(zip(game.players, gains[game.opening]))
        assert (report.gap, report.verdict) == (gap, "exploitable" if gap else "exact")
