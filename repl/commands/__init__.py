"""The commands, a file for each family. Importing a file declares its commands."""

from importlib import import_module

from repl.presenters import COMMAND_FILES

FAMILIES = (
    *("loading", "solving", "showing", "matrices", "equilibria", "trees", "asking", "changing"),
    *("playing", "reviewing", "varying", "sweeping", "exporting", "helping"),
)

for _file in (*(f"commands.{family}" for family in FAMILIES), *COMMAND_FILES):
    import_module(f"repl.{_file}")
