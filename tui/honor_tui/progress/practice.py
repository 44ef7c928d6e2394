"""What practice keeps: its bests, the words that were guessed, and the latest pictures."""

from honor_core.frozen import frozen


@frozen
class Practice:
    guessed: tuple[str, ...] = ()
    """The built-in words that the person has guessed, by their English names."""
    had_guessed: tuple[str, ...] = ()
    """Those that the bot has guessed from the person's pictures."""
