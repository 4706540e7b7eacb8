"""A game and its strategy to a save file, and back."""
