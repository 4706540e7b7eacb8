"""The files that games are loaded from, as people really save them."""

from pathlib import Path

import pytest

from games import load
from model.errors import MiaError
from model.numbers import Q
from solve import solve
from tests.support import from_text, values

CLEAN = {
    "dice f": "value,probability\nlow,0.5\nmid,0.3\nhigh,0.2\n",
    "maneuvers fuel=3 table=f": "burn,round 1,round 2\n0,1,1\n1,0.25,0.5\n2,,0.1\n",
    "matrix f": ",a,b\nx,1.5,-2\ny,-0.25,3\n",
}
VARIANTS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16 with tabs": lambda text: text.replace(",", "\t").encode("utf-16"),
    "Windows-1252": lambda text: ("Würfel på én gang\n" + text).encode("cp1252"),
    "a comma and a tab": lambda text: text.replace(",", ",\t"),
    "a title in the second cell": lambda text: ",My game\n" + text,
    "stray tabs": lambda text: text.replace("\n", "\t\n"),
    "stray semicolons": lambda text: text.replace("\n", ";\n"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "semicolons": lambda text: text.replace(",", ";"),
    "decimal commas": lambda text: text.replace(",", ";").replace(".", ","),
    "Excel's hint": lambda text: "sep=;\n" + text.replace(",", ";"),
    "upper case": str.upper,
    "empty rows": lambda text: "\n,,\n" + text.replace("\n", "\n\n") + ",,\n",
    "empty columns": lambda text: "".join(f",{line},,\n" for line in text.splitlines()),
    "title": lambda text: "My game\n\n" + text,
    "title with a comma": lambda text: "My game, second try\n" + text.replace(",", ";"),
    "comment": lambda text: "# from Tuesday, revised\n" + text,
    "spaces": lambda text: text.replace(",", " , "),
    "quotes": lambda text: "".join('"' + x.replace(",", '","') + '"\n' for x in text.splitlines()),
    "no last newline": str.rstrip,
}


def value_of(description, content):
    Path("f").write_bytes(content if isinstance(content, bytes) else content.encode())
    return values(solve(load(description)))


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("description", CLEAN)
def test_variants_give_the_clean_result(description, variant):
    text = CLEAN[description]
    assert value_of(description, VARIANTS[variant](text)) == value_of(description, text)


def test_files_give_the_built_in_games():
    assert value_of("dice f", "1,1/4\n2,25%\n3,0.25\n4,1/4")["first"] == Q(67, 160)
    assert value_of("dice f", "Probability,Value\n1/2,a\n1/2,b")["first"] == Q(5, 8)
    chart = load("maneuvers").chart()
    text = "\n".join(",".join(map(str, row)) for row in chart)
    assert value_of("maneuvers table=f", text) == values(solve(load("maneuvers")))


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        ("0,1\n1,1/6", "1 2", "1 2"),
        ("a,b\n0,1\n1,1/6", "1 2", "a b"),
        ("x,0,1\ny,1,1/6", "x y", "1 2"),
        ("move,a,b\nx,0,1\ny,1,1/6", "x y", "a b"),
        ("a,b\nx,0,1\ny,1,1/6", "x y", "a b"),
        (",7,8\n5,0,1\n6,1,1/6", "5 6", "7 8"),
        ('NFG 1 R "t" { "A" "B" } { 2 2 }\n0 1 1 0 1 0 1/6 5/6', "1 2", "1 2"),
        (
            'NFG 1 R "t" { "A" "B" }\n{ { "x" "y" } { "a" "b" } } "a \\" remark"\n'
            '{ { "" 1, -1 } { "" 1/6, -1/6 } }\n0 1 1 2',
            "x y",
            "a b",
        ),
    ],
)
def test_matrices_with_and_without_labels(text, rows, columns):
    game = from_text("matrix", text)
    assert [" ".join(side) for side in game.layer(game.start).moves] == [rows, columns]
    assert values(solve(game))["row"] == Q(6, 11)


def test_an_nfg_lists_the_first_players_strategies_fastest():
    game = from_text("matrix", 'NFG 1 R "" { "A" "B" } { 3 1 } 1 9 5 5 2 8')
    assert values(solve(game)) == {"row": 5, "column": 5}
    assert solve(game).ask("row") == {"2": 1}


@pytest.mark.parametrize(
    ("description", "content", "cause"),
    [
        ("dice f", "", "empty"),
        ("dice f", "a,0.5\nb,0.4", "sum to 9/10"),
        ("dice f", "a,1/2\nA,1/2", "comes twice"),
        ("dice f", "a,1/2\nb,half", "line 2: 'half' is not a number"),
        ("dice f", "a,0,5\nb,0,5", "line 1 has 3 cells"),
        ("dice f", "a,-1\nb,2", "not a probability"),
        ("dice f", "x0,1", "meaning"),
        ("dice f", "value,probability\na,n/a\nb,1", "line 2: 'n/a' is not a number"),
        ("maneuvers table=f", "burn,round 2,round 1\n0,1,1", "out of order"),
        ("dice f", b"\x81\x00\xff", "not text"),
        ("matrix f", b"PK\x03\x04\x14\x00", "workbook.*CSV"),
        ("matrix f", "3,0\n#N/A,#N/A\n0,1", "line 2: '#N/A'"),
        ("matrix f", "3;0\n#DIV/0!;\n0;1", "line 2: '#DIV/0!'"),
        ("matrix f", ",a,b\nx,n/a,-\ny,1,2", "line 2: 'n/a'"),
        ("matrix f totals=yes", "1,2\n3,0", "drop totals="),
        ("matrix f", 'NFG 1 R "" { "A" "B" } { 2 1 }\n1,5 -1,5', "line 2: '1,5' has a comma"),
        ("maneuvers table=f", "round,1,2\n1,0,1\n2,1,1", "down=rounds"),
        ("dice f", "a\x1b[31m,1", "printable"),
        ("maneuvers table=f", "0,1,1\n1,1/2", "line 2 has 2 cells"),
        ("maneuvers table=f", "burn,r1,r2,r3\n0,1,,1\n1,0,,0", "no burn is possible in round 2"),
        ("maneuvers table=f", "0,1\n0,1", "twice"),
        ("maneuvers table=f", "O,1,1\n1,0,0", "'O' is no number"),
        ("maneuvers table=f rounds=3", "0,1,1", "has 2 rounds"),
        ("matrix f", "1,2\n3", "line 2 has 1 cell "),
        ("matrix f", "1;1.000\n3;4", "ambiguous"),
        ("matrix f", "l,2\n3,4", "no number"),
        ("matrix f", "1,O\n0,1\n2,-1", "line 1: 'O' is not a number"),
        ("matrix f", "1,0\nO,1", "line 2: 'O' is not a number"),
        ("matrix f", ',C,D\nC,"3,3","0,5"\nD,"5,0","1,1"', "pairs"),
        ("matrix f", "(3,3),0\n(5,0),(1,1)", "line 1: '0' is no pair"),
        ("matrix f", "1,2\n3,", "line 2"),
        ("matrix f", 'NFG 1 R "" { "A" "B" } { 2 2 } 1 0 1 0', "4 payoffs follow.*8"),
        ("matrix f", 'NFG 1 R "" { "A" "B" } { 1 1 }\n{ { "" 1 -1 } }\n2', "line 3: an outcome"),
        ("matrix f", 'EFG 2 R "" { "A" "B" }', "tree"),
    ],
)
def test_bad_files_name_the_cause(description, content, cause):
    with pytest.raises(MiaError, match=cause):
        value_of(description, content)
