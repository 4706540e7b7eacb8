"""A review in words."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, islice

from analysis.learning.adapting import EQUILIBRIUM, Adapter, portrait
from analysis.learning.learner import Fit
from analysis.learning.review import Frequency, Leak, Review
from model.errors import listing
from model.game import Game
from model.numbers import Q
from model.numerals import percent
from repl.display import Display
from repl.terminal.layout import Block, Table, dim

MOST_CHANGES = 3
PLAIN = {
    "random": "{} at random",
    "ordinary": "{} as most people do",
    "calls-after": "calls once the claim before reaches",
}


def share(value: float) -> str:
    return f"{value:.0%}"


def sureness(value: float) -> str:
    return f"{min(value, 0.99):.0%} sure"


def in_plain_words(game: Game, fit: Fit) -> str:
    """A habit's name is a verb already: `bluffs-high 50%` is "sometimes bluffs high"."""
    phrases, verb = [], game.families()[fit.family].verb
    for habit in (fit.habit or "").split(" and "):
        name, *words = habit.split()
        rest = [word for word in words if not word.endswith("%")]
        is_partial = rest != words and not name.endswith(("-more", "-less"))
        does = PLAIN[name].format(verb) if name in PLAIN else name.replace("-", " ")
        phrases += [["sometimes"] * is_partial + [does, *rest]]
    if phrases[1:] and (fit.habit or "").startswith("ordinary"):
        del phrases[0]
    return f"{', '.join(map(' '.join, phrases))} ({sureness(fit.certainty)})"


def frequency_table(review: Review) -> list[Block]:
    rows = [
        [
            each.trait.did,
            f"{'about ' if each.estimated else ''}{each.times:.0f} of {each.chances:.0f}",
            share(each.times / each.chances),
            " to ".join(map(share, each.interval)),
            share(each.right / each.chances),
        ]
        for each in review.frequencies
    ]
    if not rows:
        return []
    table = Table((review.name, "times", "share", "95% interval", "perfect play"), rows)
    estimated = any(each.estimated for each in review.frequencies)
    return [table, dim("'About' allows for what stayed hidden.")] if estimated else [table]


def fit_in_words(review: Review) -> str:
    if not (flaws := review.flaws()):
        certainty = min(fit.certainty for fit in review.fits)
        return f"Perfect play explains {review.name}'s moves ({sureness(certainty)})."
    habits = dict.fromkeys(in_plain_words(review.game, fit) for fit in flaws)
    return f"It seems that {review.name} {listing(habits, 'and')}."


def price_in_words(review: Review, cost: Q | None) -> str:
    if cost is None:
        return ""
    unit = "of a win" if review.game.chances else "a game"
    return f"That gives away {review.game.amount(cost)} {unit} to someone who knows it."


def changes(review: Review) -> list[str]:
    """First the frequencies that are clearly off, then the decisions that are."""
    frequencies = sorted(review.frequencies, key=lambda each: -each.surprise)
    clearly_off = (each for each in frequencies if each.is_off)
    habits = review.game.habits()
    kinds = (word for fit in review.flaws() for word in (fit.habit or "").split() if word in habits)
    in_general = list(map(better_frequency, clearly_off)) or [
        f"Break the habit {kind}: {habits[kind].about}." for kind in kinds
    ]
    advice = chain(in_general, map(partial(better_move, review.game), review.leaks()))
    return list(islice(advice, MOST_CHANGES)) if review.flaws() else []


def better_frequency(each: Frequency) -> str:
    now, right = share(each.times / each.chances), share(each.right / each.chances)
    way = "less" if each.times > each.right else "more"
    return f"{each.trait.do.capitalize()} {way}: about {right} of the time, not {now}."


def better_move(game: Game, leak: Leak) -> str:
    at, played, right = leak
    pet = max(played, key=lambda option: played[option] - right.get(option, 0))
    likeliest = dict(sorted(right.items(), key=lambda pair: -pair[1])[:3])
    mix = Display(game).mix(at, likeliest) + (" and so on" if len(right) > 3 else "")
    habit = f"{game.spoken(at, pet)} {percent(played[pet], 0)} of the time"
    return f"At '{game.address(at)}' the habit is {habit}; choose {mix} instead."


def evidence(name: str, each: Frequency) -> str:
    times = f"{'about ' if each.estimated else ''}{each.times:.0f}"
    return (
        f"{name} has {each.trait.did} {times} of {each.chances:.0f} {each.trait.chances}, "
        f"against {each.right:.0f} in perfect play"
    )


def why_adapted(adapter: Adapter, concerned: Sequence[str]) -> str:
    """What makes an adapter leave its usual play."""
    sentences = []
    for name in [x for x in adapter.suspects() if x in concerned] or adapter.suspects():
        fits = zip(adapter.learner.fits(name, benefit=2), portrait(adapter.learner, name))
        habits = dict.fromkeys(
            in_plain_words(adapter.game, fit) for fit, shares in fits if shares != EQUILIBRIUM
        )
        frequencies = Review(adapter.learner, name).frequencies
        telling = max(frequencies, key=lambda each: each.surprise, default=None)
        sentences += [f"{evidence(name, telling)}."] if telling and telling.surprise > 0.5 else []
        sentences.append(f"It seems that {name} {listing(habits, 'and')}.")
    return " ".join(sentences) or "The others have shown how ordinary or perfect their play is."
