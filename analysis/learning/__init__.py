"""Learning a player's habits from what was seen, and replying to them."""
