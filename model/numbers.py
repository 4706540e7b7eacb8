"""The one number type, `Q`, and the arithmetic that it lacks."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from operator import add
from typing import TYPE_CHECKING, Any

from gmpy2 import context, lcm, mpfr, mpz

from model.progress import track

if TYPE_CHECKING:  # mpq behaves as Fraction does, and Fraction has types
    from fractions import Fraction as Q
else:
    from gmpy2 import mpq as Q

__all__ = ["Q", "mpz"]

ZERO, HALF, ONE = Q(0), Q(1, 2), Q(1)
Z_95 = 1.96  # standard errors to either end of a 95% interval


def total(terms: Iterable[Q]) -> Q:
    """A sum taken pairwise, which keeps most additions short when the denominators differ."""
    level = list(terms)
    if len(level) > 3:
        halvings = (len(level) - 1).bit_length()  # each takes about as long as the next
        for _ in track(range(halvings), "Adding", halvings) if halvings > 14 else range(halvings):
            level = [a + b for a, b in zip(level[::2], level[1::2])] + level[len(level) & ~1 :]
    return reduce(add, level) if level else ZERO


def common_denominator(values: Sequence[Q]) -> tuple[list[int], int]:
    """The numerators over the least common denominator, and that: 1/2, 1/3 give [3, 2], 6."""
    common = lcm(*{value.denominator for value in values})
    if common == 1:
        return [value.numerator for value in values], 1
    return [value.numerator * (common // value.denominator) for value in values], common


def digits(value: Q) -> int:
    """How many digits the denominator has, or one more."""
    return int(mpz(value.denominator).num_digits())


@lru_cache(4096)
def shared(numerator: int, denominator: int) -> Q:
    """Neighbouring layers round to the same numbers, and one copy of each saves much memory."""
    return Q(numerator, denominator)


def nearest(value: Q, denominator: int) -> Q:
    return shared(round(value * denominator), denominator)


def rounded_up(value: Q) -> Q:
    """A positive value, rounded up to two significant digits."""
    unit = Q(10) ** (len(str(value.numerator)) - len(str(value.denominator)) - 2)
    unit *= 10 if value >= 100 * unit else 1
    return -(-value // unit) * unit


def simplest(value: Q, within: Q) -> Q:
    """The first convergent of `value`'s continued fraction that lies within the tolerance."""
    top, bottom = value.numerator, value.denominator
    allowed = int(within * bottom)
    p, q, last_p, last_q = 1, 0, 0, 1
    while True:
        term, remainder = divmod(top, bottom)
        p, q, last_p, last_q = term * p + last_p, term * q + last_q, p, q
        if remainder <= allowed * q:  # p/q is off by remainder / (q * value.denominator)
            return Q(p, q)
        top, bottom = bottom, remainder


def precision(places: int) -> Any:
    """A context in which `real` numbers carry this many decimal places."""
    return context(precision=places * 10 // 3 + 32)


def real(value: Q | float) -> Any:
    """A float of the current precision. It may steer a search, but is never a result."""
    return mpfr(value)
