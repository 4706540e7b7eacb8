from algebra.linear_program import Program, Sign
from algebra.simplex import Simplex, maximise
from model.numbers import Q


def test_the_simplex_method_does_not_cycle(monkeypatch):
    """Chvátal's example, in which the largest gain leads round six bases for ever."""
    rows = [["1/2", "-11/2", "-5/2", 9], ["1/2", "-3/2", "-1/2", 1], [1, 0, 0, 0]]
    columns = [{at: Q(row[c]) for at, row in enumerate(rows) if row[c]} for c in range(4)]
    columns += [{at: Q(1)} for at in range(3)]
    gains = dict(enumerate(map(Q, (10, -57, -9, -24))))
    pivots, pivot = iter(range(50)), Simplex.pivot

    def counted(*arguments, **more):
        assert next(pivots, None) is not None, "it cycles"
        return pivot(*arguments, **more)

    monkeypatch.setattr(Simplex, "pivot", counted)
    optimum = maximise(Program(columns, [Sign.PLUS] * 7, gains, {2: Q(1)}, 3), [4, 5, 6])
    assert (optimum.x[0], optimum.x[2]) == (1, 1)
