"""Habits as they are typed: each with a share of the time, and several one after the other."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from model.behaviour import Habit, Rule, Tendency, applied
from model.errors import Invalid, listing, unknown
from model.game import Game
from model.layer import Decision, Mix, Option
from model.numbers import ONE, Q
from model.numerals import percent, probability
from model.words import Words


def blend(parts: Sequence[tuple[Mix, Q]]) -> Mix:
    """The weighted average of mixes, each given with its share."""
    first, _ = parts[0]
    if all(mix is first for mix, _ in parts):
        return first
    blended: dict[Option, Q] = defaultdict(Q)
    for mix, share in parts:
        for option, chance in mix.items() if share else ():
            blended[option] += share * chance
    return dict(blended)


def read_habits(
    game: Game, words: Words, habits: Mapping[str, Habit] | None = None
) -> tuple[str, Tendency]:
    """Read habits such as `bluffs-more 30% and calls-from 61`. Returns their name, and one rule."""
    names, rules = [], list[tuple[Rule, Q]]()
    while not rules or words.accept("and", "and another habit"):
        name, habit = read_name(habits or game.habits(), words)
        end = words.rest.index("and") if "and" in words.rest else len(words.rest)
        own, others, share = words.rest[:end], words.rest[end:], habit.share
        if own and (own[-1].endswith("%") or share != ONE):
            share = probability(own.pop())
        share_in_words = [] if share == habit.share == ONE else [percent(share)]
        names.append(" ".join([name, *own, *share_in_words]))
        words.rest = own
        rules.append((habit.read(words), share))
        words.rest += others

    def adjust(decision: Decision, mix: Mix) -> Mix | None:
        adjusted = None
        for rule, share in rules:
            if new := applied(rule, decision, mix):
                mix = adjusted = new if share == ONE else blend([(mix, 1 - share), (new, share)])
        return adjusted

    return " and ".join(names), Tendency(adjust)


def read_name(habits: Mapping[str, Habit], words: Words) -> tuple[str, Habit]:
    """A habit's name may have hyphens or spaces, and be cut short where that is clear."""

    def fitting(typed: str) -> list[str]:
        found = [name for name in habits if typed and f"-{typed}" in f"-{name}"]
        return [name for name in found if name.startswith(typed)] or found

    if not words.rest and not words.probing:
        raise Invalid(f"name a habit: {listing(habits, most=len(habits))}")
    word = words.take("the habit", ((name, habit.about) for name, habit in habits.items()))
    typed = word.casefold().replace(" ", "-")
    while (
        words.rest
        and len(fitting(typed)) > 1
        and fitting(longer := f"{typed}-{words.rest[0].casefold()}")
    ):
        typed, words.rest = longer, words.rest[1:]
    if len(names := fitting(typed)) != 1:
        raise unknown("habit", word, names or habits)
    while words.rest and words.rest[0].casefold() in names[0].split("-"):
        del words.rest[0]
    return names[0], habits[names[0]]
