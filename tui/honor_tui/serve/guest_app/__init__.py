"""The app as an SSH guest's own process runs it."""
