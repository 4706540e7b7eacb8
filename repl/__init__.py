"""Commands, completion, views and playing."""
