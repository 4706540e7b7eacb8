"""Numbers as text: read exactly, and shown rounded."""

import re
from numbers import Rational

from model.errors import Invalid, TooLarge, cite
from model.numbers import Q, mpz, real, rounded_up

LONGEST_NUMBER = 200_000  # characters

_FRACTION = re.compile(r"([+-]?\d+) ?/ ?(\d+)", re.ASCII)
_DECIMAL = re.compile(r"([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d{1,3}))?", re.ASCII)


def number(text: str) -> Q:
    """Read `1/6`, `0.25`, `1e-3` or `25%` exactly. gmpy2 itself reads too much, so match first."""
    if len(text) > LONGEST_NUMBER:
        raise TooLarge(f"a number may have at most {LONGEST_NUMBER:,} characters")
    if text.isascii() and text.removeprefix("-").isdigit():
        return Q(mpz(text))
    body = " ".join(text.replace("−", "-").split())
    scale = 100 if body.endswith("%") else 1
    body = body.removesuffix("%").rstrip()
    if (match := _FRACTION.fullmatch(body)) and mpz(match[2]):
        return Q(mpz(match[1]), mpz(match[2]) * scale)
    if match := _DECIMAL.fullmatch(body):
        sign, units, decimals, exponent = match.groups("")
        power = int(exponent or 0) - len(decimals)
        return Q(mpz(sign + units + decimals), scale) * Q(10) ** power
    raise Invalid(f"{cite(text)} is not a number; write it like 1/6, 0.25 or 25%")


def exact(value: object) -> Q:
    """A number handed over from Python: an int, a Fraction, an mpq or text, but never a float."""
    if type(value) is Q:
        return value
    if type(value) is int:
        return Q(value)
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


def decimal(value: Q, places: int = 4) -> str:
    """A rounded number for people; only 0 is shown as 0."""
    if value.denominator == 1 and abs(value) < 10**9:
        return str(value)
    if not Q(1, 10**places) <= abs(value) < 10**9:
        return f"{real(value):.2e}"
    return f"{real(value):.{places}f}"


def bound(value: Q) -> str:
    """An upper bound for people, which rounding must not understate."""
    return f"{real(rounded_up(value)):.2g}" if value else "0"


def brief(value: Q) -> str:
    """A short fraction as it is, and any other number marked as rounded."""
    is_short = max(abs(value.numerator), value.denominator) < 10**6
    return str(value) if is_short else f"≈{decimal(value)}"


def in_decimals(value: Q) -> str:
    """A rounded number for a spreadsheet."""
    return f"{real(value):.12g}"


def in_full(value: Q, is_rounded: bool) -> str:
    """A fraction, unless it is the long one of a rounded figure: that would pass for exact."""
    return f"≈{in_decimals(value)}" if is_rounded and value.denominator > 1_000 else str(value)


def percent(chance: Q, places: int = 1) -> str:
    """A rounded percentage; only impossibility and certainty are shown as 0% and 100%."""
    hundredths, least = 100 * chance, Q(1, 10**places)
    if hundredths.denominator == 1:
        return f"{hundredths}%"
    if 0 < hundredths < least:
        return f"<{float(least):.{places}f}%"
    if 100 - least < hundredths < 100:
        return f">{float(100 - least):.{places}f}%"
    return f"{real(hundredths):.{places}f}%" if places else f"{round(hundredths)}%"


def tally(count: int) -> str:
    return f"{count:,}" if count < 10**15 else f"{real(count):.1e}"


def counted(count: int, thing: str, things: str = "") -> str:
    """Such as `1 layer` or `2,457 layers`."""
    return f"{tally(count)} {thing if count == 1 else things or thing + 's'}"
