from fractions import Fraction
from random import Random

import pytest

from model.errors import Invalid, MiaError
from model.mixes import round_mix
from model.numbers import Q, simplest, total
from model.numerals import decimal, exact, number, percent


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "1/6": "1/6",
        "0.25": "1/4",
        "25%": "1/4",
        "25 %": "1/4",
        ".5": "1/2",
        "5.": "5",
        "-3/6": "-1/2",
        "+2": "2",
        "−2": "-2",
        "1e-3": "1/1000",
        "1.5E2": "150",
        "100/3%": "1/3",
        "010": "10",
        "0.08": "2/25",
        "+1/08": "1/8",
    }.items(),
)
def test_numbers_are_read_exactly(text, value):
    assert number(text) == Fraction(value)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1 2",
        "1/0",
        "1e999999999",
        "nan",
        "inf",
        "0x10",
        "1_0",
        "1,5",
        "٣",
        "%",
        ".",
        "1/2/3",
        "9" * 10**6,
    ],
    ids=lambda text: text[:12],
)
def test_anything_else_is_refused(text):
    with pytest.raises(MiaError):
        number(text)


def test_long_numbers_pass_pythons_limit_on_digits():
    assert str(number("1/" + "7" * 5000)) == "1/" + "7" * 5000


def test_python_numbers():
    assert exact(Fraction(1, 3)) == Q(1, 3)
    for inexact in 0.5, True, None:
        with pytest.raises(Invalid):
            exact(inexact)


def test_rounding_never_claims_certainty():
    tiny = Q(1, 10**9)
    assert [percent(x) for x in (Q(0), tiny, Q(1, 3), 1 - tiny, Q(1))] == [
        "0%",
        "<0.1%",
        "33.3%",
        ">99.9%",
        "100%",
    ]
    assert [decimal(x) for x in (Q(0), tiny, Q(-1, 3), Q(10) ** 400)] == [
        "0",
        "1.00e-09",
        "-0.3333",
        "1.00e+400",
    ]


@pytest.mark.parametrize("seed", range(20))
def test_sums_simplifying_and_rounding(seed):
    random = Random(seed)
    terms = [Q(random.randint(1, 99), random.randint(1, 99)) for _ in range(seed + 1)]
    assert total(terms) == sum(terms)
    assert simplest(terms[0] + Q(1, 10**12), Q(1, 10**10)) == terms[0]
    mix = round_mix({at: term / sum(terms) for at, term in enumerate(terms)}, 60)
    assert sum(mix.values()) == 1
    assert all(p > 0 and (60 * p).denominator == 1 for p in mix.values())
