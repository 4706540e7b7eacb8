"""Mia as a game: its dice, its layers in order, its words and its habits."""
