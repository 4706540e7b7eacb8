"""Solvers for a layer of any shape, from its tree (the extensive form)."""
