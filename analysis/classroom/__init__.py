"""What a first course in game theory asks of a small game."""
