"""A peer's part in a round with several guessers."""
