"""A peer with no I/O: bytes and the time go in; bytes, updates and a wake-up time come out."""
