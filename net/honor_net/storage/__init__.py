"""The files on this machine: saves, key files and the list of past games."""
