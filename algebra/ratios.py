"""Rational functions of one variable: finding one from its values, and where it changes sign."""

from collections.abc import Callable, Iterator, Sequence
from math import gcd, lcm
from typing import Any, NamedTuple

from flint import fmpq, fmpq_poly

from model.numbers import ZERO, Q

SPARE = 2  # values that must agree with a function, beyond those that fix it
PLACES = 12  # of an irrational root


class Root(NamedTuple):
    at: Q
    is_exact: bool = True


def to_flint(value: Q) -> Any:
    return fmpq(int(value.numerator), int(value.denominator))


def from_flint(value: Any) -> Q:
    return Q(int(value.p), int(value.q))


class Ratio:
    """In lowest terms."""

    def __init__(self, top: Any, bottom: Any = 1) -> None:
        top, bottom = fmpq_poly(top), fmpq_poly(bottom)
        common = top.gcd(bottom)
        scale = (bottom // common).leading_coefficient()
        self.top, self.bottom = top // common / scale, bottom // common / scale

    @classmethod
    def line(cls, at_zero: Q, slope: Q = ZERO) -> "Ratio":
        return cls([to_flint(at_zero), to_flint(slope)])

    @classmethod
    def through(cls, xs: Sequence[Q], ys: Sequence[Q]) -> "Ratio | None":
        """The simplest function with these values, if there are `SPARE` of them to confirm it.

        Euclid's algorithm, run on the polynomial through them, meets each candidate in turn.
        """
        through, vanishing = fmpq_poly(0), fmpq_poly(1)
        for x, y in zip(map(to_flint, xs), map(to_flint, ys)):
            through += vanishing * (y - through(x)) / vanishing(x)
            vanishing *= fmpq_poly([-x, 1])
        (earlier, before), (top, bottom) = (vanishing, fmpq_poly(0)), (through, fmpq_poly(1))
        while max(top.degree(), 0) + bottom.degree() + 1 + SPARE > len(xs):
            if not top:
                return None
            quotient, rest = divmod(earlier, top)
            (earlier, before), (top, bottom) = (top, bottom), (rest, before - quotient * bottom)
        return cls(top, bottom) if all(bottom(to_flint(x)) for x in xs) else None

    def __call__(self, x: Q) -> Q:
        return from_flint(self.top(to_flint(x)) / self.bottom(to_flint(x)))

    def __add__(self, other: "Ratio") -> "Ratio":
        return Ratio(self.top * other.bottom + other.top * self.bottom, self.bottom * other.bottom)

    def __neg__(self) -> "Ratio":
        return Ratio(-self.top, self.bottom)

    def __sub__(self, other: "Ratio") -> "Ratio":
        return self + -other

    def __mul__(self, other: "Ratio") -> "Ratio":
        return Ratio(self.top * other.top, self.bottom * other.bottom)

    def __bool__(self) -> bool:
        return bool(self.top)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ratio) and not self - other

    def __hash__(self) -> int:
        return hash(str((self.top, self.bottom)))

    def has_pole(self, x: Q) -> bool:
        return not self.bottom(to_flint(x))

    def roots_and_poles(self) -> Iterator[Root]:
        for factor, _ in (self.top * self.bottom).factor()[1] if self else ():
            if factor.degree() == 1:
                yield Root(from_flint(-factor[0] / factor[1]))
                continue
            real = (root.real for root, _ in factor.complex_roots() if root.imag.contains(0))
            yield from (Root(Q(f"{float(each):.{PLACES}g}"), False) for each in real)

    def in_wholes(self) -> tuple[list[int], list[int]]:
        """The coefficients above and below the line, the constants first."""
        sides = self.top.coeffs() or [fmpq(0)], self.bottom.coeffs()
        scale = lcm(*(int(each.q) for side in sides for each in side))
        top, bottom = ([int((each * scale).p) for each in side] for side in sides)
        common = gcd(*top, *bottom) * (-1 if top[-1] < 0 and bottom[0] < 0 else 1)
        return [each // common for each in top], [each // common for each in bottom]

    def spelled(self, power: Callable[[int], str], times: str) -> tuple[str, str]:
        """Above and below the line, given how a power of the variable and a product are written."""

        def term(factor: int, degree: int) -> str:
            sign, size = "-" if factor < 0 else "+", abs(factor)
            parts = [str(size)] * (size != 1 or not degree) + [power(degree)] * bool(degree)
            return f"{sign} {times.join(parts)}"

        def polynomial(factors: Sequence[int]) -> str:
            terms = [term(factor, degree) for degree, factor in enumerate(factors) if factor][::-1]
            if terms and terms[0][0] == "-" and terms[-1][0] == "+":
                terms.reverse()  # 1 - x, and not -x + 1
            text = " ".join(terms) or "+ 0"
            return text[2:] if text[0] == "+" else f"-{text[2:]}"

        top, bottom = map(polynomial, self.in_wholes())
        return top, bottom
