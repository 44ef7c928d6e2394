"""Finds the bot for a seat: a built-in level, or a player's own `module:Class`."""

import os
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module, invalidate_caches
from typing import Any

from honor_core.chance import Stream
from honor_core.errors import HonorError, UsageError
from honor_core.game import LEVELS, AnyGame, Bot
from honor_core.seats import is_own_bot
from honor_core.text import plain

_SHOWN_OPTIONS = 6


class BotError(HonorError):
    """A player's own bot raised, or chose something that was not on offer."""

    private = True


def load_bot(game: AnyGame, kind: str) -> Bot[Any, Any]:
    """A new bot for one seat. One that can't be found or made is a `UsageError`."""
    if kind in LEVELS:
        return game.bot(kind)
    if not is_own_bot(kind):
        raise UsageError(f"{kind!r} is not a bot. Use {', '.join(LEVELS)} or module:Class.")
    bot_class = _find_class(kind)
    try:
        return _Guarded(kind, bot_class())
    except (Exception, SystemExit) as error:
        raise UsageError(
            f"The bot {kind} could not be made: {_cause(error)}.",
            advice="Its class must work when it is called with no arguments.",
        ) from error


def _find_class(kind: str) -> Any:
    module_name, class_name = kind.split(":")
    # An installed command does not look in the current directory. It goes last, so that a
    # stray file there can't stand in for a library that is imported later.
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    if module_name not in sys.modules:
        invalidate_caches()
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(
            f"{error.name}."
        ):
            file = module_name.removesuffix(".py").replace(".", "/") + ".py"
            raise UsageError(
                f"There is no module {module_name} for the bot {kind}.",
                advice=f"Put {file} in the current directory or on PYTHONPATH, and name it without "
                ".py.",
            ) from error
        raise UsageError(
            f"The bot {kind} could not be imported: {_cause(error)}.",
            advice="Fix that and try again.",
        ) from error
    bot_class = getattr(module, class_name, None)
    if not isinstance(bot_class, type):
        where = getattr(module, "__file__", None) or module_name
        raise UsageError(f"{where} has no class {class_name}. Check the name after the colon.")
    if not callable(getattr(bot_class, "choose", None)):
        raise UsageError(f"{kind} is not a bot. Give it a method choose(view, options, chance).")
    return bot_class


def _cause(error: BaseException) -> str:
    """The error on one line, with the place in the player's code that raised it."""
    message = plain(f"{type(error).__name__}: {error}", 200).removesuffix(":")
    frames = traceback.extract_tb(error.__traceback__)
    ours = os.path.dirname(__file__)
    theirs = [f for f in frames if not f.filename.startswith((ours, "<"))]
    if not theirs or isinstance(error, SyntaxError):
        return message
    return f"{message} ({os.path.basename(theirs[-1].filename)}, line {theirs[-1].lineno})"


class _Guarded:
    """Wraps a player's bot, and turns its exceptions and illegal choices into `BotError`."""

    def __init__(self, kind: str, bot: Bot[Any, Any]) -> None:
        self._kind = kind
        self._bot = bot

    def choose(self, view: Any, options: Sequence[Any], chance: Stream) -> Any:
        offered = tuple(options)
        try:
            chosen = self._bot.choose(view, offered, chance)
            for option in offered:
                if option == chosen:
                    return option
            shown = plain(repr(chosen), 80)
        except (Exception, SystemExit) as error:
            raise BotError(
                f"The bot {self._kind} raised {_cause(error)}.", advice="Fix it and try again."
            ) from error
        listed = ", ".join(map(str, offered[:_SHOWN_OPTIONS]))
        more = ", ..." if len(offered) > _SHOWN_OPTIONS else ""
        raise BotError(
            f"The bot {self._kind} made an illegal choice: {shown}.",
            advice=f"choose() must return one of the options that it is given ({listed}{more}).",
        )
