"""How often the standoff's search succeeds, on seeded random games.

Rates are whole percentages. Of every four games one is plain, one allows holding, one limits
some players' shots, and one does both.
"""

import sys
from collections import Counter
from pathlib import Path
from random import Random
from time import perf_counter

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from games import load
from solve import solve
from verify import verify

GAMES = {3: 100, 4: 100, 5: 100, 6: 100, 7: 10, 8: 10}


def description(players, index, random):
    entries = [f"{random.randint(1, 99)}%" for _ in range(players)]
    if index % 4 >= 2:
        for seat in random.sample(range(players), random.randint(1, 2 if players < 7 else 1)):
            entries[seat] += f":{random.randint(1, 2)}"
    return " ".join(["standoff", *entries, *["hold=yes"] * (index % 2)])


def main():
    print("| players | games | exact | approximate | bounded | median | slowest |")
    print("| --- " * 7 + "|")
    for players, count in GAMES.items():
        random, verdicts, times = Random(players), Counter(), []
        for index in range(count):
            game, start = load(description(players, index, random)), perf_counter()
            verdicts[verify(game, solve(game)).verdict] += 1
            times.append(perf_counter() - start)
        assert not verdicts["exploitable"]
        counts = " | ".join(str(verdicts[kind]) for kind in ("exact", "approximate", "bounded"))
        median, slowest = sorted(times)[count // 2], max(times)
        print(f"| {players} | {count} | {counts} | {median:.2g} s | {slowest:.3g} s |", flush=True)


if __name__ == "__main__":
    main()
