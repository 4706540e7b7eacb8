"""The commands, a file for each family. Importing a file declares its commands."""

from importlib import import_module

from repl.presenters import COMMAND_FILES

FAMILIES = {
    "Start": ("commands.loading", "commands.solving"),
    "Look": ("commands.showing", "commands.matrices", "commands.equilibria", *COMMAND_FILES),
    "Ask": ("commands.asking", "commands.changing"),
    "Play": ("commands.playing", "commands.reviewing"),
    "Design": ("commands.sweeping", "commands.exporting"),
    "Shell": ("commands.helping",),
}

for _files in FAMILIES.values():
    for _file in _files:
        import_module(f"repl.{_file}")
