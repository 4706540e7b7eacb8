"""A crib sheet as one self-contained web page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from formats.pages import filled


class Pick(NamedTuple):
    move: str
    numbers: str = ""  # the random numbers on which to make it, such as 1–3; empty if it is certain


Instruction = str | Sequence[Pick]
# A heading, and rows of a condition and a move
Group = tuple[str, Sequence[tuple[str, Instruction]]]


class Section(NamedTuple):
    title: str
    headings: Sequence[str]
    groups: Sequence[Group]
    remark: str = ""


class CribSheet(NamedTuple):
    title: str
    introduction: Sequence[str]
    pages: Sequence[Sequence[Section]]
    footer: str
    columns: bool = False  # whether a printed page is set in two columns
    order: str = ""  # of the values or bids
    rule: Sequence[str] = ()  # of thumb


def write_crib(sheet: CribSheet) -> Iterator[str]:
    return filled("crib.html", sheet._asdict())
