"""Games that are given as trees."""
