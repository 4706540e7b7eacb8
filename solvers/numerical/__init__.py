"""Mixed equilibria of three or more players: found in floats, then made exact or rounded."""
