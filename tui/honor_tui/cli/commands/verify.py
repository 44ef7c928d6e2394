"""`honor verify`."""

from honor_tui.cli import options


def command(file: options.Save) -> int:
    """Check a saved game offline: its chain, signatures, moves, rolls and Pictionary words.

    The exit status is 0 if the game is sound, and 1 at the first bad entry.

    Example:
      honor verify game.honor
    """
    from honor_net.storage.verify import verify

    report = verify(file)
    print(*report.lines, sep="\n")
    return 0 if report.sound else 1
