"""Who may import whom, and who may print."""

import ast
import subprocess
import sys

import pytest

from tests.support import ROOT

RULES = {"model", "mia", "games"}
MAY_IMPORT = {
    "model": set(),
    "formats": {"model"},
    "mia": {"model"},
    "games": {"model", "formats", "mia"},
    "solvers": RULES,
    "proofs": RULES,
    "verify": {"model", "proofs"},
    "solve": {"model", "solvers", "verify"},
    "analysis": {"model", "games", "formats", "solvers", "solve", "proofs", "verify"},
    "repl": RULES | {"formats", "solvers", "solve", "proofs", "verify", "analysis"},
    "shell": {"repl"},
}
FOR_ANY_GAME = {
    "games",
    "games.catalogue",
    "games.saving.saves",
    "games.variants",
    "solvers",
    "solvers.solution",
    "solvers.strategic.dominance",
    "solvers.strategic.enumeration",
}
PARTICULAR = {"Claiming", "Position", "Guess", "Volley", "Mia", "Maneuvers", "Standoff"}
DEFAULT_PRESENTERS = {"plain", "outline", "following", "at_once", "working"}
SOURCES = [
    (part, path)
    for part in MAY_IMPORT
    for path in [*ROOT.glob(f"{part}.py"), *ROOT.glob(f"{part}/**/*.py")]
]


@pytest.mark.parametrize(
    ("part", "path"), SOURCES, ids=[str(p.relative_to(ROOT)) for _, p in SOURCES]
)
def test_imports(part, path):
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [name.name for node in nodes if isinstance(node, ast.Import) for name in node.names]
    imported = {module.split(".")[0] for module in modules}
    assert imported & set(MAY_IMPORT) <= MAY_IMPORT[part] | {part}
    assert not imported & {"scipy", "pygambit", "tests"}
    special = "presenters" in path.parts and path.stem not in DEFAULT_PRESENTERS
    if part in ("analysis", "repl") and not special:
        ours = {name for name in modules if name.split(".")[0] in ("mia", "games", "solvers")}
        assert ours <= FOR_ANY_GAME
        assert not {node.id for node in nodes if isinstance(node, ast.Name)} & PARTICULAR
    assert ("gmpy2" in imported) == (path.name == "numbers.py")
    if part not in ("repl", "shell"):
        assert not imported & {"rich", "prompt_toolkit"}
        assert not any(isinstance(node, ast.Name) and node.id == "print" for node in nodes)


def test_solving_mia_imports_nothing_heavy():
    program = (
        "import sys; from repl.run import run; "
        "run('load game mia; solve; verify', None, as_json=True, seed=0); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    heavy = {"numpy", "highspy", "flint", "jinja2", "rich", "charset_normalizer", "matplotlib"}
    assert "mia" in modules
    assert heavy.isdisjoint(modules)
