"""Puzzles: positions with one clearly best move. `scripts/build-puzzles` finds them."""
