"""What can be loaded, by name or from a save."""

from games.catalogue import load
from games.saving.saves import load_file, store_file

__all__ = ["load", "load_file", "store_file"]
