"""Runs the released 1.0, taken from git history, in processes of its own.

    machines.released.pilot("Fox", "host", "amulet")    # an `honor` process
    released.run("print(honor_core.__version__)")       # a snippet; returns what it printed
    released.call(probes.state_hashes)                  # a function; returns its JSON result

Every such process first checks that it has imported 1.0, and exits if it has not.
"""

import atexit
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from functools import cache
from pathlib import Path

import pytest

COMMIT = "9155d3fad3c82d9a13fc2e38f5246f2466de7120"
ROOT = Path(__file__).parents[2]
_FOLDERS = ("core", "net", "tui")

_CHECK = """
import sys, honor_core, honor_net, honor_tui
if not all(p.__file__.startswith({folder!r}) for p in (honor_core, honor_net, honor_tui)):
    sys.exit("This process has not imported the released code.")
"""
_CALL = """
import importlib, json
function = getattr(importlib.import_module(sys.argv[1]), sys.argv[2])
json.dump(function(*json.load(sys.stdin)), sys.stdout)
"""


@cache
def folder() -> Path:
    """Each test process unpacks its own copy, once, so that parallel runs share nothing."""
    command = ["git", "-C", ROOT, "archive", "--format=zip", "-0", COMMIT, *_FOLDERS]
    archive = subprocess.run(command, capture_output=True) if shutil.which("git") else None
    if archive is None or archive.returncode:
        cause = archive.stderr.decode(errors="replace").strip() if archive else "git is missing"
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(
            f"Can't take release 1.0 ({COMMIT[:7]}) from git history ({cause}). "
            "Use a full clone, or run `git fetch --unshallow`."
        )
    unpacked = Path(tempfile.mkdtemp(prefix="honor-1.0-"))
    atexit.register(shutil.rmtree, unpacked, ignore_errors=True)
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(unpacked)
    return unpacked


def environment() -> dict[str, str]:
    """The variables that put 1.0 ahead of the installed code, for a process and its children."""
    paths = [*(folder() / name for name in _FOLDERS), ROOT]
    return {
        "PYTHONPATH": os.pathsep.join(map(str, paths)),
        "PYTHONUTF8": "1",
        "PYTHONDONTWRITEBYTECODE": "",
    }


def python(source: str) -> list[str]:
    """The command that runs this source. It needs `environment()`."""
    return [sys.executable, "-P", "-c", _CHECK.format(folder=str(folder())) + source]


def honor() -> list[str]:
    """The `honor` command. It needs `environment()`."""
    return python("from honor_tui.cli import main\nsys.exit(main())")


def run(source: str, *arguments, stdin: str = "") -> str:
    done = subprocess.run(
        [*python(source), *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment(),
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def call(function, *arguments):
    """The function's module may import only what 1.0 has. Arguments and result go as JSON."""
    return json.loads(
        run(_CALL, function.__module__, function.__name__, stdin=json.dumps(arguments))
    )
