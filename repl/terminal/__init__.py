"""Text on the screen: layout, colour, the pager, progress bars and history."""
