"""Solvers for the standoff."""
