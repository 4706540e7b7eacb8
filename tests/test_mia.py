from fractions import Fraction

from mia import X0, Endings, State, u_ndn, u_unnc, u_unt
from model.numbers import Q
from tests.support import solved

ORDER = "31 32 41 42 43 51 52 53 54 61 62 63 64 65 11 22 33 44 55 66 21"


def test_state_is_a_view_of_the_strategy():
    strategy = solved("mia")
    state, at = State(strategy.game, strategy), ORDER.split().index
    assert " ".join(strategy.game.dice.names) == ORDER
    assert (state.P_d[at("11")], state.P_d[at("21")], sum(state.P_d)) == (Q(1, 36), Q(1, 18), 1)
    assert state.pc_nn(X0, at("61")) == Fraction(6, 19)
    assert state.pn_nd(X0, at("43")) is strategy[strategy.game.decision("n x0 43")]


def test_payoffs():
    stakes = Endings(trusted=Q(1, 2), true=Q(2), false=Q(-1))
    assert u_unt(stakes) == Q(1, 2)
    assert u_unnc(stakes, Q(1, 3)) == 0
    assert u_ndn(stakes, call=Q(1, 4), honesty=Q(1)) == Q(7, 8)
