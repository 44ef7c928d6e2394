"""The forms that lead to a table: a new game, hosting, joining and watching."""
