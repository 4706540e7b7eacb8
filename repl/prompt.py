"""The interactive prompt: completion, suggestions, history and the status bar."""

import os
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import History, InMemoryHistory
from prompt_toolkit.styles import Style

from model.errors import Invalid
from model.words import quote, split
from repl.registry import offers, probe
from repl.session import Reader, Session
from repl.terminal.history import PlainHistory
from repl.terminal.layout import Table, bold, dim, harmless

MOST_OFFERS = 200
STYLE = Style.from_dict(
    {"prompt": "bold ansicyan", "bottom-toolbar": "noreverse bg:#303848 #e0e0e0"}
)
WELCOME = (
    bold("mia-shell: games of bluff and guessing, solved exactly"),
    Table(
        (),
        [
            ("  load game mia", dim("start here; also kuhn, liars-dice, standoff and more")),
            ("  solve; verify", dim("find optimal play, and prove it")),
            ("  action n x0 43", dim("no claim yet and I rolled 43: what do I say?")),
            ("  play", dim("take on the computer")),
        ],
        "<<",
    ),
    dim("Tab completes, 'help' lists the commands, Ctrl-D leaves."),
)
_STUB = re.compile(r"""(?:[^\s;'"]|"[^"]*"|'[^']*')*(?:"[^"]*|'[^']*)?""")


def completions(reader: Reader, text: str) -> Iterator[Completion]:
    stub = next(match[0] for match in _STUB.finditer(text) if match.end() == len(text))
    try:
        *_, typed = split(text[: len(text) - len(stub)] + " .")
    except (Invalid, ValueError):
        return
    if typed[-1] != ".":  # inside a comment
        return
    words = probe(reader, typed[:-1], re.sub("""["']""", "", stub))
    for word, about in islice(offers(words), MOST_OFFERS):
        yield Completion(quote(word), -len(stub), harmless(word), harmless(about))
    if (prefix := words.path_after) is not None:
        path = words.stub[len(prefix) :]
        finder = PathCompleter(file_filter=partial(is_worth_offering, path), expanduser=True)
        with suppress(ValueError):
            for found in islice(
                finder.get_completions(Document(path), CompleteEvent()), MOST_OFFERS
            ):
                folder = os.sep if found.display_text.endswith("/") else ""
                whole = quote(words.stub + found.text + folder)
                yield Completion(whole, -len(stub), harmless(found.display_text))


def is_worth_offering(typed: str, path: str) -> bool:
    """A hidden file is only offered once its dot is typed."""
    return not Path(path).name.startswith(".") or bool(os.path.split(typed)[1])


class Prompt(Completer):
    def __init__(self, session: Session) -> None:
        self.session = session
        self.reader: Reader = lambda _: None
        self.pasted: deque[str] = deque()
        self.warnings: list[str] = []
        path = Path(os.path.expanduser("~/.mia_shell_history"))  # noqa: PTH111  (never raises)
        self.history = PlainHistory(path, self.warnings.append)
        self.commands = self.editor(self.history)
        self.moves = self.editor(InMemoryHistory())  # a game's moves stay out of the file

    def editor(self, history: History) -> PromptSession[str]:
        return PromptSession(
            history=history,
            auto_suggest=AutoSuggestFromHistory() if history is self.history else None,
            completer=self,
            complete_while_typing=False,  # an open menu would take over the arrow keys
            reserve_space_for_menu=6,
            bottom_toolbar=self.status_bar,
            style=STYLE,
        )

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        return completions(self.reader, document.text_before_cursor)

    def status_bar(self) -> str:
        title, *state = self.session.status()
        tail = "".join(f" | {part}" for part in state)
        room = max(10, self.session.screen.console.width - len(tail) - 2)
        return harmless(f" {title if len(title) <= room else title[: room - 3] + '...'}{tail}")

    def __call__(self, prompt: str, reader: Reader) -> str | None:
        self.reader = reader
        top = prompt == "mia> "
        while not self.pasted:
            try:
                line = (self.commands if top else self.moves).prompt(
                    [("class:prompt", harmless(prompt))]
                )
            except EOFError:
                return None
            except KeyboardInterrupt:
                if not top:
                    raise
                continue
            self.pasted.extend(line.split("\n"))
            while self.warnings:
                self.session.screen.line(self.warnings.pop(), "yellow")
        return self.pasted.popleft()


def attach(session: Session) -> None:
    """Let the session read from the prompt."""
    prompt = Prompt(session)
    session.input, session.interactive = prompt, True
    session.history = prompt.history.get_strings
    session.show(*WELCOME)
