"""The games: rules, bots and drawings. No network, terminal, clock or asyncio."""

__version__ = "1.1.0"
