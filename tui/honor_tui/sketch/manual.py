"""Pictionary's rules, as the help and the rules page give them."""

from honor_core.sketch.record import BLANK_PIXELS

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
        "With the mouse",
        "Drag on the paper to use the tool, or with the right button to erase. Click a tool or a "
        "colour to take it.",
    ),
    (
        "A house by keyboard",
        "G for long steps, ← to make room, and Space. E C ← ← is the roof, and ↓ ↓ → → ↑ ↑ the "
        "walls. Space lifts the pen.",
    ),
    (
        "Two at one keyboard",
        "The guesser looks away while the word is chosen, and then guesses aloud. The drawer "
        "presses Enter when they get it.",
    ),
)
