"""`to=PATH`: what a command shows, as a document or as a figure."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from formats import figures
from formats.documents import WRITERS, Grid, Part
from formats.files import write_bytes, write_text
from model.errors import Illegal, listing
from repl.layout import Block, Picture, Table, styled
from repl.registry import Command, Result

SUFFIXES = (*WRITERS, *figures.FORMATS)


def suffix_of(path: str) -> str:
    return Path(path).suffix[1:].lower()


def check(command: Command, path: str) -> None:
    """Before any work is done."""
    documents = listing(f".{suffix}" for suffix in WRITERS)
    if suffix_of(path) not in SUFFIXES:
        raise Illegal(
            f"to= goes by the file's ending; use {listing(f'.{each}' for each in SUFFIXES)}"
        )
    if suffix_of(path) in figures.FORMATS and not command.draws:
        raise Illegal(f"'{command.name}' has no figure; write it to {documents}")
    if suffix_of(path) in figures.FORMATS and find_spec("matplotlib") is None:
        raise Illegal(
            "figures need the extra [plots]; run 'pip install matplotlib' where mia-shell is"
        )


def write(result: Result, path: str) -> None:
    if (suffix := suffix_of(path)) in WRITERS:
        write_text(path, WRITERS[suffix](list(parts(result.document or result.blocks))))
    elif result.figure is None:
        raise Illegal("there is no figure for this; write it to .md, .tex or .csv")
    else:
        from formats.drawing import drawn

        write_bytes(path, [drawn(result.figure(), suffix)])


def parts(blocks: Sequence[Block]) -> Iterator[Part]:
    for block in blocks:
        if isinstance(block, Table):
            rows = [[styled(cell).text.strip() for cell in row] for row in block.rows]
            kept = [at for at, column in enumerate(zip(*rows)) if set("".join(column)) != {"█"}]
            headings = [styled(block.headings[at]).text.strip() for at in kept if block.headings]
            align = "".join(block.align[min(at, len(block.align) - 1)] for at in kept)
            yield from (
                [Grid(headings, [[row[at] for at in kept] for row in rows], align)] if rows else ()
            )
        elif not isinstance(block, Picture) and (text := styled(block).text):
            yield text
