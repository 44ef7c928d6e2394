"""`HONOR_LOG=FILE` records connections, and what was dropped and why.

Modules log through `logging`, at INFO. They never log a password, an invite, a private key, a
word, a guess or a line of chat. Other libraries' records are left out, since they might.

Repeated heartbeats, requests and lines of chat are ordinary, and are not logged.
"""

import logging
import os
from logging.handlers import RotatingFileHandler

from honor_core.errors import HonorError
from honor_core.text import plain

VARIABLE = "HONOR_LOG"
MAX_BYTES = 10 << 20
"""At this size the file is renamed to FILE.1 and begun again, so junk can't fill the disk."""


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # A reason may quote what a stranger sent.
        return plain(super().format(record))


def start_logging() -> None:
    """Log to the file that the variable names, if it names one. Child processes inherit it."""
    if not (given := os.environ.get(VARIABLE)):
        return
    path = os.environ[VARIABLE] = os.path.abspath(os.path.expanduser(given))
    try:
        handler = RotatingFileHandler(path, maxBytes=MAX_BYTES, backupCount=1, encoding="utf-8")
    except OSError as error:
        raise HonorError(
            f"Can't write the log {path} ({(error.strerror or 'unknown error').lower()}).",
            advice=f"Set {VARIABLE} to a file that you can write to, or unset it.",
            private=True,
        ) from None
    handler.setFormatter(_OneLine("%(asctime)s [%(process)d] %(name)s: %(message)s"))
    # A full disk must not print tracebacks over the screen.
    logging.raiseExceptions = False
    for package in ("honor_core", "honor_net", "honor_tui"):
        logger = logging.getLogger(package)
        for earlier in logger.handlers:
            earlier.close()
        logger.handlers, logger.propagate = [handler], False
        logger.setLevel(logging.INFO)
