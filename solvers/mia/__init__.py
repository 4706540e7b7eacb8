"""Solvers for Mia. Start with `greedy`, which solves the standard game."""
