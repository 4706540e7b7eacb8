"""The one number type, `Q`, and the ways into and out of it."""

import re
from collections.abc import Iterable
from functools import reduce
from numbers import Rational
from operator import add
from typing import TYPE_CHECKING, Any

from gmpy2 import context, mpfr, mpz

from model.errors import Invalid, TooLarge, cite
from model.progress import track

if TYPE_CHECKING:  # mpq behaves as Fraction does, and Fraction has types
    from fractions import Fraction as Q
else:
    from gmpy2 import mpq as Q

__all__ = ["Q"]

ZERO, HALF, ONE = Q(0), Q(1, 2), Q(1)
LONGEST_NUMBER = 200_000  # characters

_FRACTION = re.compile(r"([+-]?\d+) ?/ ?(\d+)", re.ASCII)
_DECIMAL = re.compile(r"([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d{1,3}))?", re.ASCII)


def number(text: str) -> Q:
    """Read `1/6`, `0.25`, `1e-3` or `25%` exactly. gmpy2 itself reads too much, so match first."""
    if len(text) > LONGEST_NUMBER:
        raise TooLarge(f"a number may have at most {LONGEST_NUMBER:,} characters")
    body = " ".join(text.replace("−", "-").split())
    scale = 100 if body.endswith("%") else 1
    body = body.removesuffix("%").rstrip()
    if (match := _FRACTION.fullmatch(body)) and mpz(match[2]):
        return Q(mpz(match[1]), mpz(match[2]) * scale)
    if match := _DECIMAL.fullmatch(body):
        sign, units, decimals, exponent = match.groups("")
        return Q(mpz(sign + units + decimals), scale) * Q(10) ** (
            int(exponent or 0) - len(decimals)
        )
    raise Invalid(f"{cite(text)} is not a number; write it like 1/6, 0.25 or 25%")


def exact(value: object) -> Q:
    """A number handed over from Python: an int, a Fraction, an mpq or text, but never a float."""
    if isinstance(value, str):
        return number(value)
    if isinstance(value, Rational) and not isinstance(value, bool):
        return Q(mpz(value.numerator), mpz(value.denominator))
    kind = type(value).__name__
    raise Invalid(f"{cite(value)} is a {kind}, not an exact number; use an int or a Fraction")


def probability(value: object) -> Q:
    chance = exact(value)
    if not 0 <= chance <= 1:
        raise Invalid(f"{cite(value)} is not a probability; give one from 0 to 1, or 0% to 100%")
    return chance


def whole(text: str, what: str, lowest: int, highest: int) -> int:
    fix = f"{what} must be a whole number from {lowest:,} to {highest:,}, not {cite(text)}"
    try:
        value = number(text)
    except Invalid:
        raise Invalid(fix) from None
    if value > highest:
        raise TooLarge(fix)
    if value.denominator != 1 or value < lowest:
        raise Invalid(fix)
    return int(value)


def total(terms: Iterable[Q]) -> Q:
    """A sum taken pairwise, which keeps most additions short when the denominators differ."""
    level = list(terms)
    if len(level) > 3:
        halvings = (len(level) - 1).bit_length()  # each takes about as long as the next
        for _ in track(range(halvings), "Adding", halvings) if halvings > 14 else range(halvings):
            level = [a + b for a, b in zip(level[::2], level[1::2])] + level[len(level) & ~1 :]
    return reduce(add, level) if level else ZERO


def digits(value: Q) -> int:
    """How many digits the denominator has, or one more."""
    return int(mpz(value.denominator).num_digits())


def nearest(value: Q, denominator: int) -> Q:
    return Q(round(value * denominator), denominator)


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


def decimal(value: Q, places: int = 4) -> str:
    """A rounded number for people; only 0 is shown as 0."""
    if value.denominator == 1 and abs(value) < 10**9:
        return str(value)
    if not Q(1, 10**places) <= abs(value) < 10**9:
        return f"{real(value):.2e}"
    return f"{real(value):.{places}f}"


def in_decimals(value: Q) -> str:
    """A rounded number for a spreadsheet."""
    return f"{real(value):.12g}"


def percent(chance: Q, places: int = 1) -> str:
    """A rounded percentage; only impossibility and certainty are shown as 0% and 100%."""
    hundredths, least = 100 * chance, Q(1, 10**places)
    if hundredths.denominator == 1:
        return f"{hundredths}%"
    if 0 < hundredths < least:
        return f"<{float(least):.{places}f}%"
    if 100 - least < hundredths < 100:
        return f">{float(100 - least):.{places}f}%"
    return f"{real(hundredths):.{places}f}%"
