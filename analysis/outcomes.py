"""The released name of `analysis.standoff.outcomes`."""

from analysis.standoff.outcomes import Combination, combinations

__all__ = ["Combination", "combinations"]
