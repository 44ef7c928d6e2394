"""`honor` with no command."""

from typing import Annotated

import typer

from honor_core import __version__
from honor_tui.cli import options
from honor_tui.cli.commands import COMMANDS


def command(
    name: options.Name = None,
    ascii_only: options.Ascii = None,
    motion: options.Motion = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
    language: options.Language = None,
) -> int:
    if version:
        print(f"honor {__version__}")
        return 0
    from honor_tui.cli.arguments import read_name
    from honor_tui.cli.run_app import show

    read_name(name)
    return show(ascii_only=ascii_only, motion=motion, language=language)


_LISTED = "\n".join(f"  {name:8}{summary}" for name, summary in COMMANDS.items())
command.__doc__ = f"""\
Three games in the terminal: amulet, sticky-pit and doodle. With no command, the home screen opens.

Commands:
{_LISTED}

Examples:
  honor
  honor play amulet
  honor --ascii play amulet
  honor host --help
"""
