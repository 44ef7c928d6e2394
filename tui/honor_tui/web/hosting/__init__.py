"""Runs the server for phones: in a process of its own for one room, or inside `honor serve`."""
