"""Questions about a strategy."""
