"""Terminal Maneuvers."""
