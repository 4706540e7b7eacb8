"""A user's game in words: as its rules put it, or else from the names of a view's parts."""

from collections.abc import Sequence, Set

from games.compiler.rulebook import Rulebook
from games.form import Rules, View
from model.errors import Invalid
from model.numbers import ONE, ZERO, Q
from model.tree import Seen

WIN, DRAW, LOSS = "You win.", "It is a draw.", "You lose."


def has_own_words(book: Rulebook) -> bool:
    kind = type(book.rules)
    return (kind.view_in_words, kind.event_in_words) != (Rules.view_in_words, Rules.event_in_words)


def own_words(book: Rulebook, method: str, *views_and_player: View | int) -> str | None:
    with book.guarded():
        if not isinstance(text := book.ask(method, *views_and_player), str | None):
            raise Invalid(f"{method}() must return a text, or None to leave it to the shell")
    return text


def situation_by_parts(names: Sequence[str], seen: Seen) -> str | None:
    if not names or len(names) != len(seen):
        return None
    return " ".join(f"{name.replace('_', ' ').capitalize()}: {x}." for name, x in zip(names, seen))


def changed_parts(names: Sequence[str], before: Seen, after: Seen) -> dict[str, str]:
    """Empty unless both views have all the named parts."""
    if min(len(before), len(after)) < len(names):
        return {}
    return {name: new for name, old, new in zip(names, before, after) if old != new}


def change_by_parts(names: Sequence[str], before: Seen, after: Seen) -> str | None:
    changed, old = changed_parts(names, before, after), dict(zip(names, before))
    parts = (f"{name.replace('_', ' ')} {old[name]} → {new}" for name, new in changed.items())
    return f"Now: {'; '.join(parts)}." if changed else None


def verdicts(payoffs: Set[Q]) -> dict[Q, str]:
    """What each payoff means, if these are all that a game can end in and it is won or lost."""
    for loss in ZERO, -ONE:
        if {loss, ONE} <= payoffs <= {loss, (loss + 1) / 2, ONE}:
            return {ONE: WIN, (loss + 1) / 2: DRAW, loss: LOSS}
    return {}
