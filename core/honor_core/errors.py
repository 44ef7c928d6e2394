"""Errors and other problems that a player is told about: the cause, then the next step."""

from typing import NamedTuple, Self

__all__ = ["HonorError", "IllegalAnswerError", "MalformedChoiceError", "Problem", "UsageError"]


class Problem(NamedTuple):
    """Something to tell a player, in parts, so that no code has to take a sentence apart."""

    cause: str
    advice: str | None = None
    private: bool = False
    """It names this machine's files or addresses, which are hidden from SSH guests."""
    needs_shell: bool = False
    """The advice is of no use to someone who can't type a command, such as an SSH guest."""

    def __str__(self) -> str:
        return f"{self.cause}\n{self.advice}" if self.advice else self.cause

    @property
    def line(self) -> str:
        """The cause and the advice on one line."""
        return f"{self.cause} {self.advice}" if self.advice else self.cause


class HonorError(Exception):
    """Something went wrong that a player can be told about. It has the parts of a `Problem`."""

    # Defaults, for a subclass whose constructor does not call this one.
    cause = ""
    advice: str | None = None
    private = False
    needs_shell = False

    def __init__(
        self,
        *args: object,
        advice: str | None = None,
        private: bool = False,
        needs_shell: bool = False,
    ) -> None:
        super().__init__(*args)
        self.cause = super().__str__()
        self.advice = advice
        self.private |= private
        self.needs_shell |= needs_shell
        if advice:
            self.args = (str(self.problem),)

    @classmethod
    def of(cls, problem: Problem) -> Self:
        cause, advice, private, needs_shell = problem
        return cls(cause, advice=advice, private=private, needs_shell=needs_shell)

    @property
    def problem(self) -> Problem:
        return Problem(self.cause or str(self), self.advice, self.private, self.needs_shell)


class UsageError(HonorError):
    """The call itself is wrong: an unknown game, rule or seat, or a malformed argument."""


class MalformedChoiceError(HonorError):
    """The text is not a choice in this game's notation."""


class IllegalAnswerError(HonorError):
    """The rules do not allow this answer now. The message names the rule."""
