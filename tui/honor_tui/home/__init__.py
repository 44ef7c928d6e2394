"""The home screen, and the list of past games."""
