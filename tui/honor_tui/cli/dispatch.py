"""Parses the arguments with typer and calls one command."""

import inspect
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import typer

from honor_core.errors import HonorError, UsageError
from honor_tui.cli.commands import COMMANDS


def dispatch(arguments: list[str]) -> int:
    first, *rest = arguments
    if first == "help":
        return dispatch([*rest[:1], "--help"])
    if first.startswith("-"):
        at = _command_index(arguments)
        if at is None:
            return _call("home", "honor", arguments)
        if arguments[at] == "help":
            return dispatch(arguments[at:])
        return dispatch([arguments[at], *arguments[:at], *arguments[at + 1 :]])
    if first not in COMMANDS:
        close = get_close_matches(first.lower(), COMMANDS, n=1)
        advice = f"Did you mean `honor {close[0]}`?" if close else "`honor --help` lists them."
        raise UsageError(f"There is no command {first!r}. {advice}")
    return _call(first, f"honor {first}", rest)


def _command_index(arguments: list[str]) -> int | None:
    """The command's index, if only options of plain `honor` come before it."""
    takes_value = {
        name: not getattr(option, "is_flag", False)
        for option in typer.main.get_command(_app("home")).params
        for name in option.opts
        if name != "--version"
    }
    at = 0
    while at < len(arguments) and arguments[at].startswith("-"):
        name, equals, _ = arguments[at].partition("=")
        if name not in takes_value:
            return None
        at += 2 if takes_value[name] and not equals else 1
    return at if at < len(arguments) else None


def _app(module: str) -> typer.Typer:
    function = import_module(f"honor_tui.cli.commands.{module}").command
    about, *examples = _help_parts(inspect.getdoc(function) or "")
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(
        help=about,
        epilog="\n\n".join(examples),
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )(function)
    return app


def _call(module: str, called: str, arguments: list[str]) -> int:
    parser = typer.main.get_command(_app(module))
    try:
        with parser.make_context(called, _with_empty_values(parser.params, arguments)) as context:
            return int(parser.invoke(context) or 0)
    except typer.Exit as stop:
        return stop.exit_code
    except typer.Abort:
        raise KeyboardInterrupt from None
    except typer.TyperException as error:
        cause = " ".join(error.format_message().split())
        raise UsageError(cause, advice=f"See `{called} --help`.") from None


def _with_empty_values(params: Sequence[Any], arguments: list[str]) -> list[str]:
    """Spell `--ssh` as `--ssh=` where it has no value, since typer has no optional values.

    Such an option has its metavar in brackets. A game's name is never its value.
    """
    valued = [p for p in params if p.param_type_name == "option" and not p.is_flag]
    optional = {n: (p.metavar or "").startswith("[") for p in valued for n in p.opts}
    spelled, at = list(arguments), 0
    while at < len(spelled) and spelled[at] != "--":
        word, following = spelled[at], spelled[at + 1 : at + 2]
        if optional.get(word) and not (following and _is_a_value(following[0])):
            spelled[at] += "="
        at += 2 if spelled[at] in optional else 1
    return spelled


def _is_a_value(word: str) -> bool:
    from honor_core.registry import find_game

    try:
        find_game(word)
    except HonorError:
        return not word.startswith("-")
    return False


def _help_parts(docstring: str) -> list[str]:
    """The description, then the paragraphs that go below the options with their lines kept."""
    paragraphs = docstring.replace("\b\n", "").split("\n\n")
    starts = (n for n, text in enumerate(paragraphs) if text.startswith(("Example", "Commands:")))
    split = next(starts, len(paragraphs))
    return ["\n\n".join(paragraphs[:split]), *(f"\b\n{text}" for text in paragraphs[split:])]
