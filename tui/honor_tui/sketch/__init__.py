"""Pictionary's screens: a round, practice with a bot, and the gallery."""
