"""The screens before a game: home, set-up, lobby, past games and settings."""
