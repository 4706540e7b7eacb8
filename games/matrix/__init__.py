"""Games of simultaneous moves that are given as tables."""
