"""Paragraphs and tables as LaTeX, to be read with \\input. It needs no package.

A `tabular` cannot break, so a table is cut into pieces that fit a page of `article`. Columns that
do not fit continue below with the first one repeated, and rows go on under a repeated heading.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import ceil

from formats.documents import Mathematics, Part, TextTable

PAGE_WIDTH, PAGE_LINES = 32.0, 32  # in ems and in lines, with room to spare at 12 points
GAP = 1.2  # ems between two columns
LONG_WORD = 30  # characters; a longer one, such as an exact fraction, may break anywhere

_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi o pi rho"
_CAPITALS = "A B Gamma Delta E Z H Theta I K Lambda M N Xi O Pi P - Sigma T Upsilon Phi X Psi Omega"
_SIGNS = "≥geq ≤leq ≠neq ≈approx ∞infty √surd ∑sum ∈in ·cdot ×times ↔leftrightarrow ⇒Rightarrow"
_SUITS = "♠spadesuit ♥heartsuit ♦diamondsuit ♣clubsuit"
_MATH = {
    **dict(enumerate(f"{_GREEK} varsigma sigma tau upsilon phi chi psi omega".split(), 0x3B1)),
    **dict(enumerate(_CAPITALS.split(), 0x391)),
    **{ord(entry[0]): entry[1:] for entry in f"{_SIGNS} {_SUITS}".split()},
}
SPELLINGS = {
    **{chr(code): f"$\\{name}$" if name[1:] else name for code, name in _MATH.items()},
    **{mark: f"\\{mark}" for mark in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}"},
    **{"–": "--", "−": "$-$", "`": r"\`{}", '"': "''"},
}
# What pdfLaTeX can set from UTF-8 in its default fonts: most of Latin, and common punctuation
_NATIVE = re.compile(r"(?![«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų])[ -~\xa0-žȘ-ț—\u2018’“”†‡•…‰€™←↑→↓]")


def beyond_pdflatex(text: str) -> str:
    """The characters that need XeLaTeX or LuaLaTeX, and a font that has them."""
    letters = dict.fromkeys(unicodedata.normalize("NFC", text))
    return "".join(c for c in letters if c not in SPELLINGS and not _NATIVE.match(c))


def write_latex(parts: Sequence[Part]) -> Iterator[str]:
    for part in parts:
        yield from [f"{escaped(part)}\n\n"] if isinstance(part, str) else tables(part)


def escaped(text: str) -> str:
    if isinstance(text, Mathematics):
        return f"${text.tex}$"

    def letter(c: str) -> str:
        if c in SPELLINGS or _NATIVE.match(c):
            return SPELLINGS.get(c, c)
        return rf"\ifdefined\Umathchar {c}\else{{[}}U+{ord(c):04X}]\fi{{}}"

    def word(text: str) -> str:
        joint = r"\hskip0pt plus.1pt{}" if len(text) > LONG_WORD else ""
        spelled = joint.join(map(letter, text))
        spelled = re.sub(r"(?<![\w}-])-(?=\d|\\hskip)", "$-$", spelled)
        return spelled if "--" not in text else re.sub("-(?=-)", "-{}", spelled)

    words = (text := unicodedata.normalize("NFC", text)).lstrip(" ")
    indent = rf"\hspace*{{{(len(text) - len(words)) / 2:g}em}}" if words != text else ""
    return indent + " ".join(map(word, words.split(" ")))


def ems(text: str) -> float:
    """About how wide a text is set, erring on the wide side."""
    codes = "" if text.isascii() else beyond_pdflatex(text)
    return sum(4.8 if c in codes else 0.85 if c.isupper() or c in "%-mw" else 0.5 for c in text)


def tables(table: TextTable) -> Iterator[str]:
    """A table in pieces that each fit a page. A group maps the columns of a piece to widths."""
    widths = [max(map(ems, column)) for column in zip(*filter(None, [table.headings]), *table.rows)]
    first = min(widths[0], PAGE_WIDTH / 2 if widths[1:] else PAGE_WIDTH - GAP)
    groups, used = [{0: first}], first + GAP
    for column, width in enumerate(widths[1:], 1):
        room = PAGE_WIDTH - used - GAP
        is_prose = column == len(widths) - 1 and table.align[column] == "<" and room > 10
        if width > room and len(groups[-1]) > 1 and not is_prose:
            groups.append({0: first})
            used = first + GAP
        groups[-1][column] = min(width, PAGE_WIDTH - used - GAP)
        used += groups[-1][column] + GAP
    if groups[1:] and any(not row[0] for row in table.rows):
        groups = [squeezed(widths)]  # a row that goes on from the one above has nothing to repeat
    for group in groups:
        wrapped = {column: width for column, width in group.items() if width < widths[column]}
        for rows in pages(table.rows, wrapped):
            yield from tabular(table._replace(rows=rows), list(group), wrapped)


def squeezed(widths: Sequence[float]) -> dict[int, float]:
    """Widths for all columns on one page. The narrow ones keep theirs."""
    room, found = PAGE_WIDTH - GAP * len(widths), dict[int, float]()
    for column in sorted(range(len(widths)), key=widths.__getitem__):
        found[column] = min(widths[column], room / (len(widths) - len(found)))
        room -= found[column]
    return dict(sorted(found.items()))


def pages(rows: Sequence[Sequence[str]], wrapped: dict[int, float]) -> list[list[Sequence[str]]]:
    """Rows with an empty first cell stay with the one above, as long as they fit on a page."""

    def height(row: Sequence[str]) -> int:
        return max([1, *(ceil(ems(row[column]) / width) for column, width in wrapped.items())])

    found, lines = list[list[Sequence[str]]]([[]]), 0
    for at, row in enumerate(rows):
        going_on = takewhile(lambda each: not each[0], rows[at + 1 : at + PAGE_LINES])
        needed = height(row) + (sum(map(height, going_on)) if row[0] else 0)
        if found[-1] and lines + needed > PAGE_LINES:
            found.append([])
            lines = 0
        found[-1].append(row)
        lines += height(row)
    return found


def tabular(table: TextTable, columns: Sequence[int], wrapped: dict[int, float]) -> Iterator[str]:
    def line(cells: Sequence[str]) -> str:
        texts = {at: escaped(cells[at]) for at in columns}
        texts |= {at: rf"\raggedright {texts[at]}\let\\\tabularnewline" for at in wrapped}
        return " & ".join(texts.values()) + " \\\\\n"

    kinds = {at: "l" if table.align[at] == "<" else "r" for at in columns}
    kinds |= {at: f"p{{{width:.1f}em}}" for at, width in wrapped.items()}
    yield f"\\medskip\\noindent\n\\begin{{tabular}}{{{''.join(kinds.values())}}}\n\\hline\n"
    if table.headings:
        yield line(table.headings) + "\\hline\n"
    yield from map(line, table.rows)
    yield "\\hline\n\\end{tabular}\n\\medskip\n\n"
