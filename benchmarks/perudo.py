"""Perudo's practical play: what it wins, how fast it is, and what it gives away."""

from collections import Counter
from functools import partial
from random import Random
from statistics import fmean
from time import process_time

import numpy as np
from timing import heading, row, seconds
from waits import in_shell

from analysis.dealer import Dealer
from analysis.learning.observations import observe
from analysis.liars_dice import people
from analysis.liars_dice.coach import RULE_OF_THUMB
from analysis.liars_dice.cups import cups_of
from analysis.liars_dice.friends import FRIENDS, as_agent, matches_won, played_out
from analysis.liars_dice.learning import DiceAdapter
from analysis.liars_dice.odds import chance_to_hold
from analysis.liars_dice.practical import BidReader
from analysis.liars_dice.reading import BITS_SET, backing
from analysis.trials import Estimate
from analysis.workers import cores, in_parallel
from games import load
from model.layer import Decision
from model.numbers import Q
from proofs.public_tree import PublicTreeEvaluator
from solve import solve
from solvers.search.strategy import DeferredPlan

TABLES = {"players=2 dice=5": 200, "players=4": 200, "players=6": 60}  # with the matches for each


def on_all_cores(work, count):
    return [each for _, each in in_parallel(work, range(count), cores(), forking=True)]


def in_percent(found):
    return f"{100 * float(found.mean):.0f} ± {100 * float(found.margin):.0f}"


def practical(game, seed):
    reader = BidReader(game, endgames=False, seed=seed)
    return lambda place, decision: reader.finding(place, decision).mix


def table_of(game, me, seat, kind):
    others = partial(as_agent, game, FRIENDS[kind].play)
    return [me if each == seat else others for each in range(len(game.players))]


def one_match(game, kind, number):
    seat = number % len(game.players)
    return played_out(
        game, table_of(game, practical(game, number), seat, kind), seat, Random(number)
    )


def wins(tables=TABLES):
    heading("table", "I play", *FRIENDS)
    for options, matches in tables.items():
        game = load(f"perudo {options}")
        found = (on_all_cores(partial(one_match, game, kind), matches) for kind in FRIENDS)
        row(f"`{options}`", "practical", *(in_percent(Estimate.of(Counter(x))) for x in found))
        for name, me in ("the rule", RULE_OF_THUMB), ("safest by `odds`", FRIENDS["odds"].play):
            found = (matches_won(game, me, x.play, matches) for x in FRIENDS.values())
            row("", name, *map(in_percent, found))


def moves_of(game, kind, matches):
    """Each of practical play's views, with its mix and the seconds that it took."""
    made = []
    for number in range(matches):

        def watched(place, decision, agent=practical(game, number)):  # noqa: B008
            start, mix = process_time(), agent(place, decision)
            made.append((game.view(decision), mix, process_time() - start))
            return mix

        played_out(game, table_of(game, watched, 0, kind), 0, Random(number))
    return made


def speed():
    heading("table", "loading", "a move", "the slowest", "")
    for players in 2, 4, 8:
        description = f"perudo players={players} dice=5"
        times = [
            x for kind in ("ordinary", "odds") for *_, x in moves_of(load(description), kind, 3)
        ]
        loading, _ = in_shell(f"load game {description}")
        is_met = loading < 1 and fmean(times) < 0.06 and max(times) < 1
        row(players, seconds(loading), seconds(fmean(times)), seconds(max(times)), is_met)


def bluffs():
    heading("first bids at a table of four", "on the longest face", "on a face that is not held")
    found = Counter()
    for view, mix, _ in moves_of(load("perudo players=4"), "reader", 12):
        if len(view.bids) < len(view.round.circle) and not view.round.key.is_palifico:
            held = cups_of(view.round.ladder).held(view.hand)
            for move, chance in mix.items():
                if bid := view.round.ladder.by_name.get(move):
                    count = held[bid.face - 1]
                    found.update(
                        all=chance,
                        longest=chance * int(count == held.max()),
                        none=chance * int(not count),
                    )
    row("practical", *(f"{float(found[key] / found['all']):.0%}" for key in ("longest", "none")))


def endgames():
    """A best reply only meets the decisions that it can lead to, so few need a search."""
    heading("dice, the opener's first", "it plays", "wins the round", "the equilibrium")
    for dice in "1:1", "1:2", "2:1":
        match, exact = (
            load(f"perudo dice={dice}"),
            solve(load(f"liars-dice dice={dice} bids=perudo")),
        )
        layer, agent = exact.game.layer(exact.game.start), practical(match, 0)
        plan = DeferredPlan(
            layer.size,
            lambda slot, agent=agent, match=match: agent(
                match.opening, Decision(match.start, slot)
            ),
        )
        for seat, role in enumerate(("opener", "the other")):
            reply = PublicTreeEvaluator(
                layer, plan, 1 - seat, lambda end, seat=seat: end.payoffs[1 - seat]
            )
            value = exact.values[exact.game.start][seat]
            row(
                dice,
                role,
                f"{float(1 - reply.best_value()) / 2:.1%}",
                f"{float(1 + value) / 2:.1%}",
            )


def evening(game, kinds, matches, number):
    """What is won in each match of an evening, with all hands typed; and without adapting."""
    seat, found = number % len(game.players), []
    others = [partial(as_agent, game, FRIENDS[kind].play) for kind in kinds]
    adapter, seen = DiceAdapter(game, seat, endgames=False), []
    for match in range(matches):
        agents = [*others[:seat], adapter.mix, *others[seat:]]
        for now in Dealer(game, agents, Random(f"{number} {match}")).deal():
            if now.onward:
                seen.append(observe(game, now.place, now.past, seat)._replace(advised=True))
                adapter.learner.catch_up(seen)
                if not now.is_over and game.is_out(now.onward, seat):
                    break
        agents[seat] = practical(game, number)
        found.append((now.won[seat], played_out(game, agents, seat, Random(f"{number} {match}"))))
    return found


def adapting(evenings=50, matches=4):
    heading("against", f"adapting, over {matches} matches", "not adapting", "the gain")
    game = load("perudo players=4")
    for kinds in ["bluffer"] * 3, ["nervous"] * 3, ["trusting", "bluffer", "nervous"]:
        found = on_all_cores(partial(evening, game, kinds, matches), evenings)
        shares = [[sum(each) / matches for each in zip(*pairs)] for pairs in found]
        columns = *zip(*shares), [with_it - without for with_it, without in shares]
        row(
            ", ".join(dict.fromkeys(kinds)), *(in_percent(Estimate.of(Counter(x))) for x in columns)
        )


def beside_the_record(matches=400):
    """Our people at the game of the record: two players, five dice each and nothing wild."""
    game, random = load("perudo players=2 dice=5 bids=plain"), Random(0)
    numbers, calls, held = np.random.default_rng(0), {}, []

    def person(bearing, place, decision):
        (round, hand, bids), last = (view := game.view(decision)), view.last
        cups = cups_of(round.ladder)
        backers = BITS_SET[backing(round, bids) & ~(1 << view.player)]
        call, faces, counts = people.leanings(
            cups, np.array(cups.place(last)), len(hand), cups.held(hand), backers, bearing
        )
        if last and (chance := chance_to_hold(round.ladder.rules, last, hand, cups.dice)) < 1:
            calls.setdefault(sum(chance >= x for x in (0.05, 0.2, 0.4)), []).append(float(call))
        if random.random() < call:
            return {"liar": Q(1)}
        face = random.choices(range(cups.sides), faces)[0]
        held.append(face + 1 in hand)
        return {f"{counts[face]}x{face + 1}": Q(1)}

    for _ in range(matches):
        drawn = numbers.choice(people.PRIOR.size, 2, p=people.PRIOR.ravel())
        pair = (
            people.Bearings.at(*map(np.array, np.unravel_index(x, people.SHAPE))) for x in drawn
        )
        Dealer(game, [partial(person, each) for each in pair], random).result()
    heading("", "calls under 5%", "5 to 20%", "20 to 40%", "over 40%", "holds the face")
    row("our model", *(f"{fmean(calls[at]):.0%}" for at in range(4)), f"{fmean(held):.0%}")
