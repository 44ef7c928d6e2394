"""Errors whose message is written for a player: the cause, then the next step."""


class HonorError(Exception):
    """Something went wrong that a player can be told about in a line or two."""


class UsageError(HonorError):
    """The call itself is wrong: an unknown game, rule or seat, or a malformed argument."""


class MalformedChoiceError(HonorError):
    """The text is not a choice in this game's notation."""


class IllegalAnswerError(HonorError):
    """The rules do not allow this answer now. The message names the rule."""
