"""Who may import whom, and who may print."""

import ast

import pytest

from tests.support import ROOT

RULES = {"model", "mia", "games"}
MAY_IMPORT = {
    "model": set(),
    "formats": {"model"},
    "mia": {"model"},
    "games": {"model", "formats", "mia"},
    "solvers": RULES,
    "verify": RULES,
    "solve": RULES | {"solvers", "verify"},
    "analysis": RULES | {"formats", "solvers", "solve", "verify"},
    "repl": RULES | {"formats", "solvers", "solve", "verify", "analysis"},
    "shell": {"repl"},
}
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
    assert not imported & {"numpy", "scipy", "pygambit", "tests"}
    assert ("gmpy2" in imported) == (path.name == "numbers.py")
    if part not in ("repl", "shell"):
        assert not imported & {"rich", "prompt_toolkit"}
        assert not any(isinstance(node, ast.Name) and node.id == "print" for node in nodes)
