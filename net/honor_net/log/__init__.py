"""The log and its rules. Whether an entry is legal depends on its ancestors and nothing else,
so every peer, and anyone who checks a save later, comes to the same verdict.
"""
