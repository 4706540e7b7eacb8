"""Questions that only the standoff raises."""
