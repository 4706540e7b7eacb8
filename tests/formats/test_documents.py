"""Users' text stays text in documents and figures, and tables fit their page."""

import errno
import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from formats.cells import write_rows
from formats.documents import write_markdown
from formats.latex import escaped
from repl.terminal.screen import Screen
from tests.support import EXAMPLES, ROOT

POKER = "Poker: $1 ante, 5% rake, $2 bet"


def treasure(title):
    text = (EXAMPLES / "treasure.py").read_text()
    Path("g.py").write_text(
        text.replace("    fine =", f"    title = {title!r}\n    fine ="), "utf-8"
    )


@pytest.mark.parametrize("command", ["get tree", "get strategy", "sweep fine 1 2"])
def test_a_title_is_no_mathematics(ask, command):
    treasure(POKER)
    ask(f"load game python g.py; {command} to=a.svg")
    assert POKER in "".join(ElementTree.parse("a.svg").getroot().itertext())


@pytest.mark.parametrize(
    "command", ["get tree", "sweep fine=1e400,2e400", "sweep fine=1e400,2e400 by gold=0,1 exact"]
)
def test_payoffs_beyond_floats_are_drawn(ask, command):
    ask(f'load game python "{EXAMPLES}/treasure.py" fine=1e400; {command} to=a.svg')
    assert "00" in "".join(ElementTree.parse("a.svg").getroot().itertext())


def test_a_letter_that_no_font_has_is_named(ask):
    treasure("Gold \U00016fe4\U00013000")
    (note,) = ask("load game python g.py; solve; get tree to=a.png")["notes"]
    assert note.startswith("No font here has '\U00016fe4")


@pytest.mark.slow
def test_figures_ignore_the_users_matplotlib_settings():
    def drawn(**environment):
        commands = "load game kuhn; get strategy first K to=a.png"
        ran = subprocess.run(
            [sys.executable, ROOT / "shell.py", "-c", commands],
            env=os.environ | {"MPLCONFIGDIR": "cache"} | environment,
            capture_output=True,
        )
        assert (ran.returncode, ran.stderr) == (0, b"")
        return Path("a.png").read_bytes()

    usual = drawn()
    Path("matplotlibrc").write_text("axes.facecolor: red\ntext.usetex: True\nfont.size: ]]")
    assert drawn(MPLBACKEND="nonsense", MATPLOTLIBRC="matplotlibrc") == usual


def test_latex_spells_greek_and_signs():
    assert escaped("\u03b1 ≥2 Ω é") == r"$\alpha$ $\geq$2 $\Omega$ é"
    assert "U+77F3" in escaped("石")


def test_latex_tables_are_cut_to_fit_and_keep_their_indents(ask):
    ask("load game mia; get calls to=a.tex; load game leduc; get strategy to=b.tex")
    columns = re.findall(r"begin{tabular}{l(r+)}", Path("a.tex").read_text())
    assert (sum(map(len, columns)), max(map(len, columns)) < 10) == (21, True)
    assert max(t.count("\\\\\n") for t in Path("b.tex").read_text().split("end{tabular}")) < 35
    ask("load game kuhn; get tree to=c.tex; get tree to=c.md")
    assert r"\hspace*{3em}fold" in Path("c.tex").read_text()
    assert f"| {'&nbsp;' * 6}fold" in Path("c.md").read_text()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="it needs LaTeX")
def test_latex_compiles_and_stays_on_the_page(ask):
    Path("m.csv").write_text(",\u03b1,石头\n≥2 «ð»,1,0\n😀 ♠ a--b,0,1", "utf-8")
    assert "石头" in ask("load game matrix m.csv; solve; get matrix to=a.tex")["notes"][0]
    ask("load game mia; get calls to=b.tex; get claims to=c.tex; get value exact to=d.tex")
    ask("load game leduc; get strategy to=e.tex; load game mia lives=2; get value exact to=f.tex")
    inputs = "".join(rf"\input {name} " for name in "abcdef")
    Path("all.tex").write_text(
        rf"\documentclass[12pt]{{article}}\begin{{document}}{inputs}\end{{document}}"
    )
    ran = subprocess.run(["pdflatex", "-interaction=nonstopmode", "all"], capture_output=True)
    assert (ran.returncode, b"Overfull" in ran.stdout) == (0, False)


@pytest.mark.parametrize("name", ["1/2", "2/4", "3-4", "1:1", "1.2.", "Mar 3", "-1/2"])
def test_a_name_is_no_date_in_csv(name):
    assert "".join(write_rows([[name, "1.5", "maybe"]])) == f"\ufeff {name},1.5,maybe\r\n"


def test_a_move_keeps_its_name_in_every_csv(ask):
    Path("m.csv").write_text("Ann\\Bob,a,b\n2/4,1,0\nall,0,1")
    ask("load game matrix m.csv; export csv a.csv; get matrix to=b.csv")
    assert all(" 2/4," in Path(name).read_text() for name in ("a.csv", "b.csv"))


def test_a_paragraph_is_no_list_in_markdown():
    written = write_markdown(["1. e4", "12) go", "- a", "1.5 wins"])
    assert "".join(written).split("\n\n")[:4] == ["1\\. e4", "12\\) go", "\\- a", "1.5 wins"]


def test_a_last_backslash_survives_an_efg(ask):
    Path("m.csv").write_text(",a\\,b\nx\\\\,1,0\ny,0,1")
    found = ask("load game matrix m.csv; export efg t.efg; load game tree t.efg; get strategy")
    assert [[*mix] for mix in found["decisions"].values()] == [["x\\\\", "y"], ["a\\", "b"]]
    assert not re.search(r'\\ ?"', Path("t.efg").read_text("utf-8"))  # Gambit refuses both


def test_a_closed_pipe_as_windows_reports_it():
    class Closed(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with Path("out").open("wb") as file:
        Screen(Closed(file)).write("unheard")
    assert Path("out").read_text() == ""
