"""The games: rules, bots and drawings. No network, terminal, clock or asyncio."""

from honor_core import _moved

__version__ = "1.1.0"

_moved.register(__name__)
