"""A designer's answers on the screen."""
