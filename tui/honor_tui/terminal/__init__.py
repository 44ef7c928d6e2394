"""The real terminal: what it can do, what is sent to it, and how it is restored."""
