"""The built-in bots: one module for each level, with the bot in its `BOT`."""
