"""The screens of a game in progress, around its board."""
