"""Pictionary's rules, as the help and the rules page give them."""

from honor_core.sketch.record import BLANK_PIXELS

_ACCEPTING = (
    "Accepting a guess",
    "The drawer can take a refused guess as right: + takes the marked one, Tab marks an earlier "
    "one, and a click takes any. If the list has just moved, it asks first.",
)
_DRAWING = (
    (
        "With the mouse",
        "Drag on the paper to use the tool, or with the right button to erase. Click a tool or a "
        "colour to take it.",
    ),
    (
        "A house by keyboard",
        "G for long steps, ← to make room, and Space. E C ← ← is the roof, and ↓ ↓ → → ↑ ↑ the "
        "walls. Space lifts the pen.",
    ),
)

GROUP_RULES = (
    (
        "Guesses and chat",
        "Just type. While you are guessing it is a guess, and at any other time it is chat. Wrong "
        "guesses show to all, and a close one only to you and the drawer. Chat that gives the "
        "word away reaches those still guessing after the round.",
    ),
    (
        "Points",
        "A right guess scores 50, up to 100 more for speed, and 25 for being first. The first "
        "cuts the clock to 30 s. The drawer scores the mean of the guessers' points.",
    ),
    (
        "The scores",
        "✎ draws, ✓ has got it, – has passed or is a bot that doesn't know the word, ! is away, "
        "and … guesses from the next round. Your own name is underlined.",
    ),
    _ACCEPTING,
    *_DRAWING,
)

RULES = (
    (
        "A round",
        "One player draws a word and another guesses it against the clock. The drawer takes one "
        "of three words or types another; for a bot it must be a word that bots know. The clock "
        "starts when the word is chosen.",
    ),
    (
        "Guessing",
        "Guess as often as you like. Case, accents, spaces, punctuation, a leading article and a "
        "plural ending don't matter, and a near miss is marked close. With hints on, a letter "
        "appears at half time and another at three quarters: each notch on the timer marks one. "
        "Giving up loses the round. A bot sees the picture and the hints, and never the word.",
    ),
    (
        "Drawing fairly",
        f"Fewer than {BLANK_PIXELS} inked pixels at half time, at full time, or when the drawer "
        "is done, count as a right guess. Once the drawer is done, a bot has three last guesses.",
    ),
    (
        "Guessing along",
        "At a table of several machines, everyone else may guess too, in private. Only the "
        "guesser wins the round. In a room the others score for getting it, and the drawer scores "
        "when anyone does. Those points break ties in the room's score.",
    ),
    _ACCEPTING,
    *_DRAWING,
    (
        "Two at one keyboard",
        "The guesser looks away while the word is chosen, and then guesses aloud. The drawer "
        "presses Enter when they get it.",
    ),
)
