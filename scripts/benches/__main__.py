"""Runs every module here that has a `run`, or those named, and exits 1 if a target is missed."""

import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path


def main(chosen: list[str]) -> int:
    files = sorted(Path(__file__).parent.glob("[!_]*.py"))
    benches = [file.stem for file in files if "\ndef run(" in file.read_text(encoding="utf-8")]
    if not set(chosen) <= set(benches):
        print(f"Choose from: {', '.join(benches)}.", file=sys.stderr)
        return 2
    os.environ["HONOR_NEARBY"] = "off"
    missed = False
    for name in chosen or benches:
        print(f"# {name}", flush=True)
        with tempfile.TemporaryDirectory() as home:
            os.environ["HONOR_HOME"] = home
            for figure in import_module(f"scripts.benches.{name}").run():
                print(figure, flush=True)
                missed |= not figure.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
