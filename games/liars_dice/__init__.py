"""Liar's Dice: one round, and the match called Perudo."""

from model.registry import released_names

__getattr__ = released_names(__name__)
