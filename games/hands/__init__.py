"""Games in which each of two players gets a private hand, and all that follows is public."""
