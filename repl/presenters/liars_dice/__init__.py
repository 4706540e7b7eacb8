"""Liar's Dice and Perudo at the prompt."""
