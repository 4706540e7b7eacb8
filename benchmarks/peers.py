"""The same games as a competent user would solve them without us. Nothing here is ours."""

import re
import subprocess
from fractions import Fraction
from io import StringIO
from pathlib import Path
from time import perf_counter

import numpy as np
from gmpy2 import mpq
from scipy.optimize import linprog
from scipy.sparse import coo_array

TWO_DICE = [Fraction(2, 36)] * 14 + [Fraction(1, 36)] * 6 + [Fraction(2, 36)]


def equal(n):
    return [Fraction(1, n)] * n


def mia_by_highs(chances):
    """One sparse LP a layer: pick the calls c that minimise the rolls' best payoffs u."""
    n, p = len(chances), np.array(chances, float)
    trusted, true = np.ones(n), np.ones(n)
    true[-1] = 2
    for lowest in range(n - 1, -1, -1):
        m = n - lowest
        roll, claim = (grid.ravel() for grid in np.mgrid[0:n, lowest:n])
        slope = np.where(roll >= claim, true[claim], -1) - trusted[claim]
        rows = np.arange(n * m)
        entries = (
            np.r_[slope, -np.ones(n * m)],
            (np.r_[rows, rows], np.r_[claim - lowest, m + roll]),
        )
        bounds = [(0, 1)] * m + [(None, None)] * n
        value = linprog(
            np.r_[np.zeros(m), p], coo_array(entries), -trusted[claim], bounds=bounds
        ).fun
        if lowest:
            trusted[lowest - 1] = -value
    return value


def mia_by_gambit(chances):
    """One game tree a layer, solved by Gambit's rational sequence-form LP."""
    import pygambit as gbt

    n = len(chances)
    trusted = [Fraction(1)] * n
    for lowest in range(n - 1, -1, -1):
        lines = ['EFG 2 R "layer" { "roller" "caller" }', '""']
        claims = " ".join(f'"{claim}"' for claim in range(lowest, n))
        rolls = " ".join(f'"{roll}" {chance}' for roll, chance in enumerate(chances))
        lines.append(f'c "" 1 "" {{ {rolls} }} 0')
        for roll in range(n):
            lines.append(f'p "" 1 {roll + 1} "" {{ {claims} }} 0')
            for claim in range(lowest, n):
                lines.append(f'p "" 2 {claim - lowest + 1} "" {{ "call" "trust" }} 0')
                for pays in (1 + (claim == n - 1) if roll >= claim else -1), trusted[claim]:
                    lines.append(f't "" {len(lines)} "{len(lines)}" {{ {pays} {-pays} }}')
        game = gbt.read_efg(StringIO("\n".join(lines) + "\n"))
        value = Fraction(gbt.nash.lp_solve(game, rational=True).equilibrium.payoffs["roller"])
        if lowest:
            trusted[lowest - 1] = -value
    return value


def gambit_table(a, b):
    import pygambit as gbt

    sides = f"{{ {len(a)} {len(a[0])} }}"
    payoffs = " ".join(f"{x} {y}" for pair in zip(zip(*a), zip(*b)) for x, y in zip(*pair))
    return gbt.read_nfg(StringIO(f'NFG 1 R "" {{ "row" "column" }} {sides}\n{payoffs}\n'))


def matrix_by_gambit(matrix):
    import pygambit as gbt

    game = gambit_table(matrix, [[-pays for pays in row] for row in matrix])
    profile = gbt.nash.lp_solve(game, rational=True).equilibrium
    return Fraction(profile.payoffs["row"])


def verify_by_fractions(chances, claims, calls, number=Fraction):
    """The triple loop over previous claim, roll and claim. Returns the value and the gap."""
    n, gap = len(chances), number(0)
    trusted = [number(1)] * n
    for lowest in range(n - 1, -1, -1):
        value = best = number(0)
        if_called, made = [number(0)] * n, [number(0)] * n
        for roll, chance in enumerate(chances):
            payoffs = {}
            for claim in range(lowest, n):
                called, call = 1 + (claim == n - 1) if roll >= claim else -1, calls[lowest][claim]
                payoffs[claim] = call * called + (1 - call) * trusted[claim]
                if share := claims[lowest][roll].get(claim):
                    value += chance * share * payoffs[claim]
                    if_called[claim] += chance * share * called
                    made[claim] += chance * share
            best += chance * max(payoffs.values())
        worst = sum(min(if_called[j], made[j] * trusted[j]) for j in range(lowest, n))
        gap = max(gap, best - value, value - worst)
        if lowest:
            trusted[lowest - 1] = -value
    return value, gap


def capacities_by_gmpy2(n, threshold):
    """The floor for `equal n`: its capacities in closed form, added pairwise."""
    level = [mpq(2 * n - 2 * j + 1, 2 * j - 1) for j in range(threshold + 1, n)] + [mpq(1, 2)]
    while len(level) > 1:
        level = [a + b for a, b in zip(level[::2], level[1::2])] + level[len(level) & ~1 :]
    return level[0]


def maneuvers_by_highs(fuel, rounds=5):
    """One LP a layer: maximise the v that the missile's mix reaches against every prediction."""
    values = [1.0] * (fuel + 1)
    for round in range(rounds, 0, -1):
        later, values = values, []
        for left in range(fuel + 1):
            burns = range(min(left, round + 1) + 1)
            risks = [(round + 1 - burn) / (rounds + 1) if burn else 1 for burn in burns]
            matrix = np.array([later[left - burn] for burn in burns])[:, None] * (
                1 - np.diag(risks)
            )
            m = len(burns)
            upper = np.c_[-matrix.T, np.ones(m)]
            found = linprog(np.r_[np.zeros(m), -1], upper, np.zeros(m), [[1] * m + [0]], [1])
            values.append(-found.fun)
    return values[fuel]


def leduc_by_open_spiel():
    import pyspiel
    from open_spiel.python.algorithms.sequence_form_lp import solve_zero_sum_game

    return solve_zero_sum_game(pyspiel.load_game("leduc_poker"))[0]


def count_by_gambit(a, b):
    import pygambit as gbt

    return len(gbt.nash.enummixed_solve(gambit_table(a, b), rational=True).equilibria)


def count_by_lrsnash(a, b, folder):
    path = Path(folder, "game")
    rows = (" ".join(map(str, row)) for row in [[len(a), len(a[0])], *a, *b])
    path.write_text("\n".join(rows) + "\n")
    found = subprocess.run(["lrsnash", path], check=True, capture_output=True, text=True).stdout
    return int(re.search(r"Number of equilibria found: (\d+)", found)[1])


def time_of_cfr_plus(name, gap):
    """Until no player gains more than the gap. The time to look at the gap is not counted."""
    import pyspiel
    from open_spiel.python.algorithms.exploitability import nash_conv
    from open_spiel.python.policy import pyspiel_policy_to_python_policy

    game = pyspiel.load_game(name)
    solver, time, rounds = pyspiel.CFRPlusSolver(game), 0, 0
    while True:
        start = perf_counter()
        for _ in range(more := 10 + rounds // 10):
            solver.evaluate_and_update_policy()
        time, rounds = time + perf_counter() - start, rounds + more
        policy = pyspiel_policy_to_python_policy(game, solver.tabular_average_policy())
        if max(nash_conv(game, policy, False, True).player_improvements) <= gap:
            return time


def searched_by_open_spiel(name, playouts, searches):
    """What its ISMCTS bot, in C++, gives away, and the seconds for a move at every decision."""
    from time import process_time

    import pyspiel
    from open_spiel.python import policy
    from open_spiel.python.algorithms import exploitability

    game = pyspiel.load_game(f"{name.lower()}_poker")
    table, took = policy.TabularPolicy(game), 0
    table.action_probability_array[:] = 0
    for seed in range(searches):
        bot = pyspiel.ISMCTSBot(
            seed=seed,
            evaluator=pyspiel.RandomRolloutEvaluator(1, seed),
            uct_c=game.max_utility(),
            max_simulations=playouts,
            final_policy_type=pyspiel.ISMCTSFinalPolicyType.NORMALIZED_VISIT_COUNT,
        )
        for at, state in enumerate(table.states):
            start, mix = process_time(), bot.get_policy(state)
            took += process_time() - start
            for move, chance in mix:
                table.action_probability_array[at, move] += chance / searches
    return exploitability.exploitability(game, table), took / searches
