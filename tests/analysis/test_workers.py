"""A sweep's processes may be killed, and must not outlive the shell."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

import analysis.sweep
import analysis.workers
from tests.support import ROOT

pytestmark = pytest.mark.skipif(os.name != "posix", reason="it sends signals")
GAME = """
import multiprocessing, os, time
options = {{"n": 1}}
def start():
    if multiprocessing.parent_process():
        {}
    return "start"
def moves(state): return ["a"], ["b"]
def outcome(*_): return options["n"]
"""


def test_a_killed_worker_leaves_one_gap(ask, monkeypatch):
    Path("g.py").write_text(GAME.format("options['n'] == 3 and os.kill(os.getpid(), 9)"))
    monkeypatch.setattr(analysis.sweep, "PATIENCE", -1)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    rows = ask("load game python g.py; sweep n 1 5")["rows"]
    assert [row["values"] and row["values"]["row"] for row in rows] == ["1", "2", None, "4", "5"]
    assert "killed" in rows[2]["error"]


@pytest.mark.parametrize("end", ["SIGTERM", "SIGINT"])
def test_workers_end_with_the_shell(end):
    Path("g.py").write_text(GAME.format("print('at work', flush=True); time.sleep(600)"))
    program = (
        f"import os, sys; sys.path.insert(0, {str(ROOT)!r}); import analysis.sweep, repl.run; "
        "analysis.sweep.PATIENCE, os.cpu_count = -1, lambda: 2; "
        "repl.run.run('load game python g.py; sweep n 1 5', None, as_json=True, seed=0)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as process:
        assert b"at work" in process.stderr.readline()
        process.send_signal(getattr(signal, end))
        process.communicate(timeout=60)  # the pipe stays open for as long as a worker lives


def test_windows_gets_no_more_processes_than_its_pool_allows(monkeypatch):
    sizes = []

    def pool(size, _context, _start, work):
        sizes.append(size)
        monkeypatch.setattr(analysis.workers, "_work", list(work))
        return ThreadPoolExecutor(1)

    monkeypatch.setattr(analysis.workers, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(analysis.workers, "sys", SimpleNamespace(platform="win32"))
    assert dict(analysis.workers.in_parallel(abs, [-1, -2], 128)) == {-1: 1, -2: 2}
    assert sizes == [61]
