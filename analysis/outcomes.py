"""The released name of `analysis.standoff.outcomes`."""

from model.registry import released_names

__getattr__ = released_names(__name__)
