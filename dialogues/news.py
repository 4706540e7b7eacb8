"""What a step of `advise` has to say, as data."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from analysis.explain import Explanation
from model.layer import Decision, Mix, Option, Place


class Heading(NamedTuple):
    text: str
    stands_apart: bool = False  # whether it begins a new game or round


class Aside(NamedTuple):
    text: str
    can_wait: bool = False  # until after the advice, which the user is waiting for


class Alternatives(NamedTuple):
    """What may have happened, to be told apart by number."""

    descriptions: Sequence[str]


class Advised(NamedTuple):
    place: Place
    decision: Decision
    move: Option
    mix: Mix  # that the move was drawn from
    is_adapted: bool  # whether that differs from the usual one, for what was learned of the others
    explanation: Callable[[], Explanation]


News = str | Heading | Aside | Alternatives | Advised


class Awaited(NamedTuple):
    """What the user is asked for."""

    prompt: str
    news: Sequence[News] = ()
    reports: Sequence[str] = ()  # the legal ones, where they can be listed
