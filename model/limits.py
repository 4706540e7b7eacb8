"""What a game can afford: every limit on size, and the one form in which it refuses.

A game lists its sizes in `GameRules.sizes`, and a command says what it `Need`s. The other limits
here guard a single piece of work, such as a table or a file that is written.
"""

from collections.abc import Mapping
from enum import Flag, auto

from model.errors import TooLarge
from model.numerals import tally


class Need(Flag):
    """A kind of work that a game may be too large for."""

    NOTHING = 0
    HASTE = auto()  # solving it within a few seconds
    UNASKED = auto()  # solving it for a command that could do with an estimate
    SOLVING = auto()
    PLANS = auto()  # working through a layer's plan, which may be sparse
    LAYERS = auto()  # keeping something for every layer
    DECISIONS = auto()  # writing out every decision
    OPTIONS = auto()  # trying every option of every decision


# What cannot afford one kind of work cannot afford a harder one either.
UNASKED_UP = Need.UNASKED | Need.HASTE
SOLVING_UP = Need.SOLVING | UNASKED_UP
DECISIONS_UP = Need.DECISIONS | Need.OPTIONS
LAYERS_UP = Need.LAYERS | DECISIONS_UP
PLANS_UP = Need.PLANS | LAYERS_UP


class Limit:
    def __init__(self, most: int, unit: str, instead: str, bars: Need = Need.NOTHING) -> None:
        """`instead` says what still works. A game past the limit cannot do the work in `bars`."""
        self.most, self.unit, self.instead, self.bars = most, unit, instead, bars

    def refusal(self, doing: str, size: int | None = None) -> TooLarge:
        limit = f"{self.most:,} {self.unit}, and {self.has(size)}" if self.most else self.unit
        return TooLarge(f"{doing} is limited to {limit}; {self.instead}")

    def has(self, size: int | None) -> str:
        """Without a size, counting stopped at the limit."""
        return f"this has {'more' if size is None else tally(size)}"

    def allows(self, size: int) -> bool:
        return size <= self.most

    def check(self, doing: str, size: int) -> None:
        if not self.allows(size):
            raise self.refusal(doing, size)


class Guessed(Limit):
    """For a size that random play only guesses at. A game is given the benefit of the doubt."""

    def allows(self, size: int) -> bool:
        return size <= 2 * self.most

    def has(self, size: int | None) -> str:
        return "random play suggests that this has far more"


Sizes = Mapping[Limit, int]  # the limits that apply to a game, each with the game's size by it

SMALLER = "make the game smaller"
ESTIMATE = "'solve estimate', 'play', 'advise' and 'action' work by search"
ASK = "load a smaller one, or ask with 'action'"
AT_THE_TABLE = "try 'advise practical', 'play' or 'get rule'"

# Any game

STATES = Limit(2_500_000, "states", ESTIMATE)
GUESSED_STATES = Guessed(STATES.most, STATES.unit, ESTIMATE, SOLVING_UP)
GUESSED_WORK = Limit(8_000_000, "branches", "'solve' tries", UNASKED_UP)  # about a minute
UNLISTED = Limit(
    0, "play that is solved", "try 'action' or 'explain', or else 'solve'", PLANS_UP | Need.HASTE
)
LEAVES = Limit(1_000_000, "leaves", ESTIMATE)
LEAVES_IN_A_FILE = Limit(LEAVES.most, "leaves", SMALLER)
OPEN_LAYERS = Limit(200_000, "layers", f"{ASK} or 'get thresholds'", LAYERS_UP)
MOVES = Limit(1_000, "moves of one player", SMALLER)

# Games of hands

HANDS = Limit(3_000, "hands of one player", SMALLER)
PUBLIC_STATES = Limit(200_000, "public states", "keep less in the state")
PUBLIC_STEPS = Limit(250, "public steps in one play", "end it sooner")
HISTORIES = Limit(2**24, "public histories", ESTIMATE, SOLVING_UP)
FEW_DEALS = 2_000
DEALT_LEAVES = Limit(60_000_000, f"leaves with over {FEW_DEALS:,} deals", ESTIMATE, SOLVING_UP)
QUICK_LEAVES = Limit(5_000_000, DEALT_LEAVES.unit, "'solve' tries", UNASKED_UP)
UNWRITTEN = Limit(0, "games whose whole tree is written out", f"{ASK} or 'explain'", DECISIONS_UP)

DICE_AT_A_TABLE = Limit(0, "two players with few dice", AT_THE_TABLE, SOLVING_UP | PLANS_UP)

# Mia

VALUES_WRITTEN = Limit(2_000, "values", ASK, PLANS_UP)
VALUES_TRIED = Limit(300, "values", ASK, Need.OPTIONS)
VALUES_IN_A_FILE = Limit(2_000, "values", "list fewer, or try 'load game equal N'")
VALUES_HOUSE_RULED = Limit(250, "values × lives", "use fewer, or no option but wrong-call")
VALUES_PASSED = Limit(36, "values", "use fewer")
VALUES_FOR_PEOPLE = Limit(50, "values", "use fewer, or 'set habit' and 'reply'")
SCORES = Limit(12_000, "scores", AT_THE_TABLE, SOLVING_UP)
SCORED_VALUES = Limit(21 * SCORES.most, "scores × values", AT_THE_TABLE, SOLVING_UP)
PASSING_SCORES = Limit(400, "scores with pass=", AT_THE_TABLE, SOLVING_UP)
QUICK_LAYERS = Limit(4_000, "layers of a millisecond each", AT_THE_TABLE, Need.HASTE)

# The standoff

STANDOFF_LAYERS = Limit(10_000, "layers", "use fewer players or limited shots")
TARGETS = Limit(100_000_000, "combinations of targets", STANDOFF_LAYERS.instead)

# What is shown, listed or written

PICK = "pick some with from= and to="
CALLS_SHOWN, ROLLS_SHOWN = Limit(200, "values", PICK), Limit(2_000, "values", PICK)
UNWRITTEN_ROLLS_SHOWN = Limit(100, "values", PICK)  # each of their mixes is computed on demand
BARS_DRAWN = Limit(150, "decisions", "pick some")
NODES_SHOWN = Limit(200, "nodes", "try 'get strategy'")
CELLS_SHOWN = Limit(2_500, "cells", "try 'get strategy'")
NODES_AS_ONE_TREE = Limit(20_000, "nodes", "ask about one layer")
CELLS_SEARCHED = Limit(50_000, "cells of pure strategies", "'solve' still finds one equilibrium")
VERTICES = Limit(400_000, "vertices (about 15 by 15 strategies)", CELLS_SEARCHED.instead)
CORRELATED_CELLS = Limit(900, "cells", SMALLER)
CORRELATED_SWAPS = Limit(2_000, "swaps of one move for another", SMALLER)
ROLE_STEPS = Limit(200_000, "steps", "take a lower by=, or 'solve estimate' first")
DECISIONS_FOLLOWED = Limit(1_000, "decisions", "try 'sweep'")
TIED_REPLIES = Limit(12, "best replies", "try 'symmetric'")
CELLS_ELIMINATED = Limit(40_000, "cells", SMALLER)
SETTINGS = Limit(1_000, "settings", "take a larger step")
CSV_ROWS = Limit(1_000_000, "rows", "name one layer, or a smaller game")
NFG_CELLS = Limit(100_000, "cells", "name a later layer, or export this one as efg")
EFG_NODES = Limit(400_000, "nodes", "name one layer after the path, or load a smaller game")
CRIB_LAYERS = Limit(3_000, "layers", "export csv instead")
