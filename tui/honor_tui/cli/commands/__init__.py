"""One module for each command of `honor`."""
