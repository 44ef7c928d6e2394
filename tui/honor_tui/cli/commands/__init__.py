"""One module for each command of `honor`."""

COMMANDS = {
    "play": "Play on this machine, against bots or at one keyboard.",
    "host": "Open a room for other machines, and show its invite.",
    "join": "Take an open seat at a table, or take back your own.",
    "watch": "Follow a table as a spectator.",
    "resume": "Go on with an unfinished game.",
    "replay": "Step through a saved game.",
    "review": "Tell a saved game's chances, mistakes and luck.",
    "verify": "Check a saved game's signatures, moves and rolls.",
    "sim": "Have bots play many games, and sum them up.",
    "daily": "Play today's six pictures and puzzle, and keep a streak.",
    "puzzles": "Find the best move in Sticky Pit positions.",
    "sketch": "Practise Pictionary with a bot.",
    "guess": "Print the bot's guesses for a file of drawings.",
    "words": "Print a word list as the game reads it.",
    "tables": "List the rooms nearby, or the public tables on a broker.",
    "broker": "Run the embedded MQTT broker alone.",
    "serve": "Run an SSH server, for guests with nothing installed.",
}
