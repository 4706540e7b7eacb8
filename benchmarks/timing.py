"""Taking times, and printing them as Markdown."""

from fractions import Fraction
from time import perf_counter


def timed(work, budget=2.0):
    """The best time of as many runs as fit the budget, and the result."""
    times = []
    while sum(times) < budget and len(times) < 300:
        start = perf_counter()
        result = work()
        times.append(perf_counter() - start)
    return min(times), result


def race(name, ours, theirs, target, within=0):
    """Alternate the two, so that a busy spell on the machine hits both."""
    best = [float("inf")] * 2
    for _ in range(8):
        (our_time, value), (their_time, expected) = timed(ours, 0.3), timed(theirs, 0.3)
        assert abs(Fraction(str(value)) - Fraction(expected)) <= within, (name, value, expected)
        best = [min(best[0], our_time), min(best[1], their_time)]
        if their_time > 10:
            break
    compared(name, *best, target)


def compared(name, ours, theirs, target):
    ratio = theirs / ours
    shown = f"{ratio:,.{1 if ratio >= 10 else 2}f}×"
    row(name, seconds(ours), seconds(theirs), shown, f"{target:,}×", ratio >= target)


def row(*cells):
    words = ({True: "met", False: "MISSED"}[c] if isinstance(c, bool) else str(c) for c in cells)
    print(f"| {' | '.join(words)} |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def seconds(time):
    return f"{time * 1000:.3g} ms" if time < 0.9995 else f"{time:.3g} s"
