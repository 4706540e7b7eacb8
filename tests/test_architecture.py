"""Who may import whom, who may know of a particular game, and who may print."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter

import pytest

from model.registry import resolve
from tests.support import ROOT

RULES = {"model", "mia", "games"}
MAY_IMPORT = {
    "model": set(),
    "algebra": {"model"},
    "formats": {"model"},
    "mia": {"model"},
    "games": {"model", "formats", "mia"},
    "solvers": RULES | {"algebra", "proofs"},
    "proofs": RULES | {"algebra"},
    "verify": {"model", "proofs"},
    "solve": {"model", "solvers", "verify"},
    "analysis": RULES | {"algebra", "formats", "solvers", "solve", "proofs", "verify"},
    "dialogues": RULES | {"formats", "proofs", "verify", "analysis"},
    "repl": RULES
    | {"algebra", "formats", "solvers", "solve", "proofs", "verify", "analysis", "dialogues"},
    "shell": {"repl"},
    "released": RULES | {"proofs", "verify", "analysis"},
}
PLAIN_NUMBERS = {"model.numbers", "model.errors", "model.progress"}  # all that `algebra` may know
GAMES = {"mia", "standoff", "maneuvers", "kuhn", "leduc", "liars_dice"}
MAY_NAME_A_GAME = {"solve", "released", "games.compiler.built_in"}
MOST_FILES = 20  # in a folder


def name_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


TREES = {
    name_of(path): ast.parse(path.read_text("utf-8"))
    for part in MAY_IMPORT
    for path in [*ROOT.glob(f"{part}.py"), *ROOT.glob(f"{part}/**/*.py")]
}


def imports(module):
    """Wherever they stand, in functions and under TYPE_CHECKING too."""
    found = set()
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            paths = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {path if path in TREES else node.module for path in paths}
    return found


@pytest.mark.parametrize("module", TREES)
def test_imports(module):
    part, imported = module.split(".")[0], {name.split(".")[0] for name in imports(module)}
    ours = imports(module) & TREES.keys()
    assert imported & set(MAY_IMPORT) <= MAY_IMPORT[part] | {part}
    assert not imported & {"pygambit", "tests"}
    assert "scipy.optimize" not in imports(module)  # the tests' independent method
    assert ("gmpy2" in imported) == (module == "model.numbers")
    if part == "algebra":
        assert {name for name in ours if name.startswith("model")} <= PLAIN_NUMBERS
    if module not in MAY_NAME_A_GAME and GAMES.isdisjoint(module.split(".")):
        assert [name for name in ours if GAMES.intersection(name.split("."))] == []
    if part not in ("repl", "shell"):
        assert not imported & {"rich", "prompt_toolkit"}
        assert "print" not in {n.id for n in ast.walk(TREES[module]) if isinstance(n, ast.Name)}


def test_no_files_import_each_other_in_a_circle():
    """A registry imports what it lists, if only later, so a dotted name in a string counts too."""

    def listed(module):
        texts = (n.value for n in ast.walk(TREES[module]) if isinstance(n, ast.Constant))
        dotted = [text for text in texts if isinstance(text, str) and "." in text]
        return {name for text in dotted for name in (text, text.rpartition(".")[0])}

    graph = {
        module: (imports(module) | listed(module)) & TREES.keys() - {module} for module in TREES
    }
    assert len([*TopologicalSorter(graph).static_order()]) == len(TREES)


def test_no_folder_is_crowded():
    folders = {path.parent for part in MAY_IMPORT for path in ROOT.glob(f"{part}/**/*.py")}
    assert [folder for folder in folders if len([*folder.glob("[!_]*.py")]) > MOST_FILES] == []


def test_no_two_classes_share_a_name():
    """But every game that is written as a user would write it has its `State`."""
    homes = defaultdict(list)
    for module, tree in TREES.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and node.name != "State":
                homes[node.name].append(module)
    assert {name: modules for name, modules in homes.items() if modules[1:]} == {}


REGISTRIES = [
    f"{module}.{ast.unparse(node).split()[0].rstrip(':')}"
    for module, tree in TREES.items()
    for node in tree.body
    if isinstance(node, ast.Assign | ast.AnnAssign)
    and node.value
    and ast.unparse(node.value).startswith("Registry")
]


@pytest.mark.parametrize("registry", REGISTRIES)
def test_every_name_in_a_registry_exists(registry):
    for kind, entries in resolve(registry).entries.items():
        assert f"{resolve(kind).__module__}.{resolve(kind).__name__}" == kind
        assert all(map(resolve, entries))


@pytest.mark.slow
def test_mypy_finds_each_entry_to_be_of_its_registrys_type(tmp_path):
    """We write the entries out as code, with one wrong one at the end."""
    pairs = [(r, x) for r in REGISTRIES for names in resolve(r).entries.values() for x in names]
    pairs.append(("solvers.SOLVERS", "solvers.solution"))
    modules = {x if x in TREES else x.rpartition(".")[0] for pair in pairs for x in pair}
    lines = [
        *(f"import {module}" for module in sorted(modules)),
        "from typing import Callable, TypeVar",
        "from model.registry import Registry",
        "T = TypeVar('T')",
        "def entry_of(registry: Registry[T]) -> Callable[[T], object]: return id",
        *(f"entry_of({registry})({entry})" for registry, entry in pairs),
    ]
    (path := tmp_path / "entries.py").write_text("\n".join(lines))
    mypy = [sys.executable, "-m", "mypy", path]
    out = subprocess.run(mypy, cwd=ROOT, capture_output=True, text=True).stdout
    assert re.findall(r":(\d+): error", out) == [str(len(lines))], out


@pytest.mark.parametrize("game", ["mia", "kuhn"])
def test_solving_a_small_game_imports_nothing_heavy(game):
    program = (
        "import sys; from repl.run import run; "
        f"run('load game {game}; solve; verify', None, as_json=True, seed=0); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    heavy = {
        "numpy",
        "highspy",
        "flint",
        "jinja2",
        "rich",
        "charset_normalizer",
        "matplotlib",
        "scipy",
    }
    assert "verify" in modules
    assert heavy.isdisjoint(modules)
