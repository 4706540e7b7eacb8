"""Questions about a game of hands that keep to its public tree."""
