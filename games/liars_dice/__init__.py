"""Liar's Dice: one round, and the match called Perudo."""
