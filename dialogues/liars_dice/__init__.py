"""Following a match of Perudo at a real table."""
