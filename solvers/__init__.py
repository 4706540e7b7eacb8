"""How to solve one layer, given the values of the layers after it."""
