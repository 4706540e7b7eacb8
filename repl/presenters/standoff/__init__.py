"""The standoff: its narration, and `get outcomes`."""
