from random import Random

import pytest

from model.errors import Invalid
from model.words import quote, split


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("a b;c ;; d", [["a", "b"], ["c"], ["d"]]),
        ("a # b; c", [["a"]]),
        ("a#b c", [["a#b", "c"]]),
        ("'a; b' \"#c\"", [["a; b", "#c"]]),
        (r"C:\new\table.csv", [[r"C:\new\table.csv"]]),
        ('table="my file.csv" ""', [["table=my file.csv", ""]]),
        ("a # it's fine", [["a"]]),
    ],
)
def test_split(line, commands):
    assert split(line) == commands


def test_an_open_quote_is_an_error():
    with pytest.raises(Invalid, match="never closed"):
        split("load file it's")


def test_any_word_survives_quoting():
    random = Random(0)
    for _ in range(500):
        word = "".join(random.choices("a #;'\"\\=", k=random.randint(0, 6)))
        assert split(f"x {quote(word)}") == [["x", word]]
