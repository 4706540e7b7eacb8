"""The program as a process: its options, its streams, and installed."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support import ROOT

SHELL = [sys.executable, str(ROOT / "shell.py")]


def run(*arguments, program=SHELL, **options):
    return subprocess.run([*program, *arguments], capture_output=True, text=True, **options)


def test_the_main_job_across_two_runs():
    script = "load game mia\nsolve # comment\n\nget pc_nn; store file ~/s.json\nexit\nbogus"
    first = run(input=script)
    assert (first.returncode, first.stderr) == (0, "")
    assert first.stdout.startswith("Loaded")
    second = run("--json", "-c", "load file s.json; verify")
    assert json.loads(second.stdout.splitlines()[1])["verdict"] == "exact"
    assert [path.name for path in Path().iterdir()] == ["s.json"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_script_stops_at_its_first_error(encoding):
    Path("script").write_bytes("load game mia\r\nverify\r\nsolve\r\n".encode(encoding))
    done = run("script")
    assert (done.returncode, done.stdout) == (2, "Loaded Mia: 21 layers.\n")
    assert done.stderr.startswith("error: line 2: ")


def test_exit_statuses():
    assert run("-c", "load game mia; set habit never-calls; verify; solve; verify").returncode == 1
    assert run("no-such-script").returncode == 2
    assert run("--version").stdout.startswith("mia-shell 0.")


def test_an_old_code_page():
    commands = "load game mia; explain layer; get pc_nn; action n x0 31; sweep caught 1 2; play"
    done = run("-c", commands, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.isascii()


def test_a_closed_pipe_is_no_error():
    command = [*SHELL, "-c", "load game equal 200; get pc_nn; get pc_nn"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_missing_dependencies_say_how_to_get_them():
    done = run(program=[sys.executable, "-S", "-E", SHELL[1]])
    assert done.returncode == 2
    assert "gmpy2" in done.stderr
    assert "make run" in done.stderr


@pytest.mark.slow
def test_the_wheel_works_outside_the_checkout():
    run(
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "-o",
        ".",
        str(ROOT),
        program=SHELL[:1],
        check=True,
    )
    (wheel,) = Path().glob("*.whl")
    assert not any(name.startswith("tests") for name in zipfile.ZipFile(wheel).namelist())
    run(
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-index",
        "--target",
        "site",
        wheel,
        program=SHELL[:1],
        check=True,
    )
    Path("site/saves/mia.json").rename("site/saves/installed.json")  # so the checkout cannot serve
    env = os.environ | {"PYTHONPATH": str(Path("site").resolve())}
    done = run("-c", "load file saves/installed.json; verify", program=["site/bin/mia"], env=env)
    assert "Exact" in done.stdout
    assert Path("site/docs/examples/treasure.py").is_file()
