"""Solvers for a table of payoffs (the strategic or normal form)."""
