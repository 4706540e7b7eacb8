"""For which settings of an option? Ranges and formulas."""
