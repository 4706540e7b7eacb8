"""What can go wrong. Every message is one line: the cause, then the way out."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class MiaError(Exception):
    """Anything that is the input's fault, not the program's."""


class Invalid(MiaError):
    """Text or data that cannot be read."""


class Misworded(Invalid):
    """A command with a word too many or too few."""


class Illegal(MiaError):
    """Something readable that the rules forbid."""


class TooLarge(MiaError):
    """A request past a stated limit."""


class Unsolved(MiaError):
    """A search for an equilibrium that found none."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of any error raised inside."""
    try:
        yield
    except MiaError as error:
        kind = Invalid if isinstance(error, Misworded) else type(error)  # no longer the command's
        raise kind(f"{place}: {error}") from None


def cite(text: object) -> str:
    """Someone's text, quoted and short enough for a message."""
    text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(text)[:41])
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"


def listing(items: Iterable[str], last: str = "or", most: int = 12) -> str:
    *head, tail = [*items] or ["nothing"]
    if len(head) >= most:
        head = [*head[:3], "..."]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def unknown(what: str, word: str, known: Iterable[str], otherwise: str = "") -> Invalid:
    """The error for a word that is none of the known ones, with the likeliest fix."""
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    close = get_close_matches(word.casefold()[:40], names, n=1)
    otherwise = otherwise or f"try {listing(names.values())}"
    fix = f"did you mean '{names[close[0]]}'?" if close else otherwise
    return Invalid(f"unknown {what} {cite(word)}; {fix}")
