"""The built-in bots: a module for each level, whose `BOT` it is."""
