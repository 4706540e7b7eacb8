"""Long output goes to `$PAGER`."""

import os
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

NOT_RUN = 126, 127  # a shell's statuses for a command that it could not start


def page(plain: str, coloured: str, encoding: str) -> bool:
    """Whether a pager took the text. Only `less` gets colours, as it can be told to show them."""
    command = os.environ.get("PAGER", "less").strip()
    try:
        program, *arguments = shlex.split(command, posix=os.name == "posix")
    except ValueError:  # it is empty, or a quote is left open
        return False
    if not shutil.which(program) and "=" not in program:
        return False
    is_less = Path(program).stem == "less" and "|" not in arguments
    interrupt = signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the pager's
    try:
        done = subprocess.run(
            f"{command} -R" if is_less else command,
            shell=True,
            input=(coloured if is_less else plain).encode(encoding, "replace"),
            env={"LESS": "FX", **os.environ},  # quit if it fits; do not clear the screen
        )
    finally:
        signal.signal(signal.SIGINT, interrupt)
    return done.returncode not in NOT_RUN
