"""The shell's history, and leaving."""

from model.numerals import whole
from model.words import Words
from repl.registry import command
from repl.result import Result
from repl.session import Session
from repl.terminal.layout import Styled, Table, dim


@command("history", "[N]", "the last commands typed at the prompt", "history 5")
def history(session: Session, words: Words) -> Result:
    """Shows the last 20, or N. They are kept in ~/.mia_shell_history; Up and Ctrl-R recall them."""
    count = whole(words.maybe() or "20", "the number of commands", 1, 5_000)
    words.end()
    lines = list(enumerate(session.history(), 1))[-count:]
    rows: list[list[str | Styled]] = [[dim(str(number)), line] for number, line in lines]
    return Result({"history": [line for _, line in lines]}, [Table((), rows, "><")])


@command("exit", "", "leave the shell", "exit")
def leave(session: Session, words: Words) -> Result:
    """Ctrl-D does the same. At the prompt both ask before changes or a long solve are lost."""
    words.end()
    return Result({})
