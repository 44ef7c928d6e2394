"""The longest names and lines of chat, and a way to find them on a screen."""

import re

NAME = "Maximiliana Featherstone"
LONG = ("First " + "we should all gang up on the leader, " * 6)[:195] + " LAST"
WIDE_NAME = "山田" * 12
WIDE = "始" + "漢字" * 99 + "終"


def squeezed(text):
    """Without the spaces and frames that wrapping puts inside a line."""
    return re.sub(r"[\s│|]", "", text)


def can_read(person, text, columns=slice(None)):
    return squeezed(text) in squeezed("".join(row[columns] for row in person.rows))
