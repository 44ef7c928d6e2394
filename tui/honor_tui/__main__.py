"""`python -m honor_tui`, the same as `honor`."""

import sys

from honor_tui.cli import main

if __name__ == "__main__":
    sys.exit(main())
