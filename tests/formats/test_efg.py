"""An information set that comes up again must be the same one."""

import pytest

from formats.efg import read_efg
from model.errors import Invalid

TREE = """EFG 2 R "Hide and seek" {{ "A" "B" }}
p "" 1 1 "hide" {{ "l" "m" "r" }} 0
p "" 2 1 {} 0
t "" 1 "" {{ -1 1 }}
t "" 2 "" {{ 3 -3 }}
p "" 2 1 {} 0
t "" 2
t "" 1
p "" 2 1 {} 0
t "" 2
t "" 2
"""
SEEK = '"seek" { "l" "r" }'


@pytest.mark.parametrize("again", [SEEK, "", '"seek"', '{ "l" "r" }', '"" { "" "" }'])
def test_it_may_leave_out_its_label_and_moves(again):
    nodes = read_efg(TREE.format(SEEK, again, again)).nodes
    assert [(n.label, n.actions) for n in nodes if n.seat == 1] == [("seek", ["l", "r"])] * 3


@pytest.mark.parametrize(
    ("mentions", "cause"),
    [
        ((SEEK, '"seek" { "r" "l" }', ""), "line 6: .* 'r, l' here, but 'l, r' in line 3"),
        ((SEEK, "", '{ "l" "x" }'), "line 9: .* 'l, x' here, but 'l, r' in line 3"),
        ((SEEK, '{ "l" }', ""), "line 6: .* 'l' here, but 'l, r' in line 3"),
        ((SEEK, '"look" { "l" "r" }', ""), "line 6: .* 'look' here, but 'seek' in line 3"),
        ((SEEK, '"look"', ""), "line 6: .* 'look' here, but 'seek' in line 3"),
        (('{ "" "" }', SEEK, '{ "r" "l" }'), "line 9: .* 'r, l' here, but 'l, r' in line 6"),
    ],
)
def test_any_other_difference_is_refused_with_both_lines(mentions, cause):
    with pytest.raises(Invalid, match=cause):
        read_efg(TREE.format(*mentions))


@pytest.mark.parametrize("again", ['"t" 1/2 "h" 1/2', '"h" 1/3 "t" 2/3'])
def test_the_same_holds_for_chance(again):
    text = 'EFG 2 R "" { "A" }\nc "" 1 "" { "h" 1/2 "t" 1/2 } 0\nt "" 0\n'
    with pytest.raises(Invalid, match=r"line 4: .* in line 2"):
        read_efg(f'{text}c "" 1 "" {{ {again} }} 0\nt "" 0\nt "" 0')
