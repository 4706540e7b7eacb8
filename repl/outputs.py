"""`to=PATH`: what a command shows, as a document or as a figure."""

from collections.abc import Callable, Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from formats import figures
from formats.documents import Mathematics, Part, TextTable, write_csv, write_markdown
from formats.files import write_bytes, write_text
from formats.latex import beyond_pdflatex, write_latex
from model.errors import Illegal, cite, listing
from repl.result import Result
from repl.terminal.layout import Block, Picture, Table, styled

WRITERS = {"md": write_markdown, "tex": write_latex, "csv": write_csv}
SUFFIXES = (*WRITERS, *figures.FORMATS)


def suffix_of(path: str) -> str:
    return Path(path).suffix[1:].lower()


def check(path: str, command: str, draws: bool) -> None:
    """Refuse a path that the command cannot write, before any work is done."""
    documents = listing(f".{suffix}" for suffix in WRITERS)
    if suffix_of(path) not in SUFFIXES:
        raise Illegal(
            f"to= goes by the file's ending; use {listing(f'.{each}' for each in SUFFIXES)}"
        )
    if suffix_of(path) in figures.FORMATS and not draws:
        raise Illegal(f"'{command}' has no figure; write it to {documents}")
    if suffix_of(path) in figures.FORMATS and find_spec("matplotlib") is None:
        raise Illegal(
            "figures need the extra [plots]; run 'pip install matplotlib' where mia-shell is"
        )


def write(result: Result, path: str) -> str | None:
    """Write the file. Returns a warning if some characters will not show as they should."""
    if (suffix := suffix_of(path)) in WRITERS:
        write_text(path, pieces := list(WRITERS[suffix](list(parts(result.document)))))
        if suffix == "tex" and (lacking := beyond_pdflatex("".join(pieces).replace("\n", ""))):
            return (
                f"pdfLaTeX shows {cite(lacking)} by their codes; "
                "XeLaTeX or LuaLaTeX sets them, given a font that has them."
            )
        return None
    if result.figure is None:
        raise Illegal("there is no figure for this; write it to .md, .tex or .csv")
    from formats.drawing import drawn

    try:
        picture, lacking = drawn(result.figure(), suffix)
    except OverflowError:
        raise Illegal("these numbers are too large to draw; write them to .md or .csv") from None
    write_bytes(path, [picture])
    if lacking and suffix != "svg":
        return (
            f"No font here has {cite(lacking)}; install one, or write .svg for a browser to draw."
        )
    return None


def marked_as_estimated(draw: Callable[[], figures.Figure]) -> figures.Figure:
    return (figure := draw())._replace(title=f"{figure.title}\n(estimated)")


def parts(blocks: Sequence[Block]) -> Iterator[Part]:
    for block in blocks:
        if isinstance(block, Table) and block.rows:
            yield text_table(block)
        elif not isinstance(block, Picture | Table) and (text := styled(block).text.strip()):
            yield text


def text_table(table: Table) -> TextTable:
    """A table for a document: without columns of bars, or padding that only served the screen."""
    columns, headings, align = [], [], ""
    for at, column in enumerate(zip(*table.rows)):
        texts = [styled(cell).text.rstrip() for cell in column]
        if set("".join(texts)) != {"█"}:
            align += table.align[min(at, len(table.align) - 1)]
            indent = min((len(text) - len(text.lstrip()) for text in texts if text), default=0)
            texts = [text[indent:] if align[-1] == "<" else text.strip() for text in texts]
            columns.append([x if isinstance(x, Mathematics) else y for x, y in zip(column, texts)])
            headings += [styled(heading).text.strip() for heading in table.headings[at : at + 1]]
    return TextTable(headings, [*zip(*columns)], align)
