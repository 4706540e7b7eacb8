"""How people play a game: its habits, and what is worth counting. The defaults serve any game."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from model.layer import Decision, Key, Mix, Option, Plan, uniform
from model.numbers import ONE, Q, total
from model.wording import Wording
from model.words import Words, lookup, quote

MOST_LEANINGS = 13  # moves for which a learner tries the habits `prefers` and `avoids`


class Tendency(NamedTuple):
    """A rule that changes the mix in use, rather than replacing it."""

    adjust: Callable[[Decision, Mix], Mix | None]


Rule = Callable[[Decision], Mix | None] | Tendency  # the mix to play; None leaves it be


def applied(rule: Rule, decision: Decision, mix: Mix) -> Mix | None:
    return rule.adjust(decision, mix) if isinstance(rule, Tendency) else rule(decision)


class Habit(NamedTuple):
    """A way of playing that can be set in one line; `read` takes its arguments."""

    about: str
    read: Callable[[Words], Rule]
    share: Q = ONE  # of the time, unless another is given


class Family(NamedTuple):
    """Rival habits for one kind of decision, such as answering a claim. A player may have one."""

    habits: Sequence[str]  # as they are typed
    covers: Callable[[Decision], bool]
    verb: str = "plays"  # for such decisions


class Trait(NamedTuple):
    """Something worth counting about a move."""

    did: str  # such as "called"
    do: str  # such as "call"
    chances: str  # what it is counted among, such as "claims"
    shows: Callable[[Decision, Option], bool | None]  # None if the move is not among them


class Behaviour(Wording):
    def habits(self) -> Mapping[str, Habit]:
        def options(decision: Decision) -> Sequence[Option]:
            return self.layer(decision.layer).options(decision.slot)

        def leaning(towards: bool) -> Callable[[Words], Rule]:
            def read(words: Words) -> Rule:
                word = words.take("the move", ((move, "this move") for move in self.moves))
                move = lookup("move", word, {move: move for move in self.moves})

                def adjust(decision: Decision, mix: Mix) -> Mix | None:
                    legal = options(decision)
                    liked = [each for each in legal if (self.name(each) == move) == towards]
                    if len(liked) in (0, len(legal)):
                        return None
                    kept = total(mix[each] for each in liked if each in mix)
                    if not kept:
                        return uniform(liked)
                    return {each: chance / kept for each, chance in mix.items() if each in liked}

                return Tendency(adjust)

            return read

        return {
            "random": Habit(
                "every legal option equally often", lambda _: lambda at: uniform(options(at))
            ),
            "prefers": Habit("make this move whenever it is legal", leaning(towards=True)),
            "avoids": Habit("never make this move if there is another", leaning(towards=False)),
        }

    @cached_property
    def moves(self) -> list[str]:
        """The names of all options."""
        layers = map(self.layer, self.layers())
        options = {tuple(layer.options(slot)): 0 for layer in layers for slot in range(layer.size)}
        return list(dict.fromkeys(self.name(option) for each in options for option in each))

    def families(self) -> Sequence[Family]:
        """The habits that a learner tries. No two families cover the same decision."""
        moves = list(map(quote, self.moves[-MOST_LEANINGS:]))
        habits = ["random", *(f"{way} {move}" for way in ("prefers", "avoids") for move in moves)]
        return [
            Family(
                [f"{habit}{share}" for habit in habits for share in ("", " 60%", " 30%")],
                lambda _: True,
            )
        ]

    def traits(self) -> Sequence[Trait]:
        def choosing(move: str) -> Trait:
            def shows(decision: Decision, option: Option) -> bool | None:
                names = list(map(self.name, self.layer(decision.layer).options(decision.slot)))
                return self.name(option) == move if move in names and names[1:] else None

            return Trait(f"chosen {move}", f"choose {move}", "times", shows)

        return list(map(choosing, self.moves[-MOST_LEANINGS:]))

    def starts_round(self, key: Key) -> bool:
        """Whether a layer begins one of the rounds that a long game consists of."""
        return False

    def evened(self, key: Key, plan: Plan) -> Plan:
        """An equally good plan, without the distinctions that a solver made arbitrarily."""
        return plan
