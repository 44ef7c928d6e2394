"""Imports Textual without its command palette, which the app never opens.

`textual.app` imports the palette even when it is turned off, and with it a dozen widgets that a
board does not use. That is about a twentieth of a bare app's start-up time.
"""

import sys
from importlib import import_module
from types import ModuleType

_PALETTE = "textual.command"


class _Placeholder(ModuleType):
    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return object


def import_textual() -> None:
    """After this, no app in this process can open a palette, unless it was already imported."""
    if _PALETTE not in sys.modules:
        sys.modules[_PALETTE] = _Placeholder(_PALETTE)
        try:
            import_module("textual.app")
        finally:
            del sys.modules[_PALETTE]
