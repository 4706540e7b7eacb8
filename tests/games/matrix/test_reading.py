"""Where a table can be read two ways, a note says which was taken."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formats.files import decode
from model.errors import Invalid
from tests.support import from_text

SUMS = ",a,b,Summe\nx,1,2,3\ny,3,0,3\nSumme,4,2,6"
PAIRS = ";C;D\nC;3,3;0,5\nD;5,0;1,1"


@pytest.mark.parametrize(
    ("text", "options", "value", "note"),
    [
        ("3,0\n1,2\t", "", "3/2", ""),
        ("3,0;\n1,2;", "", "3/2", ""),
        ("3,\t0\n1,\t2", "", "3/2", ""),
        ("3.000000e+00 0.000000e+00\n1.000000e+00 2.000000e+00\n", "", "3/2", ""),
        ("[[ 3  0]\n [ 1  2]]", "", "3/2", ""),
        ("     [,1] [,2]\n[1,]    3    0\n[2,]    1    2", "", "3/2", ""),
        ('"V1" "V2"\n"1" 3 0\n"2" 1 2', "", "3/2", ""),
        ("   0  1\n0  3  0\n1  1  2", "", "3/2", ""),
        ("# from numpy\n3 0\n1 2", "", "3/2", ""),
        (",My game,\n3,0,9\n1,2,9", "", "3/2", ""),
        (",My game\n3,0\n1,2", "", "2", "header=no"),
        (",My game\n3,0\n1,2", "header=no", "3/2", ""),
        ("Ann\\Bob,1,2\nhigh,1,-1\nlow,-1,1", "", "0", ""),
        ("bid,10,20\nhigh,1,-1\nlow,-1,1", "", "10", "header=yes"),
        ("bid,10,20\nhigh,1,-1\nlow,-1,1", "header=yes", "0", ""),
        ("bid,1,2\n1,1,-1\n2,-1,1", "", "0", ""),
        ("0,1\n1,-1\n-1,1", "", "1/3", "header=yes"),
        ("0,1\n1,-1\n-1,1", "header=yes", "0", ""),
        ("0,1\n1,-1\n-1,1", "header=no", "1/3", ""),
        ("n,a,b\n1,3,0\n2,1,2", "", "3/2", "labels=yes"),
        (SUMS, "", "2", "totals=yes"),
        (SUMS, "totals=yes", "3/2", ""),
        (",a,b\nx,3,0\nTotal,1,2", "", "3/2", ""),
        (PAIRS, "", "11/10", "pairs=yes"),
        (PAIRS, "pairs=no", "11/10", ""),
        ("3,0;0,3\n1,2;2,1", "pairs=yes", "3/2", ""),
        ("(3, 0),(0, 3)\n(1,2),(2,1)", "", "3/2", ""),
    ],
)
def test_matrices(ask, text, options, value, note):
    Path("f").write_text(text)
    loaded = ask(f"load game matrix f {options}")
    assert loaded["read"].startswith("Read ")
    assert [note in each for each in loaded.get("notes", [])] == ([True] if note else [])
    assert ask(f"load game matrix f {options}; get value")["values"]["row"] == value


def test_a_load_says_what_it_read(ask):
    Path("f").write_text("Mine\n;a;b;c\nx;1,5;2;0\ny;0;1;7")
    read = "Read 2 by 3 payoffs; labels on rows and columns; decimal commas; title in line 1."
    assert ask("load game matrix f")["read"] == read


@pytest.mark.parametrize(
    "text",
    [
        "round,burn 0,burn 1\n1,1,1/4\n2,1,1/2\n3,1,3/4",
        "Runde,Schub 0,Schub 1\n1,1,1/4\n2,1,1/2\n3,1,3/4",
        "round,0,1\n1,1,1/4\n2,1,1/2\n3,1,3/4",
        ",0,1\nround 1,1,1/4\nround 2,1,1/2\nround 3,1,3/4",
    ],
)
def test_rounds_down_the_side_are_read_as_rounds(text):
    usual = from_text("maneuvers", "0,1,1,1\n1,1/4,1/2,3/4")
    assert from_text("maneuvers", text).table == usual.table


def test_rows_that_could_be_rounds_get_a_note(ask):
    Path("f").write_text("1,1,1/4\n2,1,1/2")
    assert "down=rounds" in ask("load game maneuvers table=f")["notes"][0]


def test_a_sum_under_the_dice_is_left_out(ask):
    Path("f").write_text("a,1/4\nb,3/4\nI alt,1")
    loaded = ask("load game dice f")
    assert (loaded["layers"], len(loaded["notes"])) == (2, 1)


@given(st.text("abcäöüßÆøé€½–\xa0,;\n12"), st.text("abc石😀ж−,\n1"))
def test_any_names_survive_their_encoding(western, other):
    for encoding in "utf-8", "utf-8-sig", "utf-16":
        assert decode((western + other).encode(encoding), "it") == western + other
    spaced = " ".join(western)  # or two letters might happen to be one in UTF-8
    assert decode(spaced.encode("cp1252"), "it") == spaced


def test_names_match_however_they_are_composed(ask):
    Path("f").write_text(",a,b\nZoe\u0308,3,0\ngo\xa0on,1,2", "utf-8")
    chances = ask("load game matrix f; set row ZOË=1/3 'go on=2/3'")["distribution"]
    assert list(chances.values()) == ["1/3", "2/3"]


@pytest.mark.parametrize("word", ["exact", "done", "reply", "layer", "habit", "for", "hint"])
def test_a_keyword_may_be_a_name(ask, word):
    Path("f").write_text(f",a,b\n{word},3,0\nother,1,2")
    assert ask(f"load game matrix f; set row {word}=1")["distribution"] == {word: "1"}
    assert ask(f"load game matrix f; play; {word}; exit")["moves"][0]["move"] == word
    Path("f").write_text(f"low,1/2\n{word},1/2")
    assert ask(f"load game dice f; store file s; load file s; action n x0 {word}")["choice"] == word
    Path("f").write_text(
        f'EFG 2 R "" {{ "{word}" }} p "" 1 1 "{word}" {{ "a" "b" }} 0 t "" 0 t "" 1 "" {{ 1 }}'
    )
    for command in "action", "explain":
        assert ask(f"load game tree f; {command} '{word}' {word}")["distribution"] == {"b": "1"}


def test_no_label_gets_an_nfg_refused():
    labels = f'{{ {{ "{"x" * 99}" "b" }} {{ "a\\b" "line\nbreak" }} }}'
    game = from_text("matrix", f'NFG 1 R "" {{ "" "" }} {labels} 3 -3 1 -1 0 0 2 -2')
    assert game.layer("start").moves == [["1", "2"], ["1", "2"]]
    game = from_text("matrix", 'NFG 1 R "" { "" "" } { { "a\\b" } { "\\"" } } 3 -3')
    assert game.layer("start").moves == [["a\\b"], ['"']]


@pytest.mark.parametrize(
    "text",
    [
        "4\t1\n6\t2\n\n4\t6\n1\t2",
        "4,1\n6,2\n4,6\n1,2\n",
        "sep=;\r\n4;1\r\n6;2\r\n;\r\n4,0;6\r\n1;2\r\n",
        ",C,D\nC,4,1\nD,6,2\n\n,C,D\nC,4,6\nD,1,2",
        ",C,D\nC,4,1\nD,6,2\nC,4,6\nD,1,2",
        "Dilemma\nAnn\n,C,D\nC,4,1\nD,6,2\nBob\n,C,D\nC,4,6\nD,1,2",
    ],
)
def test_two_tables_are_the_two_players_payoffs(text):
    game = from_text("matrix", text, "stacked=yes")
    assert game.layer(game.start).payoffs == [[4, 1, 6, 2], [4, 6, 1, 2]]


def test_two_tables_are_not_taken_for_one_in_silence(ask):
    Path("two.csv").write_text("4,1\n6,2\n\n4,6\n1,2\n")
    loaded = ask("load game matrix two.csv")
    assert "4 by 2" in loaded["read"]
    assert "line 4, add stacked=yes" in loaded["notes"][0]
    assert "notes" not in ask("load game matrix two.csv stacked=no")
    again = "load game matrix two.csv; option stacked=yes; store file s; load file s; get value"
    assert ask(again)["values"] == {"row": "2", "column": "2"}


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (",C,D\nC,4,1\nD,6,2\n\n,C,D\nC,4,6\nD,1,2", [], "add stacked=yes"),
        ("C,4,1\nD,6,2\n\nC,4,6\nD,1,2", [], "add stacked=yes"),
        ("C,4,1\nD,6,2\n\nD,1,2\nC,4,6", ["stacked=yes"], "rows are 'C, D' and 'D, C'"),
        ("4,1\n6,2\n\n4,6", ["stacked=yes"], "2 by 2 and 1 by 2"),
        ("(1, 2),(3, 4)\n(1, 2),(3, 4)", ["stacked=yes"], "pairs"),
        ("4,1", ["stacked=yes"], "only one row"),
    ],
)
def test_tables_that_do_not_stack(text, options, cause):
    with pytest.raises(Invalid, match=cause):
        from_text("matrix", text, *options)


@pytest.mark.parametrize(
    ("codec", "said"),
    [("utf-8", ""), ("utf-8-sig", ""), ("cp1252", "Windows-1252"), ("utf-16", "UTF-16")],
)
def test_an_encoding_other_than_utf_8_is_named(ask, codec, said):
    Path("m.csv").write_text(",Höhe,Tal\nhoch,1,0\ntief,0,1", codec)
    after = ask("load game matrix m.csv")["read"].partition("no decimals.")[2]
    assert after == (said and f" The text is read as {said}.")
