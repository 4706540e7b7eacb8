"""The standoff: survivors fire at each other, all at once or in turns."""
