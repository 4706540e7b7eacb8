"""Linear algebra and equation solving. Nothing here knows of games."""
