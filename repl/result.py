"""What a command hands back."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from repl.terminal.layout import Block

if TYPE_CHECKING:
    from formats.figures import Figure


class Result(NamedTuple):
    """What a command found, once for programs and once for people."""

    data: dict[str, Any]
    blocks: Sequence[Block] = ()
    figure: "Callable[[], Figure] | None" = None
    document: Sequence[Block] = ()  # for a file, if the screen's blocks will not do
