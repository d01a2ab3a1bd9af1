#!/usr/bin/env python3
"""Set up .venv if need be, then run the site, its tests or its benchmark. Needs only Python."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# For each command: the extras that it needs, and what it runs.
COMMANDS = {
    "run": ("", ["manage.py", "serve"]),
    "test": ("[test]", ["-m", "pytest"]),
    "benchmark": ("[benchmark]", ["-m", "benchmark"]),
}


def works() -> bool:
    """A .venv breaks when the Python that made it goes or is upgraded."""
    try:
        return not subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode
    except OSError:
        return False


def install(extras: str) -> None:
    if not works() and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(wanted).hexdigest()
    stamp = VENV / f"installed{extras}"
    if stamp.exists() and stamp.read_text() == digest:
        return
    print("Installing into .venv. This takes a minute, once.", flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", f".{extras}"]):
        sys.exit("The install failed: see pip's message above.")
    stamp.write_text(digest)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("The Parlour Rulebook needs Python 3.11 or later.")
    if len(sys.argv) < 2 or sys.argv[1] not in COMMANDS:
        sys.exit(
            "usage: dev.py run [--host H] [--port N] | test [PYTEST OPTIONS] | benchmark [PART]"
        )
    extras, arguments = COMMANDS[sys.argv[1]]
    os.chdir(ROOT)
    install(extras)
    command = [str(PYTHON), *arguments, *sys.argv[2:]]
    if os.name == "nt":
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the command itself.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main()
