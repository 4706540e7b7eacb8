"""Two fighters pick a move at once. Some pairs do no damage, so a position can come back."""

from fractions import Fraction

players, total, endless = ("ryu", "ken"), 1, Fraction(1, 2)
options = {"health": 10, "bars": 3}
DAMAGE = {"jab": (2, 2), "throw": (2, 3), "block": (2, 2), "uppercut": (3, 3), "special": (5, 5)}
LANDS_ON = {
    "jab": ("jab", "throw"),
    "throw": ("block",),
    "block": ("uppercut", "special"),
    "uppercut": ("jab", "throw"),
    "special": ("jab", "throw", "uppercut"),
}


def start():
    return (options["health"], 0), (options["health"], 0)


def moves(state):
    """The special move takes a full meter."""
    return [[*DAMAGE][: 4 + (meter == options["bars"])] for _, meter in state]


def outcome(state, *picks):
    def after(me):
        (health, meter), mine, theirs = state[me], picks[me], picks[1 - me]
        health -= DAMAGE[theirs][1 - me] * (mine in LANDS_ON[theirs])
        meter += (mine, theirs) == ("block", "jab")
        return health, 0 if mine == "special" else min(meter, options["bars"])

    ryu, ken = after(0), after(1)
    if ryu[0] > 0 and ken[0] > 0:
        return ryu, ken
    return Fraction((ryu[0] > 0) + (ken[0] <= 0), 2)
