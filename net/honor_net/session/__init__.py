"""A running table: a peer on asyncio, its files and its broker, from opening to leaving."""
