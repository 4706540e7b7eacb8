"""A user's Python file. Whatever goes wrong in it is reported with its line."""

import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from types import ModuleType
from typing import Any

from model.errors import Invalid, MiaError
from model.game import Source

MODULE = "game"
USE_A_TUPLE = "a state, move or view may hold no list, dict or set, so use a tuple"


class Script:
    def __init__(self, source: Source) -> None:
        self.source, self.name = source, source.name
        module = sys.modules[MODULE] = ModuleType(MODULE)  # where dataclasses look for it
        self.names = vars(module)
        self.names["__file__"] = source.name
        with self.guarded(tuple):
            exec(compile(source.text, self.name, "exec"), self.names)

    @contextmanager
    def guarded(self, call: Callable[[], Sequence[Any]], owner: object = None) -> Iterator[None]:
        """`call` gives the function that is running, as its name and then its arguments."""
        try:
            with redirect_stdout(sys.stderr):  # a print must not spoil --json
                yield
        except (Exception, SystemExit) as error:
            name, *arguments = call() or [""]
            function = getattr(owner, name, None) or self.names.get(name)
            code = getattr(function, "__code__", None)
            is_theirs = code is not None and code.co_filename == self.name  # and not inherited
            line = getattr(error, "lineno", None) or (
                code.co_firstlineno if code and is_theirs else 1
            )
            for frame in traceback.extract_tb(error.__traceback__):
                line = frame.lineno if frame.filename == self.name else line
            within = f", in {name}({', '.join(map(repr, arguments))[:80]})" if name else ""
            place = f"{self.name}, line {line}{within}"
            if isinstance(error, MiaError):
                raise type(error)(f"{place if name else self.name}: {error}") from None
            cause = error.msg if isinstance(error, SyntaxError) else " ".join(str(error).split())
            advice = USE_A_TUPLE if cause.startswith("unhashable type") else "mend the file"
            raise Invalid(f"{place}: {type(error).__name__}: {cause[:200]}; {advice}") from None
