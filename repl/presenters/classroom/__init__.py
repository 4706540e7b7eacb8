"""A small game as a textbook shows it."""
