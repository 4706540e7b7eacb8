"""The shell's commands from Python, with answers that a notebook shows as tables and pictures."""

from collections.abc import Iterator, Mapping
from html import escape
from io import StringIO
from typing import Any

import repl.commands  # noqa: F401  (declares the commands)
from formats.documents import Part, TextTable
from formats.figures import Figure
from games import load
from model.errors import Illegal
from model.game import Game
from model.strategy import Strategy
from model.words import Words, split
from repl.outputs import parts
from repl.registry import dispatch
from repl.result import Result
from repl.session import Session
from repl.terminal.screen import Screen
from repl.work import Work


class Drawing:
    def __init__(self, figure: Figure) -> None:
        self.figure = figure

    def _repr_svg_(self) -> str:
        from formats.drawing import drawn

        return drawn(self.figure, "svg")[0].decode()


class Answer(Mapping[str, Any]):
    """It has the keys of the command's JSON, with exact numbers as fractions."""

    def __init__(self, result: Result) -> None:
        self.result = result

    def __getitem__(self, key: str) -> Any:
        return self.result.data[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.result.data)

    def __len__(self) -> int:
        return len(self.result.data)

    @property
    def figure(self) -> Drawing:
        if not self.result.figure:
            raise Illegal("that command has no figure; show the answer itself")
        return Drawing(self.result.figure())

    def __repr__(self) -> str:
        Screen(text := StringIO()).show(*self.result.blocks)
        return text.getvalue().rstrip()

    def _repr_html_(self) -> str:
        """The classes keep a notebook from taking a name with $ in it for mathematics."""
        body = "".join(map(in_html, parts(self.result.document or self.result.blocks)))
        return f'<div class="tex2jax_ignore mathjax_ignore">{body}</div>'


def in_html(part: Part) -> str:
    def row(tag: str, table: TextTable, cells: Any) -> str:
        sides = ("left" if side == "<" else "right" for side in table.align)
        styles = (f'style="text-align:{side};white-space:pre"' for side in sides)
        return "".join(
            ["<tr>", *(f"<{tag} {x}>{escape(y)}</{tag}>" for x, y in zip(styles, cells)), "</tr>"]
        )

    if isinstance(part, str):
        return f"<p>{escape(part)}</p>"
    head = row("th", part, part.headings) if part.headings else ""
    return f"<table>{head}{''.join(row('td', part, cells) for cells in part.rows)}</table>"


def ask(subject: Game | Strategy | str, commands: str, seed: int | None = None) -> Answer:
    """Run commands on a game, a strategy or the words that load a game. The last one answers."""
    session = Session(Screen(StringIO()), lambda *_: None, True, seed)
    if isinstance(subject, Strategy):
        session.work = Work(subject.game, subject, "solved" if subject.is_as_solved else "changed")
    else:
        session.work = Work(load(subject) if isinstance(subject, str) else subject)
    result = Result({})
    session.pending.extend(split(commands))
    while session.pending:
        session.begin_command()
        _, result = dispatch(session, Words(session.pending.popleft()))
    data, caveats = result.data | session.footing.data(), session.caveats()
    document = result.document and [*result.document, *caveats]
    return Answer(Result(data, [*result.blocks, *caveats], result.figure, document))
