"""Makes or reuses the project's virtual environment, and prints its interpreter's path.

The one argument names an extra from pyproject.toml. `HONOR_VENV` moves the environment.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command: str | Path, failure: str) -> None:
    # Standard output belongs to the program that is about to start.
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
        sys.exit(failure)


def prepare(extra: str) -> Path:
    folder = Path(os.environ.get("HONOR_VENV") or ROOT / ".venv")
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / f"installed-{extra or 'game'}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if python.exists() and stamp.exists() and stamp.read_text() == wanted:
        return python
    print(f"Setting up {folder}. This happens once.", file=sys.stderr)
    if not python.exists() or not any(folder.glob("installed-*")):
        failure = "Can't make a virtual environment. On Debian or Ubuntu, install python3-venv."
        run(sys.executable, "-m", "venv", folder, failure=failure)
    target = f"{ROOT}[{extra}]" if extra else str(ROOT)
    install = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable")
    run(python, *install, target, failure="The install failed. Check the network and try again.")
    for done in (stamp, folder / "installed-game"):
        done.write_text(wanted)
    return python


if __name__ == "__main__":
    # No line ending, since a shell on Windows would keep the carriage return.
    sys.stdout.write(str(prepare("".join(sys.argv[1:2]))))
