"""The commands, a file for each family. Importing a file declares its commands."""

from importlib import import_module

FAMILIES = {
    "Start": ("loading", "solving"),
    "Look": ("showing", "tables", "matrices"),
    "Ask": ("asking", "changing"),
    "Play": ("playing",),
    "Design": ("sweeping", "exporting"),
    "Shell": ("helping",),
}

for _files in FAMILIES.values():
    for _file in _files:
        import_module(f"{__name__}.{_file}")
