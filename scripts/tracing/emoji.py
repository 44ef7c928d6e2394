"""Fetches the Fluent Emoji Flat icons with npm, and renders one in its flat colours."""

import io
import json
import subprocess
import sys
import tarfile
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image
from resvg_py import svg_to_bytes

PACKAGE, VERSION = "@iconify-json/fluent-emoji-flat", "1.2.6"
SIDE = 256


@cache
def _icons() -> dict[str, dict]:
    folder = Path(sys.prefix)
    archive = folder / f"{PACKAGE[1:].replace('/', '-')}-{VERSION}.tgz"
    if not archive.exists():
        try:
            subprocess.run(["npm", "pack", f"{PACKAGE}@{VERSION}"], cwd=folder, check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Can't fetch {PACKAGE}, which needs npm and the network: {error}")
    with tarfile.open(archive) as files:
        found = json.load(files.extractfile("package/icons.json"))
    aliases = found.get("aliases", {}).items()
    return found["icons"] | {name: found["icons"][alias["parent"]] for name, alias in aliases}


def render(icon: str) -> np.ndarray:
    """`SIDE` by `SIDE` RGBA pixels, with no blending at the edges of shapes."""
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{SIDE}" '
        f'viewBox="0 0 32 32" shape-rendering="crispEdges">{_icons()[icon]["body"]}</svg>'
    )
    png = svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    return np.array(Image.open(io.BytesIO(bytes(png))).convert("RGBA"))
