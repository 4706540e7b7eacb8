"""Private hands and public moves, without writing out the tree."""
