"""`play` and `advise` as pure steps: from a state and what the user did, to a state and news.

Nothing here reads a line or prints one. The only effect is to draw from the `Random` that is given.
"""
