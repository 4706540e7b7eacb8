"""The standoff."""

from games.standoff.volley import Volley

__all__ = ["Volley"]
