"""Questions that only Mia raises."""
