"""The manual's examples run, and print what it says that they print."""

import doctest
import re
import shutil
from pathlib import Path

import pytest

from repl.registry import COMMANDS
from tests.support import EXAMPLES, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_transcripts(shell, page):
    shutil.copytree(EXAMPLES, "docs/examples")
    transcript = "".join(blocks(page, "console"))
    typed = re.findall(r"^[A-Za-z][A-Za-z0-9 ]*> (.*)", transcript, re.MULTILINE)
    expected = re.sub(r"^mia> .*\n", "", transcript, flags=re.MULTILINE)
    status, out, err = shell("\n".join(typed))
    assert (status, err) == (int("Exploitable" in transcript), "")
    assert doctest.OutputChecker().check_output(expected, out, doctest.ELLIPSIS), out


def test_python_examples():
    failed, tried = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False)
    assert (failed, tried > 20) == (0, True)


def test_listings_are_the_real_files(shell):
    assert blocks(ROOT / "docs/own-games.md", "python") == [
        (EXAMPLES / name).read_text() for name in ("high_die.py", "inspection.py")
    ]
    assert blocks(ROOT / "docs/balancing.md", "python") == [(EXAMPLES / "bot.py").read_text()]
    shell("load game equal 2; store file save")
    assert blocks(ROOT / "docs/saves.md", "json") == [Path("save").read_text()]


def test_every_command_is_documented():
    page = (ROOT / "docs/commands.md").read_text("utf-8")
    assert [name for name in COMMANDS if f"`{name}" not in page] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    def headings(path):
        lines = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", line).replace(" ", "-").lower() for line in lines}

    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        assert (target := page.parent / (path or page.name)).exists()
        assert not anchor or anchor in headings(target), (path, anchor)
