"""Exact numbers, errors, and what a game, a layer, a decision and a strategy are."""
