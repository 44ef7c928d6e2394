"""Sticky Pit puzzles on the screen."""
