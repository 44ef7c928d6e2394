"""The table's own sentences, as a guest with no keyboard and no shell may read them."""

import logging

from honor_core.errors import Problem

_logger = logging.getLogger(__name__)

_UNAVAILABLE = "The gateway can't get at the room just now. Try again in a moment."
_WITHOUT_KEYS = {"Press any key.": "Tap to answer.", "until you press a key": "until you tap"}


def explain(problem: Problem) -> str:
    if problem.private:
        _logger.info("Not shown to a guest: %s", problem.cause)
        return _UNAVAILABLE
    names_command = problem.needs_shell or "honor " in (problem.advice or "")
    return problem.cause if names_command else problem.line


def for_touch(notice: str) -> str:
    for typed, tapped in _WITHOUT_KEYS.items():
        notice = notice.replace(typed, tapped)
    return notice
