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


class Endless(TooLarge):
    """A game that grows without end, or a tree that does, so that no higher limit would help."""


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
    names = list({name.casefold(): name for name in known}.values())
    shown = (f"'{name}'" if "," in name else name for name in names)
    close = closest(word, names)
    fix = f"did you mean '{close}'?" if close else otherwise or f"try {listing(shown)}"
    return Invalid(f"unknown {what} {cite(word)}; {fix}")


def closest(word: str, known: Iterable[str]) -> str | None:
    """What was probably meant: the same letters in another order, or else the most alike."""
    from difflib import get_close_matches

    word, names = word.casefold()[:40], {name.casefold(): name for name in known}
    close = get_close_matches(word, names)
    return next((names[n] for n in sorted(close, key=lambda n: sorted(n) != sorted(word))), None)
