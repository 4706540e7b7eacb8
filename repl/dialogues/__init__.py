"""Commands that ask questions of their own: `play` and `advise`."""
