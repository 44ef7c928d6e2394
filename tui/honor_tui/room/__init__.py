"""A room on the screen: its lobby, and the way from one game to the next."""
