"""From a game written in Python, by us or by a user, to its layers."""
