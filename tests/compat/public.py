"""The modules that docs/api.md offers to other programs."""

import re
from pathlib import Path

_PAGE = (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8")
PUBLIC = re.findall(r"(?m)^\| `(honor_\w+\.[\w.]+)` \|", _PAGE)
