"""A linear program in the form that both the exact simplex method and HiGHS take."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from algebra.lu import Column


class Sign(Enum):
    FREE = "any number"
    PLUS = "0 or more"
    NONE = "0"


class Program(NamedTuple):
    """Maximise gains · x where columns · x = right. The last columns are those of a unit matrix."""

    columns: Sequence[Column]
    signs: Sequence[Sign]
    gains: Column
    right: Column
    height: int
