"""The form in which a game of private hands and public moves is written.

Each of two players gets a hand. After that everyone sees everything, so a *public state* holds no
hand at all, and one tree serves every deal. What one player wins, the other loses.
"""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cache, cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from games.form import Deal, Number, Pay, Rules, Step, Turn, View
from model.registry import resolve

P = TypeVar("P", bound=Hashable)


class Reveal(Generic[P]):
    """Chance shows everyone a card. `weight(card, first, second)` says how likely it is."""

    def __init__(
        self, cards: Mapping[Any, P], weight: Callable[..., Number] = lambda *_: 1
    ) -> None:
        self.cards, self.weight = cards, weight


class Showdown:
    """Both hands are shown, and the first player wins `payoff(first, second)`."""

    def __init__(self, payoff: Callable[[Any, Any], Number]) -> None:
        self.payoff = payoff


PublicStep = Turn[P] | Reveal[P] | Showdown | Pay[P]


class Dealt(NamedTuple):
    hands: tuple[Any, ...] = ()
    said: tuple[Any, ...] = ()
    public: Any = None

    # Subclasses of our first games get other kinds of state, which convert by these two methods.

    def as_dealt(self, rules: object) -> "Dealt":
        return self

    def like(self, dealt: "Dealt") -> "Dealt":
        return dealt


class HandRules(Rules[Dealt], Generic[P]):
    """Write `hands`, `opening` and `public_step`. The general form follows from those."""

    @abstractmethod
    def hands(self, player: int) -> Iterable[Any] | Mapping[Any, Number]:
        """The hands that a player can get: each equally likely, or by its weight in a mapping."""

    def together(self, first: Any, second: Any) -> Number:
        """A factor for the chance of two hands at once; 0 if they exclude each other."""
        return 1

    @abstractmethod
    def opening(self) -> P: ...

    @abstractmethod
    def public_step(self, state: P) -> PublicStep[P]: ...

    def shown(self, hand_or_card: Any) -> Hashable:
        """The name by which players see and type a hand or a card."""
        return hand_or_card  # type: ignore[no-any-return]

    @property
    def prefers_whole_tree(self) -> bool:
        """Whether every deal is written out, as long as that fits. All commands then work."""
        return True

    # The same game in the general form

    @cached_property
    def _step(self) -> Callable[[Any], PublicStep[P]]:
        return cache(self.public_step)

    @classmethod
    def overrides_general_form(cls) -> bool:
        """Then `public_step` no longer tells the whole of the rules."""
        methods = "start", "step", "view"
        return any(getattr(cls, name) is not getattr(HandRules, name) for name in methods)

    def start(self) -> Dealt:
        kind = resolve("released").kind_of_state(self) if self.overrides_general_form() else Dealt
        return kind()

    def step(self, state: Dealt) -> Step[Dealt]:
        hands, said, public = state.as_dealt(self)
        if not hands:
            first, second = (dict(Deal(self.hands(player)).weights) for player in (0, 1))
            weights = (
                (a, b, first[a] * second[b] * self.together(a, b)) for a in first for b in second
            )
            return Deal({state.like(Dealt((a, b), (), self.opening())): w for a, b, w in weights})

        def after(event: Hashable, onward: Hashable) -> Dealt:
            return state.like(Dealt(hands, (*said, event), onward))

        step = self._step(public)
        if isinstance(step, Turn):
            return Turn(step.player, {move: after(move, to) for move, to in step.moves.items()})
        if isinstance(step, Reveal):
            cards = step.cards.items()
            return Deal({after(self.shown(c), to): step.weight(c, *hands) for c, to in cards})
        if isinstance(step, Showdown):
            return Pay(won := step.payoff(*hands), -won)
        return Pay(*step.payoffs)

    def view(self, state: Dealt, player: int) -> View:
        hands, said, public = state.as_dealt(self)
        if not hands:
            return ()
        seen = self.shown(hands[player]), *said
        if isinstance(self._step(public), Showdown):
            return *seen, self.shown(hands[1 - player])
        return seen
