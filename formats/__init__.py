"""Text to plain data and back."""
