"""The commands, a file for each family. Importing a file declares its commands."""

from importlib import import_module

FAMILIES = (
    *("loading", "solving", "showing", "matrices", "equilibria", "trees", "asking", "changing"),
    *("playing", "reviewing", "varying", "designing", "sweeping", "exporting"),
    *("letters", "helping", "housekeeping"),
)
OF_ONE_GAME = ("mia", "standoff", "liars_dice")  # their commands are in repl/presenters/GAME/

for _family in FAMILIES:
    import_module(f"repl.commands.{_family}")
for _game in OF_ONE_GAME:
    import_module(f"repl.presenters.{_game}.commands")
