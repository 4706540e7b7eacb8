"""Format 1 kept a game's file as text. This reads that text as format 1 did, and must not change.

The text was once accepted, so nothing is checked here; the table is checked like any other.
"""

import csv
import io
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from formats.saves import field, texts
from games.catalogue import checksum
from model.errors import Invalid
from model.numerals import number

_DECIMAL = re.compile(r"[-+−]?\d*[.,]\d+(?:[eE][-+]?\d+)?\s*%?")
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[{}"]|[^\s{}",]+', re.DOTALL)


def game_in_format_2(entry: dict[str, Any]) -> dict[str, Any]:
    if "file" not in entry:
        return entry
    name = field(entry["file"], "name", str)
    text = "\n".join(texts(entry["file"].get("lines"), '"lines"'))
    readers: dict[str, Callable[[str], Any]] = {"dice": dice, "matrix": matrix}
    kind, *_ = texts(entry.get("load"), '"load"') or [""]
    try:
        table = readers.get(kind.casefold(), hits)(text)
    except (LookupError, ValueError, csv.Error):
        raise Invalid("the embedded file is damaged; store the game again") from None
    return {**entry, "file": {"name": name, "checksum": checksum(text), "table": table}}


def is_number(cell: str) -> bool:
    with suppress(Invalid):
        return number(cell.replace(",", ".")) is not None
    return False


def figure(cell: str) -> str:
    return cell.replace(",", ".") if _DECIMAL.fullmatch(cell) else cell


def split(text: str, delimiter: str) -> list[list[str]]:
    lines = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    rows = [[cell.strip() for cell in cells] for cells in lines]
    return [row for row in rows if any(row) and (row[0][:1] != "#" or any(map(is_number, row[1:])))]


def sheet(text: str) -> list[list[str]]:
    text = re.sub(r"\Asep=.", "", text)
    for delimiter in "\t;,":
        with suppress(csv.Error):
            rows = split(text, delimiter)
            if rows and (rows[-1][1:] or 2 * sum(len(row) > 1 for row in rows) > len(rows)):
                break
    else:
        rows = split(text, ",")
    if any(sum(map(bool, row)) > 1 for row in rows):
        while not any(rows[0][1:]) and not is_number(rows[0][0]):
            del rows[0]
    used = [index for row in rows for index, cell in enumerate(row) if cell]
    return [row[min(used) : max(used) + 1] for row in rows]


def dice(text: str) -> Any:
    rows, names_at, chances_at = sheet(text), 0, 1
    for _ in range(2):
        headings = [cell.casefold() for cell in rows[0]]
        if not any(map(is_number, headings)):
            del rows[0]
        if {"value", "probability"} <= set(headings):
            names_at, chances_at = headings.index("value"), headings.index("probability")
            break
    return [(row[names_at], figure(row[chances_at])) for row in rows]


def hits(text: str) -> Any:
    rows = sheet(text)
    while not is_number(rows[0][0]):
        del rows[0]
    return [(burn.replace(",", "."), *map(figure, row)) for burn, *row in rows]


def numbered(count: int) -> list[str]:
    return [str(at + 1) for at in range(min(count, 1_000))]


def matrix(text: str) -> Any:
    if re.match(r"\s*NFG\s+\d", text, re.IGNORECASE):
        return nfg(text)
    top, *rest = rows = sheet(text)
    first = int(not top[0] or not any(is_number(row[0]) for row in rows))
    headed = not top[0] or not any(map(is_number, top))
    rows = rest if headed else rows
    width = len(rows[0]) - first
    moves = [
        [row[0] for row in rows] if first else numbered(len(rows)),
        top[-width:] if headed else numbered(width),
    ]
    payoffs = [tuple(map(figure, row[first:])) for row in rows]
    return {"players": ("row", "column"), "moves": moves, "payoffs": [payoffs], "sum": "0"}


def nfg(text: str) -> Any:
    nested: list[list[Any]] = [[]]
    for token in _TOKEN.findall(text):
        if token == "{":
            nested.append([])
        else:
            item = nested.pop() if token == "}" else token
            nested[-1].append(item)
    sides, *body = nested[0][5:]
    if isinstance(body[0], str) and body[0].startswith('"'):
        del body[0]
    if isinstance(body[0], list):
        outcomes = [["0", "0"], *(outcome[1:] for outcome in body[0])]
        body = [payoff for index in body[1:] for payoff in outcomes[int(number(str(index)))]]
    moves = []
    for side in sides:
        names = [re.sub(r"\\(.)", r"\1", str(name)[1:-1]) for name in side]
        if not isinstance(side, list):
            names = numbered(int(number(side)))
        distinct = all(names) and len({*map(str.casefold, names)}) == len(names)
        moves.append(names if distinct else numbered(len(names)))
    height = len(moves[0])
    payoffs = [[tuple(body[seat::2][row::height]) for row in range(height)] for seat in (0, 1)]
    return {"players": ("row", "column"), "moves": moves, "payoffs": payoffs}
