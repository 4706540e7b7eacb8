"""Play by search: against random play, its speed, and what it gives away where that is known."""

import sys
from collections import Counter
from pathlib import Path
from random import Random
from time import process_time

from timing import heading, row, seconds, timed
from waits import in_shell

from analysis.dealer import Dealer
from analysis.trials import Estimate
from analysis.workers import cores, in_parallel
from games import load
from games.form import Deal, Pay
from model.habits import blend
from model.layer import uniform
from model.numbers import Q
from model.strategy import Strategy
from solvers.search.searcher import survey_of
from solvers.search.strategy import estimate
from solvers.search.tree_search import TreeSearch
from verify import verify

HERE = Path(__file__).resolve().parent
LETTER = f'python "{HERE / "games/love_letter.py"}"'
# With the number of games, and the target for the mean payoff
LARGE = {
    "Love Letter": (LETTER, 500, 0.68),
    "Skull, against two": (f'python "{HERE / "games/skull.py"}"', 600, 0.65),
    "Four in a row": (f'python "{HERE / "games/four_in_a_row.py"}"', 60, 0.9),  # 95% won
    "Oh Hell, against three": ("python docs/examples/oh_hell.py", 24, 0),
}
EFFORTS = 100, 1_000, 3_000
SEARCHES = 3  # whose moves are averaged, since each game has other luck


def against_random():
    heading("game", "loading", "effort", "games", "mean payoff", "target", "a move", "slowest", "")
    for name, (description, games, target) in LARGE.items():
        strategy = estimate(load(description))
        strategy.finder.survey.learned(strategy.finder.effort)

        def work(number, strategy=strategy):
            return one_against_random(strategy, number)

        found = [each for _, each in in_parallel(work, range(games), cores(), forking=True)]
        mean, margin = Estimate.of(Counter(won for won, _ in found))
        times = [time for _, times in found for time in times]
        took, memory = in_shell(f"load game {description}")
        row(
            name,
            f"{seconds(took)}, {memory} MB",
            strategy.finder.effort,
            games,
            f"{float(mean):.2f} ± {float(margin):.2f}",
            target,
            seconds(sum(times) / len(times)),
            seconds(max(times)),
            bool(mean >= target),
        )


def one_against_random(strategy, number):
    game, random, times = strategy.game, Random(number), []
    me, strategy = number % len(game.players), strategy.anew(random)

    def watched(place, decision):
        start, mix = process_time(), strategy.mix(place, decision)
        times.append(process_time() - start)
        return mix

    agents = [lambda _, at: uniform(game.layer(at.layer).options(at.slot))] * len(game.players)
    agents[me] = watched
    return Dealer(game, agents, random).result()[me], times


def playouts(count=1_000):
    """Steps are compared, since a search's playouts need not be as long as random games."""
    heading("game", "playouts a second", "steps a second", "in bare random play", "ratio", "")
    for name, (description, _, _) in LARGE.items():
        survey = survey_of(game := load(description))
        rules, random = game.book.rules, Random()

        def ours(survey=survey):
            search = TreeSearch(survey.world, 0, survey.horizon, survey.has_secrets, Random(0))
            for seed in range(count):
                search.playout(survey.world.start, seed)

        def bare(rules=rules, random=random):
            random.seed(0)
            for _ in range(count):
                bare_playout(rules, random)

        times = [
            min(each) for each in zip(*([timed(x, 0.1)[0] for x in (ours, bare)] for _ in "abc"))
        ]
        speeds = [steps_in(work, rules) / took for work, took in zip((ours, bare), times)]
        figures = (f"{speed:,.0f}" for speed in (count / times[0], *speeds))
        row(name, *figures, f"{speeds[0] / speeds[1]:.2f}", speeds[0] >= speeds[1] / 2)


def steps_in(work, rules):
    step, calls = rules.step, []
    rules.step = lambda state: calls.append(None) or step(state)
    work()
    del rules.step
    return len(calls)


def bare_playout(rules, random):
    state = rules.start()
    while not isinstance(step := rules.step(state), Pay):
        if isinstance(step, Deal):
            (state,) = random.choices(*zip(*step.weights))
        else:
            state = random.choice([*step.moves.values()])


def gives_away(game, plans):
    """The mean of what each player's best reply gains."""
    gains = verify(game, Strategy(game, plans, rounded=True)).gains
    return float(sum(gains.values()) / len(gains))


def searched(description, effort, pooling):
    """What it gives away, and the seconds that it takes to find a move at every decision."""
    game, start = load(description), process_time()
    strategy = estimate(game, effort)
    strategy.finder.survey.pools &= pooling
    each = [strategy.anew(Random(seed)) for seed in range(SEARCHES)]
    first = {key: list(plan) for key, plan in each[0].plans.items()}
    took, share = process_time() - start, Q(1, SEARCHES)
    plans = {
        key: [
            blend([(mix, share) for mix in mixes])
            for mixes in zip(first[key], *(other.plans[key] for other in each[1:]))
        ]
        for key in game.layers()
    }
    return gives_away(game, plans), took


def given_away():
    heading("game", "method", "random play", *(f"effort {effort:,}" for effort in EFFORTS))
    small = {
        "Kuhn": "kuhn",
        "Leduc": "leduc",
        "Love Letter, six cards": f"{LETTER} deck=112348 open=0",
        "Pig to 12": "pig goal=12",
    }
    for name, description in small.items():
        game = load(description)
        layers = map(game.layer, game.layers())
        at_random = {x.key: [uniform(x.options(slot)) for slot in range(x.size)] for x in layers}
        for pooling in (True, False) if survey_of(game).pools else (False,):

            def work(effort, description=description, pooling=pooling):
                return searched(description, effort, pooling)

            found = dict(in_parallel(work, EFFORTS[::-1], cores(), forking=True))
            cells = (f"{found[effort][0]:.3f} in {seconds(found[effort][1])}" for effort in EFFORTS)
            method = "as played" if pooling or not survey_of(game).pools else "tree search alone"
            row(name, method, f"{gives_away(game, at_random):.3f}", *cells)
            sys.stdout.flush()
        if name in ("Kuhn", "Leduc"):
            beside_open_spiel(name)


def beside_open_spiel(name):
    import peers

    found = (peers.searched_by_open_spiel(name, effort, SEARCHES) for effort in EFFORTS)
    row(name, "OpenSpiel's ISMCTS", "", *(f"{gap:.3f} in {seconds(took)}" for gap, took in found))
