"""A peer's part in a round of Pictionary."""
