"""The adviser for a phone, as one web page. Its scripts only look up what they are given."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from formats.pages import filled


class App(NamedTuple):
    script: str  # the game's own, in `pages/`
    tables: Mapping[str, Any]  # for that script
    unit: str | None  # of the score, if there is one
    scores: Sequence[int]  # at the start, by player
    most: int  # that one can have
    fewest: int  # players with whom a game goes on
    seats: int  # for how many it has room


def write_app(
    app: App, title: str, names: Sequence[str], me: int, rule: Sequence[str], about: Sequence[str]
) -> Iterator[str]:
    players = [{"name": name, "start": score} for name, score in zip(names, app.scores)]
    table = {key: getattr(app, key) for key in ("unit", "most", "fewest", "seats")}
    table["players"] = players[me:] + players[:me]
    table["id"] = crc32(f"{title} {table}".encode())  # each table keeps an evening of its own
    fields = {"title": title, "rule": rule, "about": about, "table": table}
    return filled("app.html", fields | {"script": app.script, "tables": app.tables})
